"""Finding the notes in files and folders."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Format, ReadOptions, Source
from chronocas.engine.registry import Registry


def read_inputs(paths: Iterable[Path], registry: Registry, options: ReadOptions | None = None) -> Iterator[Source]:
    options = options or ReadOptions()
    readers = [registry.format(options.format)] if options.format else list(registry.formats.values())
    readers.sort(key=lambda reader: reader.recognises is None)
    for path in paths:
        files = sorted(file for file in path.rglob("[!.]*") if file.is_file()) if path.is_dir() else [path]
        claimed = [(file, reader) for file in files if (reader := _reader_of(file, readers))]
        if not claimed:
            suffixes = ", ".join(sorted({suffix for reader in readers for suffix in reader.suffixes}))
            raise ChronocasError("no-notes", f"{path} holds no notes. These files are read: {suffixes}.")
        for file, reader in claimed:
            assert reader.read is not None
            yield from reader.read(file, options)


def _reader_of(file: Path, readers: list[Format]) -> Format | None:
    for reader in readers:
        if file.suffix.lower() in reader.suffixes and (reader.recognises is None or reader.recognises(file)):
            return reader
    return None
