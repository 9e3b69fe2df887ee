"""The `inception` and `inception-split` formats."""

from collections.abc import Iterator
from pathlib import Path

from chronocas.engine.formats.base import Format, ReadOptions, Source
from chronocas.engine.formats.inception.archive import PROJECT_FILE, zipped_files
from chronocas.engine.formats.inception.export import read_export
from chronocas.engine.formats.inception.project import write_project
from chronocas.engine.formats.xmi.reading import XmiSource


def _is_export(path: Path) -> bool:
    if PROJECT_FILE.fullmatch(path.name) or _unpacked_export(path):
        return True
    if path.suffix.lower() != ".zip":
        return False
    with zipped_files(path, str(path)) as files:
        return any(map(PROJECT_FILE.fullmatch, files))


def _unpacked_export(path: Path) -> Path | None:
    """The folder of the export to which a document's file belongs."""
    for folder in path.absolute().parents[:2]:
        if folder.name in ("source", "annotation", "curation") and any(folder.parent.glob("exportedproject*.json")):
            return folder.parent
    return None


def _read(path: Path, options: ReadOptions) -> Iterator[Source]:
    """An unpacked export is read once, through its project file, so that its uncorrected sources never pass as gold."""
    if PROJECT_FILE.fullmatch(path.name):
        return read_export(path.parent)
    export = _unpacked_export(path)
    if export and options.folder and export.is_relative_to(options.folder.absolute()):
        return iter([])
    return iter([XmiSource(path)]) if path.suffix.lower() == ".xmi" else read_export(path)


INCEPTION = Format(
    "inception",
    "An INCEpTION project to import, or its export.",
    suffixes=(".zip", ".json", ".xmi"),
    recognises=_is_export,
    read=_read,
    write_corpus=lambda results, out: write_project(results, out / "inception.zip"),
)
INCEPTION_SPLIT = Format(
    "inception-split",
    "An INCEpTION project with events and times as two layers.",
    write_corpus=lambda results, out: write_project(results, out / "inception-split.zip", merged=False),
)
