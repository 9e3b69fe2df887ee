"""Event mentions as flat rows, which the CSV and Parquet writers and Spark share."""

from collections.abc import Iterable, Iterator
from typing import Any

from chronocas.engine.notes import Note
from chronocas.engine.statuses import main_cui, mention_status

EVENT_COLUMNS: dict[str, type] = {
    "note_id": str,
    "person_id": str,
    "note_date": str,
    "event_id": str,
    "begin": int,
    "end": int,
    "text": str,
    "category": str,
    "status": str,
    "polarity": str,
    "modality": str,
    "experiencer": str,
    "doc_time_rel": str,
    "cui": str,
    "date": str,
    "earliest": str,
    "latest": str,
    "date_basis": str,
    "date_confidence": float,
}


def event_rows(note: Note) -> Iterator[tuple[Any, ...]]:
    about = note.note_id, note.person_id, note.note_date
    for event in note.events or ():
        mention = event.id, event.begin, event.end, note.text[event.begin : event.end], event.category
        status = mention_status(event), event.polarity, event.modality, event.experiencer, event.doc_time_rel
        confidence = None if event.date_confidence is None else float(event.date_confidence)
        dates = event.date, event.earliest, event.latest, event.date_basis, confidence
        yield *about, *mention, *status, main_cui(event), *dates


def without_surrogates(row: Iterable[Any]) -> tuple[Any, ...]:
    """JSON can bring half of a surrogate pair, which UTF-8 cannot hold."""
    return tuple(cell.encode(errors="replace").decode() if isinstance(cell, str) else cell for cell in row)
