"""The files of an export, whether it is still a ZIP or has been unpacked. Nothing is extracted to disk."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from chronocas.engine.errors import ChronocasError

Files = dict[str, Callable[[], bytes]]

PROJECT_FILE = re.compile(r"(.*/)?exportedproject\d*\.json")
LARGEST_FILE = 256 * 2**20
_SMALL_FILE = 16 * 2**20
_HIGHEST_RATIO = 100  # XMI shrinks about tenfold.


@contextmanager
def zipped_files(source: Path | bytes, name: str) -> Iterator[Files]:
    try:
        archive = ZipFile(BytesIO(source) if isinstance(source, bytes) else source)
    except (BadZipFile, NotImplementedError, ValueError):
        raise _broken(name) from None
    with archive:
        yield {entry.filename.lstrip("/"): partial(_unzip, archive, entry, name) for entry in archive.infolist()}


def unpacked_files(folder: Path) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes for path in folder.rglob("*") if path.is_file()}


def _unzip(archive: ZipFile, entry: ZipInfo, name: str) -> bytes:
    if entry.file_size > min(LARGEST_FILE, max(_SMALL_FILE, _HIGHEST_RATIO * entry.compress_size)):
        raise ChronocasError("too-large", f"{name} holds a file of {entry.file_size:,} bytes, too large for a note.")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Python unpacks the other methods without a bound.
        raise _broken(name)
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise _broken(name) from None


def _broken(name: str) -> ChronocasError:
    return ChronocasError("broken-zip", f"{name} is damaged, encrypted or not a plain ZIP. Export it again.")
