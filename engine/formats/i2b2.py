"""The XML of the i2b2 2012 temporal relations task.

Its offsets count the line break that opens the text. We leave that break out, as the NAME.xml.txt beside it does.
"""

import html
import logging
import re
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import count
from pathlib import Path

from cassis import Cas

from chronocas.engine.conversion import to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic
from chronocas.engine.formats.base import FileSource, Format
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.engine.records import without_unknown_values
from chronocas.engine.section_times import ADMISSION, DISCHARGE, section_times
from chronocas.engine.xml import Element, parse_xml
from chronocas.typesystem.names import I2B2_RELATION_OF

log = logging.getLogger(__name__)

ROOT = "ClinicalNarrativeTemporalAnnotation"
_MODALITIES = {"HYPOTHETICAL": "CONDITIONAL", "ACTUAL": "FACTUAL", "HEDGED": "POSSIBLE"}
_KINDS = {"QUANTIFIER": "FREQUENCY", "PREPOSTEXP": "DATE"}
# The corpus's own merging of its finer relations. Any other is OVERLAP.
_RELATIONS = {
    "BEFORE": "BEFORE",
    "BEFORE_OVERLAP": "BEFORE",
    "ENDED_BY": "BEFORE",
    "AFTER": "AFTER",
    "BEGUN_BY": "AFTER",
}
_ATTRIBUTE_VALUE = re.compile(rb'(?<==")(.{0,2000}?)(?="(?:\s+\w+="|\s*/>))')
_BARE = re.compile(rb'&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)|[<"]')
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": " ", "\r": " ", "\t": " "})


def read_i2b2(path: Path) -> Note:
    root = _parse(path)
    written = root.findtext("TEXT")
    if written is None:
        raise ChronocasError("bad-i2b2", f"{path} has no <TEXT>. Export it again.")
    note = Note(path.stem, written.removeprefix("\n"))
    tags = list(root.iter("EVENT", "TIMEX3", "SECTIME"))
    if not (spans := _place(path, note.text, tags, len(written) - len(note.text))):
        return note
    note.events, note.times = [], []
    names: dict[str, str] = {}
    # A section time is one of the times, so it comes last.
    for tag, (begin, end) in sorted(spans.items(), key=lambda item: item[0].tag == "SECTIME"):
        name = own = tag.get("id", "").upper()
        if not own or own in names:
            name = f"{tag.tag}_{len(names)}"
        if tag.tag == "EVENT":
            modality = _MODALITIES.get(_label(tag, "modality") or "", _label(tag, "modality"))
            note.events.append(Event(name, begin, end, _label(tag, "type"), _label(tag, "polarity"), modality))
        elif tag.tag == "TIMEX3":
            note.times.append(Time(name, begin, end, _label(tag, "type"), _label(tag, "mod"), _label(tag, "val")))
        else:
            names[name] = names[_label(tag, "type") or name] = _add_section_time(note, tag, name, begin, end)
        names.setdefault(name, name)
    note.links = _links(path, root.findall("TAGS/TLINK"), names) or None
    return without_unknown_values(note)


def _parse(path: Path) -> Element:
    try:
        return parse_xml(path)
    except ChronocasError as error:
        if error.code != "broken-xml":
            raise
    # Some files of the corpus have bare ampersands in their attributes. The text, which is CDATA, must stay as it is.
    text, opening, tags = path.read_bytes().rpartition(b"<TAGS>")
    repaired = _ATTRIBUTE_VALUE.sub(lambda value: _BARE.sub(lambda bare: b"&#%d;" % bare[0][0], value[0]), tags)
    return parse_xml(text + opening + repaired, str(path))


def _place(path: Path, text: str, tags: list[Element], opening: int) -> dict[Element, tuple[int, int]]:
    """Each tag's offsets in `text`. Some tools count the opening break and some do not, so the tags' texts decide."""

    def shifted(tag: Element, shift: int) -> tuple[int, int]:
        try:
            return int(tag.get("start", "")) - shift, int(tag.get("end", "")) - shift
        except ValueError:
            raise ChronocasError("bad-i2b2", f"{path} line {tag.sourceline} needs a start and an end.") from None

    def fits(tag: Element, shift: int) -> bool:
        begin, end = shifted(tag, shift)
        quoted = tag.get("text")
        return quoted is None or html.unescape(text[begin:end]).split() == html.unescape(quoted).split()

    # i2b2 leaves a section time that the note does not state without offsets.
    tags = [tag for tag in tags if tag.tag != "SECTIME" or tag.get("start", "").isdigit()]
    shifts = (opening, 1 - opening)
    usual = max(shifts, key=lambda shift: sum(fits(tag, shift) for tag in tags))
    spans = {tag: shifted(tag, next((s for s in (usual, *shifts) if fits(tag, s)), usual)) for tag in tags}
    misfits = [tag for tag in tags if not any(fits(tag, shift) for shift in shifts)]
    outside = [tag for tag, (begin, end) in spans.items() if not 0 <= begin < end <= len(text)]
    if outside or len(misfits) * 2 > len(tags):
        problem = f"{path} line {(outside or misfits)[0].sourceline} has offsets that do not fit <TEXT>"
        raise ChronocasError("bad-i2b2", f"{problem}. Correct them, or restore the text if it was edited.")
    if misfits:
        lines = ", ".join(str(tag.sourceline) for tag in misfits)
        log.warning("%s: the text attribute differs from the note at line %s. The offsets are used.", path, lines)
    return spans


def _label(tag: Element, name: str) -> str | None:
    return tag.get(name, "").strip().upper() or None


def _add_section_time(note: Note, tag: Element, name: str, begin: int, end: int) -> str:
    """Set the note's date of admission or discharge, and return the id of the time that states it."""
    assert note.times is not None
    try:
        day = date.fromisoformat(tag.get("dvalue", "")[:10]).isoformat()
    except ValueError:
        day = None
    if _label(tag, "type") == ADMISSION:
        note.admission_date = day
    elif _label(tag, "type") == DISCHARGE:
        note.discharge_date = day
    if same := next((time for time in note.times if time.begin < end and begin < time.end), None):
        return same.id
    note.times.append(Time(name, begin, end, "DATE", "NA", day))
    return name


def _links(path: Path, tags: list[Element], names: Mapping[str, str]) -> list[Link]:
    links = []
    for tag in tags:
        source, target = (names.get(_label(tag, end) or "") for end in ("fromID", "toID"))
        if source and target and source != target and (relation := _label(tag, "type")):
            links.append(Link(source, _RELATIONS.get(relation, "OVERLAP"), target))
    if len(links) < len(tags):
        log.warning("%s: %d links lack a type or two known ends, and are left out.", path, len(tags) - len(links))
    return links


def write_i2b2(cas: Cas, out: Path, stem: str) -> None:
    # A parser would turn a carriage return inside CDATA into a line feed, and so move the offsets.
    text = cas.sofa_string.replace("]]>", "]]]]><![CDATA[>").replace("\r", "]]>&#13;<![CDATA[")
    tags = _tags(to_note(cas), cas.sofa_string)
    lines = ['<?xml version="1.0" encoding="UTF-8" ?>', f"<{ROOT}>", "<TEXT><![CDATA[", f"{text}]]></TEXT>", "<TAGS>"]
    with atomic(out / "i2b2" / f"{stem}.xml") as scratch:
        scratch.write_bytes("\n".join([*lines, *tags, "</TAGS>", f"</{ROOT}>", ""]).encode())


def _tags(note: Note, text: str) -> Iterator[str]:
    """The task's scorers use regular expressions, so the layout and the order of the attributes are fixed."""

    def place(mention: Event | Time) -> dict[str, object]:
        return {"start": mention.begin + 1, "end": mention.end + 1, "text": text[mention.begin : mention.end]}

    events, times = note.events or [], note.times or []
    names = {e.id: f"E{number}" for number, e in enumerate(events)} | {t.id: f"T{n}" for n, t in enumerate(times)}
    mentions: list[Event | Time] = [*events, *times]
    texts = {mention.id: text[mention.begin : mention.end] for mention in mentions}
    for e in events:
        yield _tag("EVENT", id=names[e.id], **place(e), modality=e.modality, polarity=e.polarity, type=e.category)
    for t in times:
        yield _tag("TIMEX3", id=names[t.id], **place(t), type=_KINDS.get(t.kind or "", t.kind), val=t.value, mod=t.mod)
    sections = section_times(text, times, note.admission_date, note.discharge_date)
    numbers = {"TL": count(), "SECTIME": count()}
    for link in note.links or ():
        series = "SECTIME" if any(time.id == link.target for time in sections.values()) else "TL"
        ends = {"fromID": names[link.source], "fromText": texts[link.source]}
        ends |= {"toID": names[link.target], "toText": texts[link.target]}
        relation = I2B2_RELATION_OF.get(link.relation, link.relation)
        yield _tag("TLINK", id=f"{series}{next(numbers[series])}", **ends, type=relation)
    days = {ADMISSION: note.admission_date, DISCHARGE: note.discharge_date}
    for number, (kind, time) in enumerate(sections.items()):
        yield _tag("SECTIME", id=f"S{number}", **place(time), type=kind, dvalue=days[kind] or time.value)


def _tag(name: str, /, **attributes: object) -> str:
    values = {key: "" if value is None else str(value) for key, value in attributes.items()}
    written = (f'{key}="{value.translate(_ESCAPES)}"' for key, value in values.items())
    return f"<{name} {' '.join(written)} />"


def _is_i2b2(path: Path) -> bool:
    """NAME.xml.txt is claimed too, so that it is not also read as a note of its own."""
    if path.suffix.lower() == ".txt":
        path = path.with_suffix("")
    if path.suffix.lower() != ".xml" or not path.is_file():
        return False
    with path.open("rb") as file:
        return ROOT.encode() in file.read(4096).replace(b"\0", b"")  # UTF-16 has a zero byte beside each letter.


I2B2 = Format(
    "i2b2",
    "The XML of the i2b2 2012 temporal relations task.",
    suffixes=(".xml", ".txt"),
    recognises=_is_i2b2,
    read=lambda path, _: iter([FileSource(path, read_i2b2)] if path.suffix.lower() == ".xml" else []),
    write_note=write_i2b2,
)
