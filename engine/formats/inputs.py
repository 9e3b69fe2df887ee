"""Finding the notes in files and folders."""

import logging
import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Format, ReadOptions, Source, Unreadable
from chronocas.engine.formats.side_tables import Completed, with_metadata
from chronocas.engine.formats.text import TEXT
from chronocas.engine.registry import Registry

log = logging.getLogger(__name__)

JOURNAL = "chronocas.journal"  # The file that marks a run's folder.
_WHOLE_RESULTS = ("xmi", "annotations.jsonl")


def read_inputs(
    paths: Iterable[Path], registry: Registry, options: ReadOptions | None = None, ignore: Iterable[Path] = ()
) -> Iterator[Source]:
    """The notes in order, without loading them. The files and folders to `ignore` are left out of folders."""
    options = options or ReadOptions()
    paths = [_results_in(path) for path in paths]
    finder = _Finder(registry, options, [*ignore, *filter(None, [options.metadata])])
    sources = (source for path in paths for source in finder.read(path, alone=len(paths) == 1))
    completed = with_metadata(sources, options.metadata, options) if options.metadata else sources
    return (Completed(source, {"note_date": options.date}) for source in completed) if options.date else completed


def _results_in(path: Path) -> Path:
    """A run's folder holds the same notes in several formats, of which one is enough."""
    if not (path / JOURNAL).exists():
        return path
    for name in _WHOLE_RESULTS:
        if (path / name).exists():
            return path / name
    raise ChronocasError("no-notes", f"{path} is a run with neither xmi nor jsonl. Repeat its command with --to jsonl.")


class _Finder:
    def __init__(self, registry: Registry, options: ReadOptions, ignore: Collection[Path]) -> None:
        self._options = options
        self._ignore = ignore
        formats = [registry.format(options.format)] if options.format else registry.formats.values()
        self._readers = sorted((each for each in formats if each.read), key=lambda each: each.recognises is None)
        if not self._readers:
            raise ChronocasError("unknown-format", f'"{options.format}" can be written, but not read.')
        self._suffixes = sorted({suffix for reader in self._readers for suffix in reader.suffixes if suffix})

    def read(self, path: Path, alone: bool) -> Iterator[Source]:
        if path.is_dir():
            return self._read_folder(path)
        reader = self._readers[0] if self._options.format else self._reader_of(path)
        if reader is None and path.suffix.lower() in (*self._suffixes, ".json"):
            error = ChronocasError("unknown-format", f"{path} is in no format that is known. Name one with --from.")
            if alone:
                raise error
            return iter([Unreadable(str(path), error)])
        return _read_file(path, reader or TEXT, self._options, alone)

    def _read_folder(self, folder: Path) -> Iterator[Source]:
        options = replace(self._options, folder=folder)
        # A format that was named takes every file, unless some have its suffix.
        named = self._readers[0] if options.format and not any(map(self._reader_of, self._walk(folder))) else None
        unclaimed: Counter[str] = Counter()
        claimed = 0
        for file in self._walk(folder):
            if file.is_dir():
                problem = f"The folder {file} cannot be listed. Check its permissions."
                yield Unreadable(str(file), ChronocasError("unreadable", problem))
            elif reader := named or self._reader_of(file):
                claimed += 1
                yield from _read_file(file, reader, options, alone=False)
            elif file.name != "TypeSystem.xml":
                unclaimed[file.suffix.lower() or "no suffix"] += 1
        if not claimed:
            known = ", ".join(self._suffixes)
            raise ChronocasError("no-notes", f"{folder} holds no notes. These are read: {known}. Or give --from text.")
        if unclaimed:
            kinds = ", ".join(f"{count} with {suffix}" for suffix, count in unclaimed.most_common(5))
            log.warning("%s: left out %d files in no known format (%s).", folder, unclaimed.total(), kinds)

    def _walk(self, folder: Path, above: tuple[object, ...] = ()) -> Iterator[Path]:
        """Files in order of name, and any folder that cannot be listed. Links are followed, but never in a circle."""
        ignored = {_identity(path) for path in self._ignore} - {None}
        above = (*above, _identity(folder))
        try:
            names = sorted(os.listdir(folder))  # noqa: PTH208  Names take a fraction of the memory of paths.
        except OSError:
            yield folder
            return
        for path in (folder / name for name in names if not name.startswith(".")):
            if (identity := _identity(path)) in ignored or identity in above:
                continue
            if not path.is_dir():
                if not path.name.endswith(self._options.not_notes):
                    yield path
            elif os.path.exists(path / JOURNAL):  # noqa: PTH110  Path.exists raises in a folder that is locked.
                log.warning("Left out %s, which holds the results of a run.", path)
            else:
                yield from self._walk(path, above)

    def _reader_of(self, file: Path) -> Format | None:
        suffix = file.suffix.lower()
        for reader in self._readers:
            try:
                if suffix in reader.suffixes and (reader.recognises is None or reader.recognises(file)):
                    return reader
            except (ChronocasError, OSError):
                return reader  # Reading it will say what is wrong.
        return None


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _read_file(file: Path, reader: Format, options: ReadOptions, alone: bool) -> Iterator[Source]:
    """A file that cannot be read fails as a note does, unless it is the whole input and gave nothing."""
    assert reader.read is not None
    try:
        for source in reader.read(file, options):
            alone = False
            yield source
    except Exception as error:
        if isinstance(error, ChronocasError):
            problem = error
        else:
            # An exception's message can quote the note.
            reason = error.strerror if isinstance(error, OSError) else type(error).__name__
            problem = ChronocasError("unreadable", f"{file} cannot be read as {reader.name}: {reason}.")
        if alone:
            raise problem from None
        yield Unreadable(str(file), problem)
