"""What a format is: a way to read notes, to write results, or both."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn, Protocol, TypeVar, runtime_checkable

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import to_cas
from chronocas.engine.errors import ChronocasError
from chronocas.engine.notes import Note

T = TypeVar("T")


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
class FileSource:
    """A file that holds one note. It is read on loading, so that a broken one fails alone."""

    path: Path
    read: Callable[[Path], Note]

    @property
    def name(self) -> str:
        return self.path.stem

    def load(self, typesystem: TypeSystem) -> Cas:
        return to_cas(self.read(self.path), typesystem)


@dataclass(frozen=True)
class Unreadable:
    """Stands in for a note that a reader could not make out, so that it fails alone and is counted."""

    name: str
    error: ChronocasError

    def load(self, typesystem: TypeSystem) -> NoReturn:
        raise self.error


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # The format's name, for files whose suffix does not tell.
    columns: Mapping[str, str] = field(default_factory=dict)  # Our column names, and the table's.
    day_first: bool | None = None  # How to read 3/4/2021, when a table's other dates do not show it.
    encoding: str | None = None
    metadata: Path | None = None  # A table of the fields that notes lack, by note_id.
    date: str | None = None  # The note_date of notes that still have none.
    not_notes: tuple[str, ...] = ()  # The suffixes of files in a folder that serve another purpose.
    folder: Path | None = None  # The input folder in which the file was found.


class Results(Protocol):
    """A finished corpus, which can be read any number of times without being held in memory."""

    def __iter__(self) -> Iterator[Note]:
        """In the order of the input."""

    def by_patient(self) -> Iterator[list[Note]]:
        """Each patient's notes, by date. A note with no person_id is a patient of its own."""


@runtime_checkable
class RunResults(Results, Protocol):
    """What the runner gives to `write_corpus`."""

    @property
    def started(self) -> str:
        """When the run first started, as YYYY-MM-DDTHH:MM:SS."""

    @property
    def system(self) -> str:
        """The release and the pipeline."""

    @property
    def concept_ids(self) -> Mapping[str, int]:
        """The user's OMOP concept id for each CUI."""

    def lines(self) -> Iterator[bytes]:
        """Each note's JSON record as it is stored, in the order of the input."""

    def map_patients(self, work: Callable[[list[Note]], T]) -> Iterator[T]:
        """As `map(work, by_patient())`, but on the run's workers. So `work` and its answers must pickle."""


@dataclass(frozen=True)
class Format:
    """A format claims the files with its `suffixes` that it `recognises`. One with such a test is asked first.

    `write_note` runs in a worker, and gets the CAS, the output folder, and a file stem that is safe and unique.
    It writes in the subfolder of the format's name, from which the runner clears the files of notes that are gone.
    `write_corpus` runs once, at the end. Both must write atomically.
    """

    name: str
    description: str
    suffixes: tuple[str, ...] = ()
    recognises: Callable[[Path], bool] | None = None
    read: Callable[[Path, ReadOptions], Iterator[Source]] | None = None
    write_note: Callable[[Cas, Path, str], None] | None = None
    write_corpus: Callable[[Results, Path], None] | None = None
    check: Callable[[], None] | None = None  # Raises before a run begins, if it could not be written at the end.
