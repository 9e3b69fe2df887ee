"""The European Clinical Case Corpus: WebAnno XMI with no type system, in which links are slots."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from chronocas.engine.dates import is_iso_date
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats import thyme
from chronocas.engine.formats.base import FileSource, Format
from chronocas.engine.formats.xmi.offsets import Offsets
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.engine.xml import Element, parse_xml
from chronocas.typesystem import names

_CUSTOM = "{http:///webanno/custom.ecore}"
_ID = "{http://www.omg.org/XMI}id"
_OWN_ELEMENT = re.compile(rb"<custom:(?:METADATA [^>]*\bdocDOI=|EVENT [^>]*\bpermanence=|TIMEX3 [^>]*\btimex3Class=)")
_DOC_TIME_RELATIONS = {"CONTAINS": "OVERLAP", "IS-CONTAINED": "OVERLAP"}
_RELATIONS = {name: name for name in names.RELATIONS} | {"SIMULTANEOUS": "OVERLAP"}
# Many of the corpus's values are malformed, such as P6HH. Those are left for the normalizer.
_DAY = r"[12]\d{3}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?"
_VALUES = {"DATE": _DAY, "DURATION": r"P(?:[\d.]+[YMWD]|T[\d.]+[HMS])"}


def read_e3c(path: Path) -> Note:
    """Its events, times and the temporal links between them. The corpus's other layers are not read."""
    root = parse_xml(path)
    try:
        return _note(path.stem, root)
    except (KeyError, ValueError):
        problem = f"{path} has no text, or an annotation whose offsets or links do not fit it. Export it again."
        raise ChronocasError("bad-e3c", problem) from None


def _note(note_id: str, root: Element) -> Note:
    [text] = [str(sofa.attrib["sofaString"]) for sofa in root.iter("{*}Sofa")]
    offsets = Offsets(text)
    events = [_event(element, *_span(element, offsets)) for element in root.iter(f"{_CUSTOM}EVENT")]
    times = [_time(element, *_span(element, offsets)) for element in root.iter(f"{_CUSTOM}TIMEX3")]
    known = {event.id for event in events} | {time.id for time in times}
    links = [Link(*link) for link in dict.fromkeys(_links(root)) if link[2] in known]
    written = next((about.get("docTime", "") for about in root.iter(f"{_CUSTOM}METADATA")), "")
    date = written if len(written) == len("2021-03-16") and is_iso_date(written) else None
    return Note(note_id, text, note_date=date, events=events, times=times, links=links)


def _span(element: Element, offsets: Offsets) -> tuple[int, int]:
    begin, end = int(element.attrib["begin"]), int(element.attrib["end"])
    if not 0 <= begin < end <= offsets.length_in_units:
        raise ValueError
    return offsets.from_units(begin), offsets.from_units(end)


def _one_of(choices: Collection[str], value: str | None) -> str | None:
    return value if value in choices else None


def _event(element: Element, begin: int, end: int) -> Event:
    relation = element.get("docTimeRel", "")
    event = Event(
        str(element.attrib[_ID]),
        begin,
        end,
        polarity=_one_of(names.POLARITIES, element.get("polarity")),
        doc_time_rel=_one_of(names.DOC_TIME_RELATIONS, _DOC_TIME_RELATIONS.get(relation, relation)),
        contextual_modality=_one_of(names.CONTEXTUAL_MODALITIES, element.get("contextualModality", "").split("-")[0]),
        thyme_type=_one_of(names.THYME_TYPES, element.get("eventType")),
    )
    event.modality = thyme.modality(event)
    return event


def _time(element: Element, begin: int, end: int) -> Time:
    kind, value = _one_of(names.TIME_KINDS, thyme.time_kind(element.get("timex3Class"))), element.get("value", "")
    is_sound = kind in _VALUES and re.fullmatch(_VALUES[kind], value)
    return Time(str(element.attrib[_ID]), begin, end, kind, value=value if is_sound else None)


def _links(root: Element) -> Iterator[tuple[str, str, str]]:
    by_id = {element.get(_ID): element for element in root}
    for source in root.iter(f"{_CUSTOM}EVENT", f"{_CUSTOM}TIMEX3"):
        for slot in (by_id[name] for name in source.get("TLINK", source.get("timexLink", "")).split()):
            if relation := _RELATIONS.get(slot.get("role", "")):
                yield str(source.attrib[_ID]), relation, slot.get("target", "")


E3C = Format(
    "e3c",
    "The European Clinical Case Corpus's XMI.",
    suffixes=(".xml", ".xmi"),
    recognises=lambda path: bool(_OWN_ELEMENT.search(path.read_bytes())),
    read=lambda path, _: iter([FileSource(path, read_e3c)]),
)
