"""CSV and its kin: notes in, event mentions out."""

import csv
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Format, ReadOptions, Results
from chronocas.engine.formats.decoding import has_undecoded, read_lines, wrong_encoding
from chronocas.engine.formats.mentions import EVENT_COLUMNS, event_rows
from chronocas.engine.formats.rows import Columns, Row, read_notes
from chronocas.engine.formats.spreadsheet import write_csv

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50  # Lines.
_LONGEST_CELL = 1 << 26  # Well past the longest note, so that one that is too long is refused as a whole row.


def csv_rows(path: Path, columns: Columns, options: ReadOptions) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    lines = read_lines(path, options.encoding)
    top = list(islice(lines, _HEADER_WITHIN))
    above, dialect = _find_header(top, columns, path)
    header = next(csv.reader([top[above]], **dialect))
    found = {ours: header.index(name) for ours, name in columns.match(header, path).items()}
    last_required = max(found[ours] for ours in columns.required)
    fewest = last_required + 1  # Some programs leave out the empty cells that end a row.
    # Without `strict`, a quote that is never closed would swallow the next patients' rows into one note.
    reader = csv.reader(chain(top[above + 1 :], lines), strict=True, **dialect)
    while True:
        place = f"{path} line {above + reader.line_num + 2}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            problem = f"has a misplaced quote, and is unreadable up to line {above + reader.line_num + 1}"
            yield Row(place, {}, _bad_row(place, problem))
            fewest = len(header)  # The next lines may be the rest of that note, and must not pass for short rows.
            continue
        if cells == header or all(not cell or cell.isspace() for cell in cells):
            continue
        if len(cells) < fewest or any(cell.strip() for cell in cells[len(header) :]):
            yield Row(place, {}, _bad_row(place, f"has {len(cells)} cells, and the header has {len(header)}"))
            continue
        fewest = last_required + 1
        row = {ours: _cell(ours, cells[number]) for ours, number in found.items() if number < len(cells)}
        yield Row(place, row, wrong_encoding(place) if any(map(has_undecoded, row.values())) else None)


def _find_header(top: list[str], columns: Columns, path: Path) -> tuple[int, dict[str, Any]]:
    """The first line that names the columns, and the dialect in which it does. What is above it is a title."""
    nearest: dict[str, str] = {}
    for number, line in enumerate(top):
        for delimiter in _DELIMITERS:
            # Spaces are skipped only if the header has them too, as they may begin a note.
            dialect: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": f"{delimiter} " in line}
            found = columns.find(next(csv.reader([line[:100_000]], **dialect), []))
            if found.keys() >= set(columns.required):
                return number, dialect
            nearest = max(nearest, found, key=len)
    raise columns.missing(next(ours for ours in columns.required if ours not in nearest), path)


def _cell(name: str, written: str) -> str:
    return written if name == "note_text" else written.strip()


def _bad_row(place: str, problem: str) -> ChronocasError:
    return ChronocasError("bad-row", f"{place} {problem}. Quote each note, and double the quotes inside it.")


def write_events(results: Results, out: Path) -> None:
    rows = (row for note in results for row in event_rows(note))
    write_csv(out / "events.csv", list(EVENT_COLUMNS), rows, text_columns=("text", "date_basis"))


CSV = Format(
    "csv",
    "A table of notes in; every event mention out.",
    suffixes=(".csv", ".tsv"),
    read=partial(read_notes, csv_rows),
    write_corpus=write_events,
)
