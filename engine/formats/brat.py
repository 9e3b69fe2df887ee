"""brat's stand-off format: NAME.ann beside NAME.txt. MACCROBAT's type names are understood as well as ours."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, product
from pathlib import Path

from cassis import Cas

from chronocas.engine.conversion import to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic, read_utf8
from chronocas.engine.formats.base import FileSource, Format
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.engine.records import without_unknown_values
from chronocas.typesystem.names import CATEGORIES, RELATIONS, TIME_KINDS

CATEGORY_OF = {name: name for name in CATEGORIES} | {
    "EVENT": None,
    "SIGN_SYMPTOM": "PROBLEM",
    "DISEASE_DISORDER": "PROBLEM",
    "DIAGNOSTIC_PROCEDURE": "TEST",
    "MEDICATION": "TREATMENT",
    "THERAPEUTIC_PROCEDURE": "TREATMENT",
    "NONBIOLOGICAL_LOCATION": "CLINICAL_DEPT",
    "CLINICAL_EVENT": "OCCURRENCE",
    "ACTIVITY": "OCCURRENCE",
    "OUTCOME": "OCCURRENCE",
}
_KIND_OF = {name: name for name in TIME_KINDS} | {"TIMEX3": None}
# brat leaves an attribute out when it has its default.
_POLARITY, _MODALITY = "POS", "FACTUAL"
_EVENT_DEFAULTS = {"polarity": _POLARITY, "modality": _MODALITY}
_ATTRIBUTES = {
    Event: (
        "polarity",
        "modality",
        "experiencer",
        "doc_time_rel",
        "encounter",
        "contextual_modality",
        "thyme_type",
        "date",
    ),
    Time: ("mod", "value"),
}


@dataclass
class BratFile:
    """What an .ann file says. An event's id is replaced by that of its trigger span."""

    text: str
    spans: dict[str, tuple[str, int, int]] = field(default_factory=dict)
    attributes: list[tuple[str, str, str]] = field(default_factory=list)
    relations: list[tuple[str, str, str]] = field(default_factory=list)
    overlaps: list[list[str]] = field(default_factory=list)


def read_brat(path: Path) -> Note:
    return brat_note(path.stem, parse_brat(path))


def parse_brat(path: Path) -> BratFile:
    text, lines = read_utf8(path.with_suffix(".txt"), newline=""), read_utf8(path).split("\n")
    try:
        return _parse_lines(path, lines, text)
    except ChronocasError:
        # Some tools count a Windows line end as one character. Each span quotes its text, so no wrong reading fits.
        return _parse_lines(path, lines, text.replace("\r\n", "\n"))


def _parse_lines(path: Path, lines: list[str], text: str) -> BratFile:
    brat = BratFile(text)
    triggers = {m[1]: m[2] for line in lines if (m := re.match(r"(E\d+)\s+[^:\s]+:(T\d+)", line))}
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                _parse_line(line, triggers, brat)
        except (ValueError, IndexError):
            problem = f"{path} line {number} is not a brat annotation, or its offsets do not fit the .txt. Repair it."
            raise ChronocasError("bad-brat", problem) from None
    return brat


def _parse_line(line: str, triggers: dict[str, str], brat: BratFile) -> None:
    name, body, *covered = line.split("\t")
    kind, *arguments = (triggers.get(part, part) for part in re.split(r"[ ;]|(?:Arg\d:)", body) if part)
    if name[0] == "T":
        offsets = [int(offset) for offset in arguments]
        pieces = " ".join(brat.text[begin:end] for begin, end in zip(offsets[::2], offsets[1::2], strict=True))
        if not 0 <= min(offsets) < max(offsets) <= len(brat.text) or pieces.split() != " ".join(covered).split():
            raise ValueError
        brat.spans[name] = kind.upper(), min(offsets), max(offsets)
    elif name[0] in "AM":
        brat.attributes.append((arguments[0], kind.lower(), arguments[-1]))
    elif name[0] == "R":
        brat.relations.append((arguments[0], kind.upper(), arguments[1]))
    elif name == "*" and kind == "OVERLAP":
        brat.overlaps.append(arguments)


def brat_note(note_id: str, brat: BratFile) -> Note:
    mentions: dict[str, Event | Time] = {}
    for name, (kind, begin, end) in brat.spans.items():
        if kind in CATEGORY_OF:
            mentions[name] = Event(name, begin, end, CATEGORY_OF[kind], _POLARITY, _MODALITY)
        elif kind in _KIND_OF:
            mentions[name] = Time(name, begin, end, _KIND_OF[kind])
    for name, attribute, value in brat.attributes:
        if (attribute, value) in product(["polarity"], ["UNCERTAIN", "MAYBE_POS", "MAYBE_NEG"]):
            attribute, value = "modality", "POSSIBLE"
        if name in mentions and attribute in _ATTRIBUTES[type(mentions[name])]:
            setattr(mentions[name], attribute, value)
    links = [Link(*link) for link in dict.fromkeys(_links(brat, mentions))]
    events = [mention for mention in mentions.values() if isinstance(mention, Event)]
    times = [mention for mention in mentions.values() if isinstance(mention, Time)]
    return without_unknown_values(Note(note_id, brat.text, events=events, times=times, links=links))


def _links(brat: BratFile, mentions: dict[str, Event | Time]) -> Iterator[tuple[str, str, str]]:
    """A set of overlapping mentions is linked throughout, and shares each member's BEFORE and AFTER links.

    A date or clock time in such a set is a narrative container for its events.
    """

    def is_container(name: str) -> bool:
        return getattr(mentions[name], "kind", None) in ("DATE", "TIME")

    peers: dict[str, list[str]] = defaultdict(list)
    for members in brat.overlaps:
        known = sorted((name for name in set(members) if name in mentions), key=lambda n: (mentions[n].begin, n))
        for name in members:
            peers[name] += known
        for first, second in combinations(known, 2):
            if is_container(first) == is_container(second):
                yield first, "OVERLAP", second
            else:
                yield (first, "CONTAINS", second) if is_container(first) else (second, "CONTAINS", first)
    for source, relation, target in brat.relations:
        spreads = relation in ("BEFORE", "AFTER") and source not in peers[target]
        ends = [peers[end] if spreads and peers[end] else [end] for end in (source, target)]
        for first, second in product(*ends) if relation in RELATIONS else ():
            if first in mentions and second in mentions and first != second:
                yield first, relation, second


def write_brat(cas: Cas, out: Path, stem: str) -> None:
    note = to_note(cas)
    mentions: list[Event | Time] = [*(note.events or ()), *(note.times or ())]
    names = {mention.id: f"T{number}" for number, mention in enumerate(mentions, start=1)}
    spans, attributes = [], []
    for mention in mentions:
        kind = (mention.category or "EVENT") if isinstance(mention, Event) else (mention.kind or "TIMEX3")
        # brat cannot have a line break inside a span, so such a span is written in pieces.
        pieces = list(re.compile(r"[^\r\n]+").finditer(cas.sofa_string, mention.begin, mention.end))
        offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
        spans.append(f"{names[mention.id]}\t{kind} {offsets}\t{' '.join(piece[0] for piece in pieces)}")
        for attribute in _ATTRIBUTES[type(mention)]:
            if (value := getattr(mention, attribute)) and value != _EVENT_DEFAULTS.get(attribute):
                attributes.append(f"{attribute} {names[mention.id]} {value}")
    relations = [f"{k.relation} Arg1:{names[k.source]} Arg2:{names[k.target]}" for k in note.links or ()]
    lines = [
        *spans,
        *(f"A{number}\t{body}" for number, body in enumerate(attributes, start=1)),
        *(f"R{number}\t{body}" for number, body in enumerate(relations, start=1)),
    ]
    for suffix, content in ((".txt", cas.sofa_string), (".ann", "".join(f"{line}\n" for line in lines))):
        with atomic(out / "brat" / f"{stem}{suffix}") as scratch:
            scratch.write_bytes(content.encode())


# The .txt is claimed too, so that it is not also read as a note of its own.
BRAT = Format(
    "brat",
    "brat stand-off files, as in MACCROBAT.",
    suffixes=(".ann", ".txt"),
    recognises=lambda path: path.with_suffix(".ann").exists(),
    read=lambda path, _: iter([FileSource(path, read_brat)] if path.suffix == ".ann" else []),
    write_note=write_brat,
)
