"""What a format is: a way to read notes, to write results, or both."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import to_cas
from chronocas.engine.notes import Note


class Source(Protocol):
    """One note that has not been loaded yet. It is sent to a worker, so it must pickle; a CAS does not."""

    @property
    def name(self) -> str:
        """Its id, or its file and line, for messages."""

    def load(self, typesystem: TypeSystem) -> Cas:
        """A CAS that has at least these types, and a noteId. A ChronocasError here fails this note alone."""


@dataclass(frozen=True)
class NoteSource:
    note: Note

    @property
    def name(self) -> str:
        return self.note.note_id

    def load(self, typesystem: TypeSystem) -> Cas:
        return to_cas(self.note, typesystem)


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # The format's name, for files whose suffix does not tell.
    columns: Mapping[str, str] = field(default_factory=dict)  # Our column names, and the table's.


class Results(Protocol):
    """A finished corpus, which can be read any number of times without being held in memory."""

    def __iter__(self) -> Iterator[Note]:
        """In the order of the input."""

    def by_patient(self) -> Iterator[list[Note]]:
        """Each patient's notes, by date. A note with no person_id is a patient of its own."""


@dataclass(frozen=True)
class Format:
    """A format claims the files with its `suffixes` that it `recognises`. One with such a test is asked first.

    `write_note` runs in a worker, and gets the CAS, the output folder, and a file stem that is safe and unique.
    `write_corpus` runs once, at the end. Both must write atomically.
    """

    name: str
    description: str
    suffixes: tuple[str, ...] = ()
    recognises: Callable[[Path], bool] | None = None
    read: Callable[[Path, ReadOptions], Iterator[Source]] | None = None
    write_note: Callable[[Cas, Path, str], None] | None = None
    write_corpus: Callable[[Results, Path], None] | None = None
