"""Compiling entries into a lexicon file. Memory does not grow with their number, because SQLite does the sorting."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from chronocas.annotators.lexicon.keys import abbreviation_form, term_key, without_hyphens
from chronocas.annotators.lexicon.semantic_types import RESOURCES
from chronocas.annotators.lexicon.store import SCHEMA, Store
from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic

ORDINARY_WORDS = RESOURCES / "ordinary-words.txt"

# The UMLS has a concept for nearly each of these: "He" is helium, and "at" is astatine.
_FUNCTION_WORDS = frozenset(
    "a all am an and any are as at be been but by can did do for from had has have he her him his i if in is it its "  # noqa: SIM905
    "may me my no nor not of on or our per she so than that the then this to us was we were who will with you".split()
)
_RANKS = 3  # Within one source.
_LONGEST_ABBREVIATION = 4  # Letters. Longer ones are safe in any case, unless they spell an ordinary word.


class Entry(NamedTuple):
    """A concept, and the terms that name it in text."""

    cui: str | None
    tui: str | None
    name: str
    terms: Sequence[str]


class _Term(NamedTuple):
    key: str
    abbreviation: str
    ordinary: bool
    rank: int  # Where two concepts claim a term, the lower rank wins, and then the earlier concept.


def build_lexicon(path: Path, sources: Sequence[Iterable[Entry]], base: Store | None = None) -> int:
    """Returns the number of terms. An earlier source overrides a later one, and all of them override `base`."""
    try:
        with atomic(path) as scratch, closing(sqlite3.connect(scratch)) as database:
            database.executescript(f"""
                PRAGMA journal_mode = OFF; {SCHEMA}
                CREATE TEMP TABLE claims (key, abbreviation, ordinary, rank, concept);
            """)
            for concept, terms in _concepts(sources, base):
                number = database.execute("INSERT INTO concepts VALUES (NULL, ?, ?, ?)", concept).lastrowid
                database.executemany("INSERT INTO claims VALUES (?, ?, ?, ?, ?)", [(*term, number) for term in terms])
            database.executescript("""
                INSERT OR IGNORE INTO terms
                    SELECT key, abbreviation, ordinary, concept FROM claims ORDER BY key, abbreviation, rank, concept;
                DROP TABLE claims;
                DELETE FROM concepts WHERE id NOT IN (SELECT concept FROM terms);
                VACUUM;
            """)
            count: int = database.execute("SELECT count(*) FROM terms").fetchone()[0]
    except (OSError, sqlite3.OperationalError) as error:
        raise ChronocasError(
            "unwritable", f"{path} cannot be built ({error}). Check the space and rights there, and in TMPDIR."
        ) from None
    return count


def _concepts(
    sources: Sequence[Iterable[Entry]], base: Store | None
) -> Iterator[tuple[tuple[str | None, ...], Iterable[_Term]]]:
    found = False
    for number, source in enumerate(sources):
        for entry in source:
            if terms := list(_terms(entry, _RANKS * number)):
                found = True
                yield (entry.cui, entry.tui, entry.name), terms
    if not found:
        raise ChronocasError("no-terms", "The input has no terms. Check the files, and any --source or --type.")
    for concept, senses in groupby(base.senses() if base else (), lambda sense: (sense.cui, sense.tui, sense.name)):
        yield concept, [_Term(sense.key, sense.abbreviation, sense.ordinary, _RANKS * len(sources)) for sense in senses]


def _terms(entry: Entry, best_rank: int) -> Iterator[_Term]:
    """A concept's own name ranks above a synonym, and that above a hyphenated term closed up, such as "xray"."""
    name = entry.name.lower()
    for term in entry.terms:
        letters = sum(map(str.isalpha, term))
        lower = term.lower()
        if not letters or (lower in _FUNCTION_WORDS and not (letters > 1 and term.isupper())):
            continue
        abbreviation = abbreviation_form(term) if _is_abbreviation(term, letters, lower == name) else ""
        ordinary = abbreviation.lower() in ordinary_words()
        yield _Term(term_key(term), abbreviation, ordinary, best_rank + (lower != name))
        if (closed := without_hyphens(term)) != term and closed.lower() not in ordinary_words():
            yield _Term(term_key(closed), abbreviation, ordinary, best_rank + 2)


def _is_abbreviation(term: str, letters: int, is_name: bool) -> bool:
    """ "CHILD" for a syndrome is one. "PAIN" for pain is only a word in capitals."""
    if letters > 3 and term.isupper() and term.lower() in ordinary_words():
        return not is_name
    if letters > _LONGEST_ABBREVIATION:
        return False
    return sum(map(str.isupper, term)) >= (2 if letters > 2 else 1)


@cache
def ordinary_words() -> frozenset[str]:
    return frozenset(ORDINARY_WORDS.read_text(encoding="utf-8").split())
