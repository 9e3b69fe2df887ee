"""JSON Lines: a note per line."""

import json
from collections.abc import Iterator
from pathlib import Path

from chronocas.engine.formats.base import Format, NoteSource, ReadOptions, Source
from chronocas.engine.records import from_record


def read_jsonl(path: Path, options: ReadOptions) -> Iterator[Source]:
    with path.open(encoding="utf-8-sig") as lines:
        yield from (NoteSource(from_record(json.loads(line))) for line in lines if line.strip())


JSONL = Format("jsonl", "JSON Lines, a note per line.", suffixes=(".jsonl",), read=read_jsonl)
