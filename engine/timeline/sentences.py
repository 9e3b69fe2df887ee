"""Rough sentences, found by punctuation, since a finished Note does not keep the pipeline's."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

# A line that goes on in lower case was only wrapped. A colon ends a heading, which often changes over the same text.
_BREAK = re.compile(r"[.!?;:\n](?:(?<=\n)(?![ \t]*[a-z])\s*|(?<!\n)(?<!\b[DM][rs]\.)(?<!\bvs\.)(?<!\.[a-z]\.)\s+)")


class Sentences:
    def __init__(self, text: str) -> None:
        self._cuts = [0, *(gap.end() for gap in _BREAK.finditer(text)), len(text)]

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return pairwise(self._cuts)

    def number(self, offset: int) -> int:
        return bisect_right(self._cuts, offset, hi=len(self._cuts) - 1) - 1

    def span(self, number: int) -> tuple[int, int]:
        return self._cuts[number], self._cuts[number + 1]

    def around(self, begin: int, end: int) -> tuple[int, int]:
        """The span of the sentences that hold this one."""
        return self._cuts[self.number(begin)], self._cuts[self.number(max(begin, end - 1)) + 1]
