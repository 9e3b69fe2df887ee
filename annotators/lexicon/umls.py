"""Reading a UMLS release: terms from MRCONSO.RRF, and semantic types from MRSTY.RRF."""

import re
import sys
from collections.abc import Iterator, Set
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from chronocas.annotators.lexicon.build import Entry
from chronocas.annotators.lexicon.semantic_types import usefulness
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.formats.decoding import has_undecoded, read_lines

TERMS_FILE = "MRCONSO.RRF"
TYPES_FILE = "MRSTY.RRF"

_CUI, _LANGUAGE, _SOURCE, _TERM, _SUPPRESSED = 0, 1, 11, 14, 16
_preference = itemgetter(2, 4, 6)
_QUALIFIER = re.compile(r"(?:,? NOS|, unspecified| \([a-z /]{5,30}\))$")
# "Pain, Abdominal" is an index's order. In a note, such words are two items of a list.
_INVERTED = re.compile(r", (?!type|stage|grade)", re.IGNORECASE)


def read_release(folder: Path, types: Set[str] | None, sources: Set[str] = frozenset()) -> Iterator[Entry]:
    """The English terms that are not suppressed, from these sources or else from all, for concepts of these types."""
    folder = folder / "META" if (folder / "META").is_dir() else folder
    for name in (TERMS_FILE, TYPES_FILE):
        if not (folder / name).is_file():
            raise ChronocasError("no-umls", f"{folder} has no {name}. Give the META folder of an unpacked release.")
    type_of = _read_types(folder / TYPES_FILE, types)
    seen_sources: set[str] = set()
    for cui, group in groupby(_rows(folder / TERMS_FILE, 18), itemgetter(_CUI)):
        rows = list(group)
        seen_sources.update(row[_SOURCE] for row in rows)
        if cui in type_of and (rows := [row for row in rows if _is_wanted(row, sources)]):
            preferred = next((row for row in rows if _preference(row) == ("P", "PF", "Y")), rows[0])
            terms = dict.fromkeys(_QUALIFIER.sub("", row[_TERM]) for row in rows)
            yield Entry(cui, type_of[cui], preferred[_TERM], [term for term in terms if not _INVERTED.search(term)])
    for source in sorted(sources - seen_sources):
        raise ChronocasError("unknown-source", f'{folder} has no source "{source}". {suggest(source, seen_sources)}')


def _is_wanted(row: list[str], sources: Set[str]) -> bool:
    return row[_LANGUAGE] == "ENG" and row[_SUPPRESSED] == "N" and (not sources or row[_SOURCE] in sources)


def _read_types(file: Path, types: Set[str] | None) -> dict[str, str]:
    type_of: dict[str, str] = {}
    for cui, tui, *_ in _rows(file, 6):
        if (types is None or tui in types) and (cui not in type_of or usefulness(tui) > usefulness(type_of[cui])):
            type_of[cui] = sys.intern(tui)
    return type_of


def _rows(file: Path, fields: int) -> Iterator[list[str]]:
    for number, line in enumerate(read_lines(file, "utf-8"), start=1):
        row = line.split("|")
        if has_undecoded(line):
            raise ChronocasError("bad-umls", f"{file} line {number} is not UTF-8. Unpack it again.")
        if len(row) > fields:
            yield row
        elif line.strip():
            raise ChronocasError(
                "bad-umls", f'{file} line {number} needs {fields} fields, each followed by "|". Unpack it again.'
            )
