"""Parquet: notes in, event mentions out. It needs the `parquet` extra."""

from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic
from chronocas.engine.formats.base import Format, ReadOptions, Results
from chronocas.engine.formats.decoding import decode
from chronocas.engine.formats.mentions import EVENT_COLUMNS, event_rows, without_surrogates
from chronocas.engine.formats.rows import Columns, Row, read_notes, typed_cells

_NOTES_AT_ONCE = 64
_ROW_GROUP = 16_384


def require_pyarrow() -> None:
    if find_spec("pyarrow") is None:
        raise ChronocasError("missing-extra", "Parquet needs pyarrow. Run: pip install pyarrow")


def parquet_rows(path: Path, columns: Columns, options: ReadOptions) -> Iterator[Row]:
    require_pyarrow()
    import pyarrow
    import pyarrow.parquet

    number = 0
    try:
        # Without a buffer, a whole column of a row group is read at once.
        with pyarrow.parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            found = columns.match(file.schema_arrow.names, path)
            for batch in file.iter_batches(_NOTES_AT_ONCE, columns=list(set(found.values())), use_threads=False):
                for values in zip(*(_values(batch[name]) for name in found.values()), strict=True):
                    number += 1
                    yield _row(f"{path} row {number}", dict(zip(found, values, strict=True)), options)
    except (pyarrow.ArrowException, OSError, OverflowError, ValueError):
        where = f" past row {number}" if number else ""
        raise ChronocasError("bad-table", f"{path} cannot be read as Parquet{where}. Export it again.") from None


def _values(column: Any) -> list[Any]:
    import pyarrow

    # Python's datetime cannot hold the nanoseconds that pandas writes.
    values: list[Any] = (column.cast("date32") if pyarrow.types.is_timestamp(column.type) else column).to_pylist()
    return values


def _row(place: str, cells: dict[str, Any], options: ReadOptions) -> Row:
    try:
        cells |= {name: decode(cell, options.encoding) for name, cell in cells.items() if isinstance(cell, bytes)}
    except ChronocasError as error:
        return Row(place, {}, error)
    return Row(place, typed_cells(cells))


def write_events(results: Results, out: Path) -> None:
    import pyarrow
    import pyarrow.parquet

    types = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64()}
    schema = pyarrow.schema({name: types[kind] for name, kind in EVENT_COLUMNS.items()})
    rows = (row for note in results for row in event_rows(note))
    with atomic(out / "events.parquet") as scratch, pyarrow.parquet.ParquetWriter(scratch, schema) as writer:
        while group := list(islice(rows, _ROW_GROUP)):
            try:
                batch = pyarrow.record_batch(list(zip(*group, strict=True)), schema)
            except UnicodeError:
                batch = pyarrow.record_batch(list(zip(*map(without_surrogates, group), strict=True)), schema)
            writer.write_batch(batch)


PARQUET = Format(
    "parquet",
    "A table of notes in; every event mention out.",
    suffixes=(".parquet",),
    read=partial(read_notes, parquet_rows),
    write_corpus=write_events,
    check=require_pyarrow,
)
