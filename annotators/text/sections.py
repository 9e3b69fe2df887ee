"""Sections, from a table of headers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path

from cassis import Cas

from chronocas.engine.document import Document
from chronocas.engine.rule_tables import read_rule_table
from chronocas.typesystem.access import BLANK, add
from chronocas.typesystem.names import SECTION

_WORDS = r"[A-Za-z][A-Za-z/&,' -]{0,60}"
# At the start of a line, a header ends with a colon or with the line. Within one, it needs the colon.
_HEADER = re.compile(
    rf"(?:^|(?<=\r))[{BLANK}#*=]{{0,12}}?(?P<first>{_WORDS}+)"
    r"(?:\([^()\n]{0,30}\) ?)?(?:(?P<colon>:)|[*= \t]{0,12}(?=[\r\n]))"
    rf"|[. \t][ \t](?P<inner>(?=[A-Z]){_WORDS}+):",
    re.MULTILINE,
)
_LAST_VISIBLE = re.compile(rf".*[^{BLANK}]", re.DOTALL)
# Under these, an unknown header such as "HEENT:" is a part of the section, and does not end it.
_WITH_PARTS = {"EXAM", "REVIEW_OF_SYSTEMS", "HOSPITAL_COURSE", "ASSESSMENT", "PLAN", "RESULTS", "FINDINGS"}
_SHORTEST_PART = 8  # Letters. "History" and "plan" say too little of a longer header.


class Sectionizer:
    """Find sections by their headers: "PMH:" and "Past Medical History" both open PAST_HISTORY."""

    requires: frozenset[str] = frozenset()
    provides = frozenset({SECTION})

    @dataclass(frozen=True)
    class Config:
        headers: Path

    def __init__(self, config: Config) -> None:
        rows = read_rule_table(config.headers, ("a label", "its headers"))
        self._labels = {_plain(header): label for _, (label, headers) in rows for header in headers.split("|")}

    def process(self, cas: Cas) -> None:
        text = Document.of(cas).text
        for (begin, label), (end, _) in pairwise([*self._headers(text), (len(text), "")]):
            if body := _LAST_VISIBLE.match(text, begin, end):
                add(cas, SECTION, begin, body.end(), label=label)

    def _headers(self, text: str) -> Iterator[tuple[int, str]]:
        current = None
        for match in _HEADER.finditer(text):
            group = "first" if match["first"] else "inner"
            header = match[group]
            label = self._labels.get(_plain(header)) if header[0].isupper() or match["colon"] else None
            if not label and match["colon"] and header.isupper():
                label = self._label_within(header) or (None if current in _WITH_PARTS else "OTHER")
            if label:
                current = label
                yield match.start(group), label

    def _label_within(self, header: str) -> str | None:
        """That of the longest known header inside this one, as in "BRIEF HOSPITAL COURSE SUMMARY"."""
        words = _plain(header).split()
        parts = (" ".join(words[start:stop]) for start, stop in combinations(range(len(words) + 1), 2))
        known = max(filter(self._labels.__contains__, parts), key=len, default="")
        return self._labels[known] if len(known) >= _SHORTEST_PART else None


def _plain(header: str) -> str:
    return " ".join(header.lower().replace("&", " and ").replace("-", " ").replace("/", " ").split())
