"""A run's durable state, in SQLite: each note's result, and what is needed to resume or amend it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from chronocas.engine.errors import ChronocasError
from chronocas.engine.runner.job import Loaded
from chronocas.engine.runner.stems import MARK, plain_stem

FORMAT_VERSION = 1

# `seen` is the last attempt whose input had the note, and `settled` says that it is part of a finished run.
# Records have a table of their own, so that resuming does not rewrite them.
_SCHEMA = f"""
BEGIN;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE notes (
    key INTEGER PRIMARY KEY, note_id BLOB, digest BLOB, person_id BLOB, note_date BLOB,
    stem TEXT COLLATE NOCASE UNIQUE, position INTEGER, seen INTEGER, settled INTEGER DEFAULT 0
);
CREATE INDEX by_id ON notes (note_id, seen);
CREATE INDEX by_digest ON notes (digest, seen);
CREATE TABLE records (key INTEGER PRIMARY KEY, record BLOB);
CREATE TABLE failures (name BLOB, code TEXT, reason BLOB, seen INTEGER, position INTEGER, inputs TEXT);
CREATE INDEX by_name ON failures (name, seen);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_ENTRY = "SELECT key, stem, digest, settled, key IN (SELECT key FROM records) FROM notes"
_BY_PATIENT = "coalesce(person_id, note_id), person_id IS NULL, note_date IS NULL, note_date, note_id, position"


class Entry(NamedTuple):
    key: int
    stem: str
    digest: bytes
    settled: bool
    done: bool


class Journal:
    """It stays locked while it is open, so that two runs never share a folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = sqlite3.connect(path, timeout=0)
        try:
            self._open()
        except BaseException:
            self._db.close()
            raise

    def _open(self) -> None:
        try:
            # With an exclusive lock, write-ahead logging needs no shared memory, which network drives lack.
            for pragma in (
                "locking_mode=EXCLUSIVE",
                "journal_mode=WAL",
                "synchronous=NORMAL",
                "wal_autocheckpoint=8000",
            ):
                self._db.execute(f"PRAGMA {pragma}")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise ChronocasError("output-busy", f"Another run is writing to {self.path.parent}. Wait for it.") from None
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise ChronocasError("newer-format", f"{self.path} was written by a later release. Upgrade chronocas.")
        if not version:
            self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def commit(self) -> None:
        self._db.commit()

    def clear(self) -> None:
        for table in ("facts", "notes", "records", "failures"):
            self._db.execute(f"DELETE FROM {table}")
        self.commit()
        self._db.execute("VACUUM")  # Otherwise the notes stay in the file's free pages.

    def fact(self, name: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else default

    def record_facts(self, **facts: Any) -> None:
        self._db.executemany("REPLACE INTO facts VALUES (?, ?)", [(k, json.dumps(v)) for k, v in facts.items()])
        self.commit()

    def earlier(self, note: Loaded, attempt: int) -> Entry | None:
        """This note as an earlier attempt saw it, or else one with its id. No entry is matched twice in one attempt."""
        for column, value in (("digest", note.digest), ("note_id", _blob(note.note_id))):
            query = f"{_ENTRY} WHERE {column} = ? AND seen < ? LIMIT 1"
            if row := self._db.execute(query, (value, attempt)).fetchone():
                return Entry(*row)
        return None

    def add(self, note: Loaded, position: int, attempt: int) -> str:
        """Enter a new note, and return its stem, which no other has even if case is ignored."""
        stem = plain_stem(note.note_id)
        if self._db.execute("SELECT 1 FROM notes WHERE stem = ?", (stem,)).fetchone():
            stem += f"{MARK}{self._number('SELECT max(key) FROM notes') + 1}"
        self._db.execute(
            "INSERT INTO notes (note_id, digest, person_id, note_date, stem, position, seen) VALUES (?,?,?,?,?,?,?)",
            (_blob(note.note_id), *_described(note), stem, position, attempt),
        )
        return stem

    def see(self, entry: Entry, position: int | None, attempt: int) -> None:
        query = "UPDATE notes SET position = coalesce(?, position), seen = ? WHERE key = ?"
        self._db.execute(query, (position, attempt, entry.key))

    def reopen(self, entry: Entry, note: Loaded) -> None:
        query = "UPDATE notes SET digest = ?, person_id = ?, note_date = ? WHERE key = ?"
        self._db.execute(query, (*_described(note), entry.key))
        self._db.execute("DELETE FROM records WHERE key = ?", (entry.key,))

    def store(self, stem: str, note_id: str, record: bytes, attempt: int) -> None:
        self._db.execute("INSERT INTO records SELECT key, ? FROM notes WHERE stem = ?", (record, stem))
        self._forget_failures(note_id, attempt)
        self.commit()

    def fail(self, name: str, error: ChronocasError, position: int, attempt: int, inputs: str) -> None:
        self._forget_failures(name, attempt)
        values = _blob(name), error.code, _blob(error.message), attempt, position, inputs
        self._db.execute("INSERT INTO failures VALUES (?, ?, ?, ?, ?, ?)", values)

    def _forget_failures(self, name: str, attempt: int) -> None:
        self._db.execute("DELETE FROM failures WHERE name = ? AND seen < ?", (_blob(name), attempt))

    def next_position(self) -> int:
        return self._number("SELECT max(position) + 1 FROM notes")

    def count(self) -> int:
        return self._number("SELECT count(*) FROM records")

    def count_repeated_ids(self) -> int:
        return self._number("SELECT count(*) - count(DISTINCT note_id) FROM notes")

    def count_missing(self, attempt: int) -> int:
        """The finished results whose notes this attempt has not seen."""
        return self._number("SELECT count(*) FROM notes WHERE settled AND seen < ?", attempt)

    def discard_unseen(self, attempt: int) -> int:
        return self._db.execute(
            "DELETE FROM records WHERE key IN (SELECT key FROM notes WHERE seen < ?)", (attempt,)
        ).rowcount

    def stems_without_record(self) -> set[str]:
        return {
            stem for (stem,) in self._db.execute("SELECT stem FROM notes WHERE key NOT IN (SELECT key FROM records)")
        }

    def settle(self, attempt: int, inputs: str | None) -> None:
        """Keep only what is done, and the failures that still stand: this attempt's, and those of other `inputs`."""
        self._db.execute("DELETE FROM notes WHERE key NOT IN (SELECT key FROM records)")
        self._db.execute("UPDATE notes SET settled = 1 WHERE NOT settled")
        self._db.execute("DELETE FROM failures WHERE seen < ? AND inputs = coalesce(?, inputs)", (attempt, inputs))
        self.commit()

    def failures(self) -> Iterator[tuple[str, str, str]]:
        for name, code, reason in self._db.execute("SELECT name, code, reason FROM failures ORDER BY seen, position"):
            yield name.decode(errors="surrogatepass"), code, reason.decode(errors="surrogatepass")

    def lines(self) -> Iterator[bytes]:
        """Only the keys are sorted, and SQLite does that on disk, so that memory stays flat."""
        for (key,) in self._db.execute("SELECT key FROM notes ORDER BY position, key"):
            yield zlib.decompress(self._record(key))

    def patients(self) -> Iterator[list[bytes]]:
        """Each patient's compressed records. A note with no person_id is a patient of its own."""
        rows = self._db.execute(f"SELECT key, person_id FROM notes ORDER BY {_BY_PATIENT}")
        for _, group in groupby(rows, key=lambda row: row[1] or row[0]):
            yield [self._record(key) for key, _ in group]

    def _record(self, key: int) -> bytes:
        record: bytes = self._db.execute("SELECT record FROM records WHERE key = ?", (key,)).fetchone()[0]
        return record

    def _number(self, query: str, *values: object) -> int:
        return int(self._db.execute(query, values).fetchone()[0] or 0)


def _blob(text: str | None) -> bytes | None:
    """An id may hold NUL or half of a surrogate pair, which SQLite's text cannot."""
    return None if text is None else text.encode(errors="surrogatepass")


def _described(note: Loaded) -> tuple[bytes | None, ...]:
    return note.digest, _blob(note.person_id or None), _blob(note.note_date or None)
