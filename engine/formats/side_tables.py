"""Tables that come beside the notes: their metadata, and OMOP's ids for concepts."""

import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import fill_metadata
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats import jsonl
from chronocas.engine.formats.base import ReadOptions, Source, Unreadable
from chronocas.engine.formats.delimited import csv_rows
from chronocas.engine.formats.parquet import parquet_rows
from chronocas.engine.formats.rows import METADATA_COLUMNS, Columns, RowReader, RowSource, Table
from chronocas.engine.formats.text import TextSource
from chronocas.engine.records import from_record
from chronocas.typesystem.access import default_typesystem, metadata

log = logging.getLogger(__name__)

_READERS: dict[str, RowReader] = {".parquet": parquet_rows} | dict.fromkeys(jsonl.SUFFIXES, jsonl.jsonl_rows)


@dataclass(frozen=True)
class Completed:
    """A note, and values for the fields that it lacks."""

    source: Source
    fields: Mapping[str, str | None]

    @property
    def name(self) -> str:
        return self.source.name

    def load(self, typesystem: TypeSystem) -> Cas:
        cas = self.source.load(typesystem)
        fill_metadata(cas, self.fields)
        return cas


def with_metadata(sources: Iterable[Source], path: Path, options: ReadOptions) -> Iterator[Source]:
    # With no name, SQLite keeps the table in a file that is never visible, so memory stays flat.
    with closing(sqlite3.connect("")) as index:
        index.execute("CREATE TABLE notes (id PRIMARY KEY, fields, taken_by) WITHOUT ROWID")
        for note_id, fields in _metadata_rows(path, options):
            index.execute("INSERT OR IGNORE INTO notes VALUES (?, ?, NULL)", (ascii(note_id), json.dumps(fields)))
            if _look_up(index, [note_id]) != (note_id, fields):
                raise ChronocasError("bad-table", f'{path} has differing rows for "{note_id}". Keep one.')
        unmatched = 0
        for source in sources:
            if (row := _look_up(index, _known_as(source))) is None:
                unmatched += not isinstance(source, Unreadable)
                yield source
                continue
            note_id, fields = row
            if isinstance(source, TextSource):
                _take_row(index, note_id, source, path)
            yield Completed(source, fields)
    if unmatched:
        log.warning("%d notes have no row in %s. Its note_id must be their id, or their file's name.", unmatched, path)


def read_concept_ids(path: Path, options: ReadOptions) -> dict[str, int]:
    """Where a CUI has several rows, the first counts."""
    concept_ids: dict[str, int] = {}
    for place, cells, error in _table(path, Columns(("cui", "concept_id"), renamed=options.columns), options):
        if error:
            raise error
        try:
            concept_ids.setdefault(str(cells["cui"]), int(cells["concept_id"] or 0))
        except (OverflowError, TypeError, ValueError):
            raise ChronocasError("bad-table", f"{place}: concept_id must be a whole number.") from None
    return concept_ids


def _table(path: Path, columns: Columns, options: ReadOptions) -> Table:
    return Table(path, _READERS.get(path.suffix.lower(), csv_rows), columns, options)


def _metadata_rows(path: Path, options: ReadOptions) -> Iterator[tuple[str, dict[str, str | None]]]:
    table = _table(path, Columns(("note_id",), METADATA_COLUMNS, options.columns), options)
    for row in table:
        if row.error:
            raise row.error
        try:
            note = from_record({**row.cells, "note_text": ""}, table.day_first(row))
        except ChronocasError as error:
            raise ChronocasError(error.code, f"{row.place}: {error.message}") from None
        yield note.note_id, {name: getattr(note, name) for name in METADATA_COLUMNS}


def _look_up(index: sqlite3.Connection, names: Iterable[str]) -> tuple[str, dict[str, str | None]] | None:
    """The first of these names that has a row, and its fields."""
    for name in names:
        if row := index.execute("SELECT fields FROM notes WHERE id = ?", (ascii(name),)).fetchone():
            return name, json.loads(row[0])
    return None


def _take_row(index: sqlite3.Connection, note_id: str, source: TextSource, table: Path) -> None:
    """A row for "note" fits both smith/note.txt and jones/note.txt, and would give them one patient."""
    query = "UPDATE notes SET taken_by = :name WHERE id = :id AND coalesce(taken_by, :name) = :name"
    if not index.execute(query, {"name": ascii(source.name), "id": ascii(note_id)}).rowcount:
        problem = f'The row for "{note_id}" in {table} fits files in more than one folder.'
        raise ChronocasError("bad-table", f'{problem} Give each a row with its whole id, such as "{source.name}".')


def _known_as(source: Source) -> Iterator[str]:
    """The names that a table may have for a note. A note is loaded for its own id only if its name is not found."""
    yield source.name
    if isinstance(source, TextSource):
        yield from (source.name + source.path.suffix, source.path.name, source.path.stem)
    elif not isinstance(source, RowSource):
        try:
            yield metadata(source.load(default_typesystem())).noteId
        except Exception:
            return  # It fails again, and is reported, when it is loaded for its work.
        yield Path(source.name).stem
