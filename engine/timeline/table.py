"""The `timeline` format: every patient's entries in one CSV file."""

from itertools import chain
from pathlib import Path

from chronocas.engine.formats.base import Format, Results, RunResults
from chronocas.engine.formats.spreadsheet import write_csv
from chronocas.engine.notes import Note
from chronocas.engine.timeline.entries import Entry, patient_timeline

COLUMNS = ("person_id", "date", "earliest", "latest", "text", "category", "status", "cui", "date_basis", "sources")


def timeline_row(entry: Entry) -> tuple[str | None, ...]:
    """The entry's value for each of COLUMNS."""
    when = entry.date, entry.earliest, entry.latest
    what = entry.text, entry.category, entry.status, entry.cui
    return entry.person_id, *when, *what, entry.date_basis, "; ".join(map(str, entry.sources))


def _rows(notes: list[Note]) -> list[tuple[str | None, ...]]:
    return list(map(timeline_row, patient_timeline(notes)))


def _write(results: Results, out: Path) -> None:
    patients = results.map_patients(_rows) if isinstance(results, RunResults) else map(_rows, results.by_patient())
    rows = chain.from_iterable(patients)
    write_csv(out / "timeline.csv", COLUMNS, rows, text_columns=("text", "date_basis", "sources"))


TIMELINE = Format("timeline", "What happened to each patient, or is planned, in date order.", write_corpus=_write)
