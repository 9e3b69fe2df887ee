"""Reading files that must be UTF-8, and writing files so that a reader never sees half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chronocas.engine.errors import ChronocasError


def read_utf8(path: Path, newline: str | None = None) -> str:
    """With `newline=""`, line ends are left as they are, so that offsets hold."""
    try:
        with path.open(encoding="utf-8-sig", newline=newline) as file:
            return file.read()
    except UnicodeDecodeError:
        raise ChronocasError("bad-encoding", f"{path} is not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise ChronocasError("unreadable", f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A scratch path to write to. It takes the place of `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
