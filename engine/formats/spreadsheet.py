"""Writing CSV files in which a note's text stays text when a spreadsheet opens them."""

import csv
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from chronocas.engine.files import atomic

_FORMULA = re.compile(r"\s*[=+\-@]")


def write_csv(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Sequence[object] | Mapping[str, object]],
    text_columns: Collection[str] = (),
) -> None:
    """Write UTF-8, atomically. Only `text_columns` are guarded, so that ids pass unchanged. None is an empty cell."""
    guarded = [number for number, name in enumerate(columns) if name in text_columns]
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        for row in rows:
            cells = [row[name] for name in columns] if isinstance(row, Mapping) else list(row)
            for number in guarded:
                if isinstance(cell := cells[number], str):
                    cells[number] = as_text(cell)
            writer.writerow(cells)


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula. Databases refuse NUL, so it becomes a space."""
    cell = cell.replace("\0", " ")
    return f"'{cell}" if _FORMULA.match(cell) else cell
