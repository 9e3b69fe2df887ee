"""JSON Lines: a note per line, in and out."""

import json
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic
from chronocas.engine.formats.base import Format, ReadOptions, Results, RunResults
from chronocas.engine.formats.decoding import has_undecoded, read_lines, wrong_encoding
from chronocas.engine.formats.rows import Columns, Row, read_notes, typed_cells
from chronocas.engine.notes import Note
from chronocas.engine.records import LAYERS, to_record

SUFFIXES = (".jsonl", ".ndjson")
_BESIDE_COLUMNS = ("format_version", *LAYERS)


def json_objects(path: Path, options: ReadOptions) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path, options.encoding), start=1):
        if not line or line.isspace():
            continue
        place = f"{path} line {number}"
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            yield Row(place, {}, ChronocasError("bad-row", f"{place} is not a JSON object. Put one on each line."))
        else:
            yield Row(place, record, wrong_encoding(place) if has_undecoded(line) else None)


def jsonl_rows(path: Path, columns: Columns, options: ReadOptions) -> Iterator[Row]:
    find = lru_cache(maxsize=64)(columns.find)
    _require_columns(path, columns, options)
    for number, (place, record, error) in enumerate(json_objects(path, options)):
        found = find(tuple(record))
        if number == 0 and not error:
            columns.warn_of_unread(list(record), place)
        if not error and (lacking := [ours for ours in columns.required if ours not in found]):
            error = columns.missing(lacking[0], place)
        yield Row(place, typed_cells({ours: record[name] for ours, name in found.items()}), error)


def _require_columns(path: Path, columns: Columns, options: ReadOptions) -> None:
    """A field that no line has is one mistake, and not one for each line."""
    unseen = list(columns.required)
    has_objects = False
    for row in json_objects(path, options):
        has_objects |= bool(row.cells)
        if not (unseen := [ours for ours in unseen if ours not in columns.find(row.cells)]):
            return
    if has_objects:
        raise columns.missing(unseen[0], path)


def as_line(note: Note) -> bytes:
    """Escaping all but ASCII lets a lone surrogate through, and keeps U+2028 from ending a line."""
    return json.dumps(to_record(note), separators=(",", ":"), check_circular=False).encode()


def write_annotations(results: Results, out: Path) -> None:
    lines = results.lines() if isinstance(results, RunResults) else map(as_line, results)
    with atomic(out / "annotations.jsonl") as scratch, scratch.open("wb") as file:
        file.writelines(line + b"\n" for line in lines)


JSONL = Format(
    "jsonl",
    "JSON Lines, a note per line.",
    suffixes=SUFFIXES,
    read=partial(read_notes, jsonl_rows, extra=_BESIDE_COLUMNS),
    write_corpus=write_annotations,
)
