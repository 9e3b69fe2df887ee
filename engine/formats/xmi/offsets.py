"""Python counts code points and XMI counts UTF-16 units. They differ after a character such as an emoji."""

import re
from bisect import bisect_left

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    def __init__(self, text: str) -> None:
        self._wide = [] if text.isascii() else [match.start() for match in _TWO_UNITS.finditer(text)]
        self._wide_in_units = [offset + earlier for earlier, offset in enumerate(self._wide)]
        self.differ = bool(self._wide)
        self.length_in_units = len(text) + len(self._wide)

    def to_units(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def from_units(self, offset: int) -> int:
        """Raises ValueError for an offset in the middle of a character."""
        earlier = bisect_left(self._wide_in_units, offset)
        if earlier and self._wide_in_units[earlier - 1] == offset - 1:
            raise ValueError
        return offset - earlier
