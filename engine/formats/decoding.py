"""From bytes to text. A byte-order mark decides the encoding; without one it is UTF-8, or else Windows-1252."""

import re
from collections.abc import Iterator
from pathlib import Path

from chronocas.engine.errors import ChronocasError

_BLOCK = 1 << 18
# PDF, ZIP (Word and Excel), older Office, gzip, RTF, and UTF-16 that has no mark.
_NOT_TEXT = re.compile(rb"%PDF-|PK\x03\x04|\xd0\xcf\x11\xe0|\x1f\x8b|\{\\rtf|(?:[^\0]\0){8}|(?:\0[^\0]){8}")
_UNDECODED = re.compile("[\udc80-\udcff]")


def decode(content: bytes, encoding: str | None = None) -> str:
    """Line ends are left as they are, so that offsets hold."""
    if not encoding:
        _require_text(content, "It")
    try:
        return content.decode(encoding or _encoding_of(content)).removeprefix("\ufeff")
    except UnicodeError:
        raise wrong_encoding("It") from None


def read_lines(path: Path, encoding: str | None = None, newline: str = "") -> Iterator[str]:
    """Bytes that do not decode are kept, for `has_undecoded` to find, so that they cost only their own row."""
    try:
        with path.open(encoding=encoding or _file_encoding(path), errors="surrogateescape", newline=newline) as file:
            for line in file:
                # Files that were joined end to end have a mark at each seam.
                yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise wrong_encoding(str(path)) from None


def has_undecoded(text: str) -> bool:
    return not text.isascii() and _UNDECODED.search(text) is not None


def wrong_encoding(subject: str) -> ChronocasError:
    return ChronocasError("bad-encoding", f"{subject} has bytes that do not decode. Repair it, or give --encoding.")


def _require_text(start: bytes, subject: str) -> None:
    if _NOT_TEXT.match(start):
        remedy = "Save it as UTF-8 text (as CSV, if it is a workbook), or give --encoding."
        raise ChronocasError("not-text", f"{subject} is not plain text. {remedy}")


def _file_encoding(path: Path) -> str:
    """A table is too large to hold, so the first block that is not ASCII speaks for it."""
    with path.open("rb") as file:
        _require_text(file.peek(), str(path))
        blocks = iter(lambda: file.read(_BLOCK) + file.readline(), b"")
        block = next((block for block in blocks if not block.isascii()), b"")
    return _encoding_of(block + bytes(-len(block) % 4))  # Cutting at a line feed can halve a UTF-16 unit.


def _encoding_of(content: bytes) -> str:
    if content.isascii():
        return "utf-8"
    from bs4.dammit import UnicodeDammit

    found = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    return found.tried_encodings[0][0] if found.contains_replacement_characters else found.original_encoding or "utf-8"
