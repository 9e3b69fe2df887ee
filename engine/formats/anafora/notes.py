"""Between Anafora's items and a Note. THYME's temporal schema is read and written, and cTAKES's UMLS schema is read."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from chronocas.engine.dates import read_date
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats import thyme
from chronocas.engine.formats.anafora.items import Item
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.typesystem import names

# A procedure may be a test or a treatment.
_UMLS_CATEGORIES = {
    "Sign_symptom": "PROBLEM",
    "Disease_Disorder": "PROBLEM",
    "Medications/Drugs": "TREATMENT",
    "Devices": "TREATMENT",
    "Lab": "TEST",
    "Procedure": None,
}
_HEADER_TIMES = ("DOCTIME", "SECTIONTIME")
_THYME_NAME = re.compile(r"(ID\d+)_[a-z]+_.+")


def items_note(name: str, text: str, items: list[Item], schema: str) -> Note:
    """A layer that the schema does not cover is left as not looked for. A faulty item raises ValueError."""
    entities = [item for item in items if item.spans]
    _check_offsets(entities, text)
    by_id = {item.id: item for item in items}
    links = _links(items)
    ends = {end for link in links for end in (link.source, link.target)}
    events = [_event(item) for item in entities if item.type == "EVENT"]
    events = events or [_umls_event(item, by_id) for item in entities if item.type in _UMLS_CATEGORIES]
    times = [_time(i) for i in entities if i.type == "TIMEX3" or (i.type in _HEADER_TIMES and i.id in ends)]
    known = {event.id for event in events} | {time.id for time in times}

    patient = _THYME_NAME.fullmatch(name)
    note = Note(name, text, patient[1] if patient else None, events=events)
    note.times = times if times or "Temporal" in schema else None
    if links or "Temporal-Relation" in schema:
        note.links = [link for link in links if link.source in known and link.target in known]
    for item in entities:
        if item.type == "DOCTIME":
            with suppress(ChronocasError):  # Then the note has no date but the one that it may state itself.
                note.note_date = read_date(text[slice(*_extent(item))], "DOCTIME", day_first=False)
    return note


def _extent(item: Item) -> tuple[int, int]:
    """A span in several pieces is read from the start of its first to the end of its last."""
    offsets = [offset for span in item.spans or () for offset in span]
    return min(offsets), max(offsets)


def _check_offsets(entities: list[Item], text: str) -> None:
    """Anafora stores no covered text, so offsets that have slipped show only as spans that cut words."""
    extents = [_extent(item) for item in entities]
    cutting = sum(any(at and re.fullmatch(r"\w\w", text[at - 1 : at + 1]) for at in extent) for extent in extents)
    if cutting > max(2, len(extents) / 4) or not all(0 <= begin < end <= len(text) for begin, end in extents):
        raise ValueError("its spans do not fit the text. Use the text as it was annotated, with the same line ends")


def _choice(item: Item, name: str, choices: Collection[str]) -> str | None:
    value = (item.properties.get(name) or "").strip()
    if value and value not in choices:
        raise ValueError(f"the {name} of {item.id} is not one of {', '.join(choices)}. Correct it")
    return value or None


def _event(item: Item) -> Event:
    event = Event(
        item.id,
        *_extent(item),
        polarity=_choice(item, "Polarity", names.POLARITIES),
        doc_time_rel=_choice(item, "DocTimeRel", names.DOC_TIME_RELATIONS),
        contextual_modality=_choice(item, "ContextualModality", names.CONTEXTUAL_MODALITIES),
        thyme_type=_choice(item, "Type", names.THYME_TYPES),
    )
    event.modality = thyme.modality(event)
    return event


def _umls_event(item: Item, by_id: Mapping[str, Item]) -> Event:
    has = item.properties.get
    modality = "CONDITIONAL" if has("conditional") else "POSSIBLE" if has("uncertainty_indicator") else "FACTUAL"
    subject = by_id.get(has("subject") or "", item).properties.get("subject_normalization") or "patient"
    polarity, experiencer = (
        "NEG" if has("negation_indicator") else "POS",
        "PATIENT" if subject == "patient" else "OTHER",
    )
    return Event(item.id, *_extent(item), _UMLS_CATEGORIES[item.type], polarity, modality, experiencer)


def _time(item: Item) -> Time:
    kind = thyme.time_kind(_choice(item, "Class", (*names.TIME_KINDS, "SET")))
    return Time(item.id, *_extent(item), "DATE" if item.type in _HEADER_TIMES else kind)


def _links(items: list[Item]) -> list[Link]:
    """The tool saves links that are still unfinished, with an end or the type left blank."""
    written = [
        (item.properties.get("Source"), (item.properties.get("Type") or "").strip(), item.properties.get("Target"))
        for item in items
        if item.type == "TLINK"
    ]
    return [
        Link(source, kind, target) for source, kind, target in written if source and target and kind in names.RELATIONS
    ]


def note_items(note: Note, name: str) -> list[Item]:
    mentions: list[Event | Time] = [*(note.events or ()), *(note.times or ())]
    ids = {mention.id: f"{number}@e@{name}@system" for number, mention in enumerate(mentions, start=1)}
    items = [
        Item(ids[m.id], "EVENT" if isinstance(m, Event) else "TIMEX3", ((m.begin, m.end),), _properties(m))
        for m in mentions
    ]
    for number, link in enumerate(note.links or (), start=1):
        source, relation, target = ids[link.source], link.relation, ids[link.target]
        if relation == "AFTER":  # THYME has no such link.
            source, relation, target = target, "BEFORE", source
        items.append(
            Item(f"{number}@r@{name}@system", "TLINK", None, {"Source": source, "Type": relation, "Target": target})
        )
    return items


def _properties(mention: Event | Time) -> dict[str, str | None]:
    if isinstance(mention, Time):
        return {"Class": thyme.time_class(mention.kind)}
    return {
        "DocTimeRel": mention.doc_time_rel,
        "Type": thyme.thyme_type(mention),
        "Polarity": mention.polarity,
        "ContextualModality": thyme.contextual_modality(mention),
    }
