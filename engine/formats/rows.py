"""What all tables share: finding our columns among theirs, and turning rows into notes."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import to_cas
from chronocas.engine.dates import is_ambiguous, order_shown_by
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import ReadOptions, Source, Unreadable
from chronocas.engine.pipeline import check_length
from chronocas.engine.records import DATE_FIELDS, from_record

log = logging.getLogger(__name__)

METADATA_COLUMNS = ("person_id", *DATE_FIELDS)
INPUT_COLUMNS = ("note_id", "note_text", *METADATA_COLUMNS)
ID_COLUMNS = ("note_id", "person_id", "concept_id")
_OTHER_NAMES = {"note_text": "text", "note_date": "note_datetime", "birth_date": "birth_datetime"}
_LOOK_ALIKES = {"note_date": "^(?!.*(birth|adm|disch)).*date", "person_id": "patient|person|subject|mrn"}


class Row(NamedTuple):
    place: str
    cells: dict[str, Any]  # By our column names.
    error: ChronocasError | None = None


@dataclass(frozen=True)
class Columns:
    """The columns to read. Case, spaces and punctuation in a header do not matter."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)

    def find(self, header: Iterable[str]) -> dict[str, str]:
        """Our names, and the header's for each that it has."""
        theirs = {_plain(name): name for name in header}
        found = {}
        for ours in (*self.required, *self.optional):
            for name in (self.renamed.get(ours), ours, _OTHER_NAMES.get(ours)):
                if name and _plain(name) in theirs:
                    found[ours] = theirs[_plain(name)]
                    break
        return found

    def match(self, header: list[str], table: object) -> dict[str, str]:
        """As `find`, for a table with one header, which must have each required column, and none of ours twice."""
        found = self.find(header)
        for ours in self.required:
            if ours not in found:
                raise self.missing(ours, table)
        for ours, name in found.items():
            if sum(_plain(other) == _plain(name) for other in header) > 1:
                raise ChronocasError("bad-table", f"{table} has more than one column for {ours}. Rename the others.")
        self.warn_of_unread(header, table)
        return found

    def missing(self, ours: str, table: object) -> ChronocasError:
        name = self.renamed.get(ours, ours)
        return ChronocasError("missing-column", f'{table} has no column "{name}". Give --column {ours}=ITS_NAME.')

    def warn_of_unread(self, header: list[str], table: object) -> None:
        found = self.find(header)
        for ours in self.optional:
            if ours in found:
                continue
            pattern = _LOOK_ALIKES.get(ours)
            if ours in self.renamed:
                log.warning('%s has no column "%s" to give %s.', table, self.renamed[ours], ours)
            elif pattern and (alike := [name for name in header if re.search(pattern, name[:80].lower())]):
                log.warning('%s has no %s. If "%s" holds it, give --column %s=ITS_NAME.', table, ours, alike[0], ours)


RowReader = Callable[[Path, Columns, ReadOptions], Iterator[Row]]


@dataclass(frozen=True)
class Table:
    path: Path
    read: RowReader
    columns: Columns
    options: ReadOptions

    def __iter__(self) -> Iterator[Row]:
        return self.read(self.path, self.columns, self.options)

    def day_first(self, row: Row) -> bool | None:
        """How to read this row's dates. The table is searched for a clue only once one is needed."""
        if self.options.day_first is None and any(is_ambiguous(row.cells.get(name)) for name in DATE_FIELDS):
            return self._order_shown
        return self.options.day_first

    @cached_property
    def _order_shown(self) -> bool | None:
        return order_shown_by(row.cells.get(name) for row in self for name in DATE_FIELDS)


@dataclass(frozen=True)
class RowSource:
    row: Row
    day_first: bool | None = None

    @property
    def name(self) -> str:
        note_id = self.row.cells.get("note_id")
        return str(note_id) if isinstance(note_id, str | int) and note_id != "" else self.row.place

    def load(self, typesystem: TypeSystem) -> Cas:
        try:
            note = from_record(self.row.cells, self.day_first)
            check_length(note.text)
        except ChronocasError as error:
            raise ChronocasError(error.code, f"{self.row.place}: {error.message}") from None
        return to_cas(note, typesystem)


def read_notes(read: RowReader, path: Path, options: ReadOptions, extra: tuple[str, ...] = ()) -> Iterator[Source]:
    table = Table(path, read, Columns(("note_id", "note_text"), (*METADATA_COLUMNS, *extra), options.columns), options)
    for row in table:
        yield Unreadable(row.place, row.error) if row.error else RowSource(row, table.day_first(row))


def typed_cells(cells: dict[str, Any]) -> dict[str, Any]:
    """Whole-number ids come as 17.0 from pandas and as decimals from Oracle. Floats past 2**53 have lost digits."""
    for name in ID_COLUMNS:
        value = cells.get(name)
        if isinstance(value, float | Decimal) and value != value:
            cells[name] = None
        elif isinstance(value, float | Decimal) and (isinstance(value, Decimal) or abs(value) < 2**53):
            cells[name] = int(value) if value == int(value) else value
    return cells


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold() or name
