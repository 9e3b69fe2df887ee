"""From an id to a file name that is safe on every file system."""

import re
from urllib.parse import quote

_LONGEST = 120
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d|typesystem|index)(\.|$)")
MARK = "~"  # Never in a plain stem, so that one with a number after it cannot be another note's.


def plain_stem(note_id: str) -> str:
    """An ordinary id is its own stem. Others are percent-encoded and cut, so two ids can have the same one."""
    stem = quote(note_id, safe=" ,()+=@", errors="surrogatepass").replace(MARK, "%7E")[:_LONGEST]
    stem = re.sub(r"^[ .-]|[ .]$", lambda edge: f"%{ord(edge[0]):02X}", stem)
    return f"_{stem}" if not stem or _RESERVED.match(stem) else stem
