"""Finding a document's text and annotations among its files, and writing them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import atomic, read_utf8
from chronocas.engine.formats.anafora.items import items_xml, read_items
from chronocas.engine.formats.anafora.notes import items_note, note_items
from chronocas.engine.formats.base import Format

_OPENING = re.compile(rb"<data>\s*<(?:info|schema|annotations)\b")
# A document may have a file for each schema, annotator and stage. The first of these that tells them apart decides.
_PREFERRED = (".Temporal", ".completed.", ".Temporal-Relation", ".gold.", "-Adjudication")


def document_name(path: Path) -> str:
    folder = path.absolute().parent.name
    return folder if f"{path.name}.".startswith(f"{folder}.") else path.name.partition(".")[0]


@lru_cache(16)
def _annotation_files(folder: Path, _changed: int) -> dict[str, Path]:
    """The one file that is read for each document. It is remembered, because a folder may hold a million texts."""
    files = sorted(filter(_is_anafora, folder.glob("*.xml")))
    files.sort(key=lambda file: [part in file.name for part in _PREFERRED])
    return {document_name(file): file for file in files}


def _is_anafora(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return bool(_OPENING.search(file.read(1000)))
    return False


def _belongs(path: Path) -> bool:
    """A document's texts are claimed too, so that they are not also read as notes of their own."""
    chosen = _annotation_files(path.parent, path.parent.stat().st_mtime_ns).get(document_name(path))
    return chosen == path if path.suffix == ".xml" else chosen is not None


@dataclass(frozen=True)
class AnaforaSource:
    path: Path

    @property
    def name(self) -> str:
        return document_name(self.path)

    def load(self, typesystem: TypeSystem) -> Cas:
        text, items = self._text(), read_items(self.path)
        try:
            return to_cas(items_note(self.name, text, items, self.path.name), typesystem)
        except ValueError as error:
            raise ChronocasError("bad-anafora", f"{self.path}: {error}.") from None

    def _text(self) -> str:
        plain = self.path.with_name(self.name)
        for path in (plain, plain.with_name(f"{self.name}.txt")):
            if path.is_file():
                return read_utf8(path, newline="")
        raise ChronocasError("bad-anafora", f"{self.path} needs its text. Put it in {plain}.")


def write_anafora(cas: Cas, out: Path, stem: str) -> None:
    note = to_note(cas)
    schema = "Temporal-Entity" if note.links is None else "Temporal-Relation"
    contents = {
        stem: cas.sofa_string.encode(),
        f"{stem}.{schema}.system.completed.xml": items_xml(note_items(note, stem)),
    }
    for name, content in contents.items():
        with atomic(out / "anafora" / stem / name) as scratch:
            scratch.write_bytes(content)


ANAFORA = Format(
    "anafora",
    "Anafora XML, as in THYME.",
    suffixes=(".xml", ".txt", ""),
    recognises=_belongs,
    read=lambda path, _: iter([AnaforaSource(path)] if path.suffix == ".xml" else []),
    write_note=write_anafora,
)
