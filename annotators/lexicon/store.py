"""A lexicon on disk: an SQLite file. It is memory-mapped, so opening reads nothing and workers share its pages."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from chronocas.annotators.lexicon.semantic_types import RESOURCES
from chronocas.engine.errors import ChronocasError

OPEN_LEXICON = RESOURCES / "open.lexicon"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"CCLX")

SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE concepts (id INTEGER PRIMARY KEY, cui TEXT, tui TEXT, name TEXT);
    CREATE TABLE terms (
        key TEXT, abbreviation TEXT, ordinary INTEGER, concept INTEGER, PRIMARY KEY (key, abbreviation)
    ) WITHOUT ROWID;
"""
_SENSES = "SELECT key, abbreviation, ordinary, cui, tui, name FROM terms CROSS JOIN concepts ON concept = id"


class Sense(NamedTuple):
    """One meaning of a key."""

    key: str
    abbreviation: str  # How it must be written, or "" when any case will do.
    ordinary: bool  # Whether the abbreviation also spells an ordinary word, as "ALL" does.
    cui: str | None
    tui: str | None
    name: str


class Found(NamedTuple):
    senses: list[Sense]  # Abbreviations come first.
    continues: bool  # Whether a longer key begins with this one.


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = Lock()
        if not path.is_file():
            raise ChronocasError("bad-lexicon", f"{path} is not a file. Give one that `chronocas lexicon` built.")
        try:
            # An immutable file needs no locks, which also makes the connection safe to inherit through a fork.
            uri = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
            self._database = sqlite3.connect(uri, uri=True, check_same_thread=False)
            self._pragma(f"mmap_size = {path.stat().st_size}")
            if self._pragma("application_id") != APPLICATION_ID:
                raise self._damaged()
            if self._pragma("user_version") > FORMAT_VERSION:
                raise ChronocasError("newer-format", f"{path} was made by a later release. Upgrade chronocas.")
            if self._pragma("page_count") * self._pragma("page_size") != path.stat().st_size:
                raise self._damaged()
        except sqlite3.Error:
            raise self._damaged() from None

    def find(self, key: str) -> Found | None:
        """None when no term has this key or begins with it."""
        senses = []
        continues = False
        try:
            with self._lock, closing(self._database.execute(f"{_SENSES} WHERE key >= ? ORDER BY key", (key,))) as rows:
                for row in rows:
                    if row[0] != key:
                        # A space sorts before all else in keys, so a continuation would be the very next one.
                        continues = row[0].startswith(f"{key} ")
                        break
                    senses.append(Sense(*row))
        except sqlite3.Error:
            raise self._damaged() from None
        return Found(sorted(senses, reverse=True), continues) if senses or continues else None

    def senses(self) -> Iterator[Sense]:
        """All of them, with each concept's together."""
        try:
            yield from map(Sense._make, self._database.execute(f"{_SENSES} ORDER BY concept, key, abbreviation"))
        except sqlite3.Error:
            raise self._damaged() from None

    def _pragma(self, statement: str) -> Any:
        return self._database.execute(f"PRAGMA {statement}").fetchone()[0]

    def _damaged(self) -> ChronocasError:
        return ChronocasError(
            "bad-lexicon", f"{self._path} is damaged, or is not a lexicon. Build one with `chronocas lexicon`."
        )
