"""A Note as a JSON object, and back. What comes from outside is checked."""

import logging
from collections.abc import Mapping
from dataclasses import fields
from sys import float_info
from typing import Any, TypeVar

from chronocas.engine.dates import MISSING, is_iso_date, read_date
from chronocas.engine.errors import ChronocasError
from chronocas.engine.notes import Concept, Event, Link, Note, Section, Time
from chronocas.typesystem import names

Item = TypeVar("Item", Concept, Event, Link, Section, Time)

log = logging.getLogger(__name__)
FORMAT_VERSION = 1
DATE_FIELDS = ("note_date", "admission_date", "discharge_date", "birth_date")
LAYERS = ("sections", "events", "times", "links")
_FIELDS = {kind: [field.name for field in fields(kind)] for kind in (Note, Concept, Event, Link, Section, Time)}
_REQUIRED = {"id", "begin", "end", "source", "relation", "target"}
_CONFIDENCES = ("confidence", "date_confidence", "encounter_confidence")
_NUMBERS: dict[str, Any] = {"begin": int, "end": int} | dict.fromkeys(_CONFIDENCES, int | float)
_CHOICES = {
    "category": names.CATEGORIES,
    "polarity": names.POLARITIES,
    "modality": names.MODALITIES,
    "experiencer": names.EXPERIENCERS,
    "doc_time_rel": names.DOC_TIME_RELATIONS,
    "encounter": names.ENCOUNTERS,
    "kind": names.TIME_KINDS,
    "mod": names.TIME_MODS,
    "relation": names.RELATIONS,
}


def to_record(note: Note) -> dict[str, Any]:
    record = {"format_version": FORMAT_VERSION, **_as_dict(note)}
    for layer in LAYERS:
        record[layer] = record[layer] and [_as_dict(item) for item in record[layer]]
    for event in record["events"] or ():
        event["concepts"] = [_as_dict(concept) for concept in event["concepts"]]
    return record


def from_record(record: Mapping[str, Any], day_first: bool | None = None) -> Note:
    """The text is `note_text`, as in tables, or `text`, as in our output. Unknown fields are ignored."""
    if isinstance(version := record.get("format_version"), int) and version > FORMAT_VERSION:
        raise ChronocasError("newer-format", "It was written by a later release. Upgrade chronocas.")
    text = record.get("note_text", record.get("text"))
    if not isinstance(text, str):
        raise _bad("note_text is missing, or is not text.")
    note_id = _identifier(record, "note_id")
    if note_id is None:
        raise _bad("note_id is missing. Give each note one.")
    person_id = _identifier(record, "person_id") or ""
    # Otherwise every note whose patient is "NULL" would join one timeline.
    note = Note(note_id, text, None if person_id.strip() in MISSING else person_id)
    for name in DATE_FIELDS:
        setattr(note, name, read_date(record.get(name), name, day_first))
    note.sections = _items(Section, record, "sections", text)
    note.events = _items(Event, record, "events", text)
    note.times = _items(Time, record, "times", text)
    note.links = _items(Link, record, "links", text)
    _check_ids(note)
    return note


def allowed_instead(field: str, value: Any) -> str | None:
    """What a field of an event, time or link may hold, if this value is not among it."""
    if field in _CHOICES and value not in _CHOICES[field]:
        return f"one of {', '.join(_CHOICES[field])}"
    if field in ("date", "earliest", "latest") and not is_iso_date(value):
        return "a real YYYY, YYYY-MM or YYYY-MM-DD"
    if field in _CONFIDENCES and not abs(value) <= float_info.max:
        return "a finite number"
    return None


def without_unknown_values(note: Note) -> Note:
    """For other people's corpora, whose few stray values should not keep the rest from being used."""
    for mention in (*(note.events or ()), *(note.times or ())):
        for field, value in _as_dict(mention).items():
            if value is not None and (allowed := allowed_instead(field, value)):
                log.warning("%s: left the %s of %s unset, as it must be %s.", note.note_id, field, mention.id, allowed)
                setattr(mention, field, None)
    return note


def _as_dict(item: Any) -> dict[str, Any]:
    # dataclasses.asdict copies deeply, and is ten times slower.
    return {name: getattr(item, name) for name in _FIELDS[type(item)]}


def _identifier(record: Mapping[str, Any], name: str) -> str | None:
    value = record.get(name)
    if not isinstance(value, str | int | None):
        raise _bad(f"{name} must be text or a whole number.")
    return None if value is None or value == "" else str(value)


def _items(kind: type[Item], record: Mapping[str, Any], layer: str, text: str) -> list[Item] | None:
    written = record.get(layer)
    if written is None:
        return None
    if not isinstance(written, list) or not all(isinstance(item, Mapping) for item in written):
        raise _bad(f"{layer} must be a list of objects.")
    return [_item(kind, item, f"{layer}[{number}]", text) for number, item in enumerate(written)]


def _item(kind: type[Item], written: Mapping[str, Any], where: str, text: str) -> Item:
    values: dict[str, Any] = {}
    for name in _FIELDS[kind]:
        value = written.get(name)
        if name == "concepts":
            values[name] = _items(Concept, written, name, text) or []
        elif value is None:
            if name in _REQUIRED:
                raise _bad(f"{where} has no {name}.")
        elif name in ("id", "source", "target"):
            values[name] = _identifier(written, name)
        elif not isinstance(value, _NUMBERS.get(name, str)) or isinstance(value, bool):
            raise _bad(f"{where}.{name} must be {'a number' if name in _NUMBERS else 'text'}.")
        elif allowed := allowed_instead(name, value):
            raise _bad(f"{where}.{name} must be {allowed}.")
        else:
            values[name] = value
    if "begin" in values and not 0 <= values["begin"] < values["end"] <= len(text):
        raise _bad(f"{where} spans {values['begin']} to {values['end']}, but must lie within 0 to {len(text)}.")
    if values.get("text") and values["text"] != text[values["begin"] : values["end"]]:
        raise _bad(f"{where}.text is not the text at its offsets. Offsets count code points.")
    return kind(**values)


def _check_ids(note: Note) -> None:
    ids = [event.id for event in note.events or ()] + [time.id for time in note.times or ()]
    known = set(ids)
    if len(known) < len(ids):
        raise _bad("Two of its events and times share an id. Give each its own.")
    for number, link in enumerate(note.links or ()):
        if link.source not in known or link.target not in known:
            raise _bad(f"links[{number}] has an end that is not among the events and times.")


def _bad(problem: str) -> ChronocasError:
    return ChronocasError("bad-note", problem)
