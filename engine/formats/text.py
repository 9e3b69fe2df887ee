"""Plain text: a note per file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import to_cas
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Format, ReadOptions, Source
from chronocas.engine.formats.decoding import decode
from chronocas.engine.notes import Note
from chronocas.engine.pipeline import LONGEST_NOTE, check_length

_SUFFIXES = (".txt", ".text")
_MOST_BYTES = 4 * (LONGEST_NOTE + 1)


@dataclass(frozen=True)
class TextSource:
    name: str
    path: Path
    encoding: str | None = None

    def load(self, typesystem: TypeSystem) -> Cas:
        try:
            with self.path.open("rb") as file:
                content = file.read(_MOST_BYTES + 1)
        except OSError as error:
            raise ChronocasError("unreadable", f"{self.path} cannot be read: {error.strerror}.") from None
        if len(content) > _MOST_BYTES:
            raise ChronocasError("too-long", f"It is over the limit of {LONGEST_NOTE:,} characters. Split it.")
        text = decode(content, self.encoding)
        check_length(text)
        return to_cas(Note(self.name, text), typesystem)


def read_text(path: Path, options: ReadOptions) -> Iterator[Source]:
    """The id is the path within the input folder, so that smith/note.txt and jones/note.txt stay apart."""
    name = path.relative_to(options.folder or path.parent)
    yield TextSource(
        (name.with_suffix("") if name.suffix.lower() in _SUFFIXES else name).as_posix(), path, options.encoding
    )


TEXT = Format("text", "Plain text, a note per file.", suffixes=_SUFFIXES, read=read_text)
