"""From a Note to a CAS and back, losing nothing."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from itertools import count

from cassis import Cas, TypeSystem

from chronocas.engine.notes import Concept, Event, Link, Note, Section, Time
from chronocas.typesystem.access import Annotation, add, add_link, has_layer, mark_layer, metadata, select
from chronocas.typesystem.names import CONCEPT, EVENT, LINK, SECTION, TIMEX

# Each plain field and the CAS feature that holds it.
METADATA_FEATURES = {
    "note_id": "noteId",
    "person_id": "personId",
    "note_date": "noteDate",
    "admission_date": "admissionDate",
    "discharge_date": "dischargeDate",
    "birth_date": "birthDate",
}
EVENT_FEATURES = {
    "category": "eventType",
    "polarity": "polarity",
    "modality": "modality",
    "experiencer": "experiencer",
    "doc_time_rel": "docTimeRel",
    "encounter": "encounter",
    "encounter_confidence": "encounterConfidence",
    "contextual_modality": "contextualModality",
    "thyme_type": "thymeType",
    "date": "date",
    "earliest": "earliest",
    "latest": "latest",
    "date_basis": "dateBasis",
    "date_confidence": "dateConfidence",
}
TIME_FEATURES = {"kind": "timexType", "mod": "mod", "value": "value"}
CONCEPT_FEATURES = {"cui": "cui", "tui": "tui", "name": "preferredName"}

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_cas(note: Note, typesystem: TypeSystem) -> Cas:
    cas = Cas(typesystem, sofa_string=NOT_XML.sub(_stand_in, note.text))
    about = metadata(cas)
    for name, value in _as_features(note, METADATA_FEATURES).items():
        about[name] = value
    about.replacedCharacters = " ".join(f"{m.start()}:{ord(m[0]):x}" for m in NOT_XML.finditer(note.text)) or None

    for section in note.sections or ():
        add(cas, SECTION, section.begin, section.end, label=section.label)
    mentions = {}
    for event in note.events or ():
        features = _as_features(event, EVENT_FEATURES)
        mentions[event.id] = add(cas, EVENT, event.begin, event.end, mentionId=event.id, **features)
    for concept in {(c.begin, c.end, c.cui, c.tui): c for e in note.events or () for c in e.concepts}.values():
        add(cas, CONCEPT, concept.begin, concept.end, **_as_features(concept, CONCEPT_FEATURES))
    for time in note.times or ():
        mentions[time.id] = add(
            cas, TIMEX, time.begin, time.end, mentionId=time.id, **_as_features(time, TIME_FEATURES)
        )
    for link in note.links or ():
        add_link(cas, mentions[link.source], link.relation, mentions[link.target], link.confidence)
    for type_name, layer in {SECTION: note.sections, EVENT: note.events, TIMEX: note.times, LINK: note.links}.items():
        if layer is not None:
            mark_layer(cas, type_name)
    return cas


def to_note(cas: Cas) -> Note:
    about = metadata(cas)
    note = Note(text=_original_text(cas), **_as_fields(about, METADATA_FEATURES))
    events, times = select(cas, EVENT), select(cas, TIMEX)
    ids = _mention_ids({"e": events, "t": times})
    if has_layer(cas, SECTION):
        note.sections = [Section(section.begin, section.end, section.label) for section in select(cas, SECTION)]
    if has_layer(cas, EVENT):
        note.events = [Event(ids[id(e)], e.begin, e.end, **_as_fields(e, EVENT_FEATURES)) for e in events]
        _attach_concepts(note.events, select(cas, CONCEPT))
    if has_layer(cas, TIMEX):
        note.times = [Time(ids[id(time)], time.begin, time.end, **_as_fields(time, TIME_FEATURES)) for time in times]
    mentions: list[Event | Time] = [*(note.events or ()), *(note.times or ())]
    for mention in mentions:
        mention.text = note.text[mention.begin : mention.end]
    if has_layer(cas, LINK):
        links = [link for link in cas.select(LINK) if id(link.Governor) in ids and id(link.Dependent) in ids]
        links.sort(key=lambda link: (link.begin, link.end, link.Governor.begin, link.Governor.end, link.relType or ""))
        note.links = [Link(ids[id(k.Governor)], k.relType, ids[id(k.Dependent)], k.confidence) for k in links]
    return note


def fill_metadata(cas: Cas, fields: Mapping[str, str | None]) -> None:
    """Set those of a note's fields that have no value yet."""
    about = metadata(cas)
    for name, value in fields.items():
        about[METADATA_FEATURES[name]] = about[METADATA_FEATURES[name]] or value


def _stand_in(forbidden: re.Match[str]) -> str:
    """One character for one, so that offsets hold. Page breaks still end a line."""
    character = forbidden[0]
    return "\n" if character in "\x0b\x0c" else " " if character < " " else "\ufffd"


def _original_text(cas: Cas) -> str:
    text: str = cas.sofa_string or ""
    if not (replaced := metadata(cas).replacedCharacters):
        return text
    characters = list(text)
    for offset, code in (entry.split(":") for entry in replaced.split()):
        characters[int(offset)] = chr(int(code, 16))
    return "".join(characters)


def _as_features(record: object, features: Mapping[str, str]) -> dict[str, object]:
    return {feature: getattr(record, name) for name, feature in features.items()}


def _as_fields(annotation: Annotation, features: Mapping[str, str]) -> dict[str, Annotation]:
    return {name: getattr(annotation, feature) for name, feature in features.items()}


def _mention_ids(by_prefix: Mapping[str, list[Annotation]]) -> dict[int, str]:
    """Each mention's own id, or a new one if it has none or shares it. The keys are object identities."""
    owners = {m.mentionId: m for mentions in by_prefix.values() for m in reversed(mentions) if m.mentionId}
    ids = {id(mention): name for name, mention in owners.items()}
    for prefix, mentions in by_prefix.items():
        unused = (name for number in count(1) if (name := f"{prefix}{number}") not in owners)
        ids |= {id(mention): next(unused) for mention in mentions if id(mention) not in ids}
    return ids


def _attach_concepts(events: list[Event], concepts: list[Annotation]) -> None:
    """An event has the concepts that lie inside it, and those that it lies inside, as a head word does."""
    begins = [concept.begin for concept in concepts]
    for event in events:
        first = bisect_left(begins, event.begin)
        while first and concepts[first - 1].end >= event.end:
            first -= 1
        event.concepts = [
            Concept(concept.begin, concept.end, **_as_fields(concept, CONCEPT_FEATURES))
            for concept in concepts[first : bisect_left(begins, event.end)]
            if concept.end <= event.end or concept.begin <= event.begin
        ]
