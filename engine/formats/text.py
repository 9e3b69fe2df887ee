"""Plain text: a note per file."""

from chronocas.engine.formats.base import Format, NoteSource
from chronocas.engine.notes import Note

TEXT = Format(
    "text",
    "Plain text, a note per file.",
    suffixes=(".txt",),
    read=lambda path, _: iter([NoteSource(Note(path.stem, path.read_bytes().decode("utf-8-sig")))]),
)
