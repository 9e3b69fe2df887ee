"""Reading a site's own terms, from CSV tables and cTAKES BSV files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from chronocas.annotators.lexicon.build import Entry
from chronocas.annotators.lexicon.semantic_types import read_tui, usefulness
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import ReadOptions
from chronocas.engine.formats.decoding import has_undecoded, read_lines, wrong_encoding
from chronocas.engine.formats.delimited import csv_rows
from chronocas.engine.formats.rows import Columns

CSV_COLUMNS = ("term", "cui", "tui", "name")


@dataclass
class _Concept:
    cui: str | None
    tuis: list[str] = field(default_factory=list)
    name: str = ""
    terms: list[str] = field(default_factory=list)


def read_tables(files: Iterable[Path], options: ReadOptions) -> Iterator[Entry]:
    """Rows with one CUI are one concept, even across files, so a type or a name need only be given once."""
    concepts: dict[object, _Concept] = {}
    for file in files:
        for place, cells in (_bsv_rows if file.suffix.lower() == ".bsv" else _csv_rows)(file, options):
            term, cui, types, name = (" ".join(cells.get(column, "").split()) for column in CSV_COLUMNS)
            cui = f"C{int(number[1]):07}" if (number := re.fullmatch(r"[Cc]?([0-9]{1,7})", cui)) else cui
            concept = concepts.setdefault(cui or (name or term, types), _Concept(cui or None))
            concept.tuis += _tuis(types, place)
            concept.name = concept.name or name
            concept.terms += [term] if term else []
    for concept in concepts.values():
        if concept.terms:
            tui = max(concept.tuis, key=usefulness, default=None)
            yield Entry(concept.cui, tui, concept.name or concept.terms[0], concept.terms)


def _tuis(cell: str, place: str) -> list[str]:
    try:
        is_list = re.match(r"[Tt]?\d", cell)
        return [read_tui(item) for item in (re.split(r"[,;| ]+", cell) if is_list else [cell]) if item]
    except ValueError as error:
        raise ChronocasError("bad-table", f"{place}: {error}") from None


def _csv_rows(file: Path, options: ReadOptions) -> Iterator[tuple[str, dict[str, str]]]:
    for place, cells, error in csv_rows(file, Columns(CSV_COLUMNS[:1], CSV_COLUMNS[1:], options.columns), options):
        if error:
            raise error
        yield place, cells


def _bsv_rows(file: Path, options: ReadOptions) -> Iterator[tuple[str, dict[str, str]]]:
    """A line is CUI|term, CUI|TUI|term or CUI|TUI|term|name. In a file of types alone, every line is CUI|TUI."""
    lines = enumerate(map(str.strip, read_lines(file, options.encoding)), start=1)
    rows = [(number, line) for number, line in lines if line and not line.startswith(("#", "//"))]
    types_alone = all(re.fullmatch(r"\w+ *\| *T?\d{1,3}", line) for _, line in rows)
    for number, line in rows:
        # A spreadsheet puts quotes round a line that has a comma.
        place, cells = f"{file} line {number}", [cell.strip('"') for cell in line.rstrip("|").split("|")]
        if has_undecoded(line):
            raise wrong_encoding(place)
        if not 2 <= len(cells) <= 4:
            raise ChronocasError("bad-table", f"{place} needs CUI|term, CUI|TUI|term or CUI|TUI|term|name.")
        if len(cells) == 2 and not types_alone and not re.fullmatch(r" *T\d{3}", cells[1]):
            cells.insert(1, "")
        yield place, dict(zip(("cui", "tui", "term", "name"), cells, strict=False))
