"""Rule tables: tab-separated text that a site can edit."""

from pathlib import Path

from chronocas.engine.errors import ChronocasError


def read_rule_table(path: Path, columns: tuple[str, ...]) -> list[tuple[int, list[str]]]:
    """Each row with its line number. Blank lines and lines that start with # are left out."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise ChronocasError("bad-table", f"{path} is not UTF-8. Save it as UTF-8.") from None
    rows = []
    for number, line in enumerate(lines, start=1):
        if line.strip() and not line.startswith("#"):
            cells = [cell.strip() for cell in line.strip().split("\t")]
            if len(cells) != len(columns):
                raise ChronocasError("bad-table", f"{path} line {number} needs {', '.join(columns)}, between tabs.")
            rows.append((number, cells))
    return rows
