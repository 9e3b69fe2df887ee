"""Rule tables: tab-separated text that a site can edit."""

from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import read_utf8


def read_rule_table(path: Path, columns: tuple[str, ...]) -> list[tuple[int, list[str]]]:
    """Each row with its line number. Blank lines and lines that start with # are left out."""
    rows = []
    for number, line in enumerate(read_utf8(path).splitlines(), start=1):
        if line.strip() and not line.startswith("#"):
            cells = [cell.strip() for cell in line.strip().split("\t")]
            if len(cells) != len(columns):
                raise ChronocasError("bad-table", f"{path} line {number} needs {', '.join(columns)}, between tabs.")
            rows.append((number, cells))
    return rows
