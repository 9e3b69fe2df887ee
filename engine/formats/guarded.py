"""A plugin's format, whose exceptions become errors that name it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from chronocas.engine.errors import ChronocasError
from chronocas.engine.faults import type_and_place
from chronocas.engine.formats.base import Format, ReadOptions, Source

_CALLS = ("recognises", "write_note", "write_corpus", "check")


def guarded(offered: Format, plugin: str) -> Format:
    @contextmanager
    def named() -> Iterator[None]:
        try:
            yield
        except (ChronocasError, OSError):  # A full disk is not the plugin's fault.
            raise
        except Exception as error:
            problem = f'The format "{offered.name}" of the plugin "{plugin}" raised {type_and_place(error)}.'
            raise ChronocasError("format-failed", problem) from error

    def read(path: Path, options: ReadOptions) -> Iterator[Source]:
        assert offered.read is not None
        with named():
            yield from offered.read(path, options)

    calls: dict[str, Any] = {name: named()(call) for name in _CALLS if (call := getattr(offered, name))}
    return replace(offered, read=read if offered.read else None, **calls)
