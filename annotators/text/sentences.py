"""Sentences, for notes with headers, lists and hard wraps."""

import re
from bisect import bisect_left
from itertools import pairwise

from cassis import Cas

from chronocas.annotators.text.tokens import TITLES
from chronocas.engine.document import Document, Layout
from chronocas.typesystem.access import add
from chronocas.typesystem.names import EVENT, SECTION, SENTENCE, TIMEX, TOKEN

LONGEST_SENTENCE = 200  # Tokens. Run-on text is cut here, which keeps later annotators linear.
_NARROWEST_WRAP, _WIDEST_WRAP = 45, 135

_STOP = re.compile(r"""[.!?]["”’')\]]?(?=\s|[A-Z][a-z])""")
_LINE = re.compile(r"[^\r\n\x85\u2028\u2029]+")
_LABEL = r"[A-Z][\w/&'()-]*(?: [\w/&'()-]+){0,4} ?:(?!\d)"
_LABEL_AFTER_GAP = re.compile(rf"(?:\t| {{3}})(?={_LABEL})")
_NEW_ITEM = re.compile(rf"[-*•·●▪◦–#>]|\(?(?:\d\d?|[a-z])[.)]\s|{_LABEL}|\d\d?/\d\d?(?:/\d+)? ?[:–-]\s")
_BARE_ANSWER = re.compile(r"(?:none|no|denie[sd]|negative|absent)\.?\s*", re.IGNORECASE)  # It belongs to the label.
_LIST_NUMBER = re.compile(r"(?:[\r\n]|[.:] |^)[ \t]*#?\d\d?\.\Z")
_TITLE = re.compile(TITLES, re.IGNORECASE)
_SPECIES = re.compile(r"coli|diff|difficile|pylori|aureus|fib", re.IGNORECASE)
_UNFINISHED = re.compile(
    r"(?:[,(/&]|\w-|\b(?:a|an|the|of|and|or|nor|to|in|on|at|for|with|without|by|from|was|were|is|are|has|had|his|her"
    r"|any|denies|since|that|january|february|march|april|june|july|august|september|october|november|december))\Z",
    re.IGNORECASE,
)
_PROSE = re.compile(r"\b(?:an?|and|the|was|were|is|are|has|had|he|she|denies|no|of|will|patient)\b", re.IGNORECASE)


class SentenceSplitter:
    """Find sentences. A header line or a list item is one, and a line that was only wrapped does not end one."""

    requires = frozenset({TOKEN})
    provides = frozenset({SENTENCE})

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        text, layout = document.text, document.layout
        breaks = [*_line_breaks(text), *(gap.end() for gap in _LABEL_AFTER_GAP.finditer(text))]
        breaks += [section.begin for section in cas.select(SECTION)]
        starts = {bisect_left(layout.begins, offset) for offset in breaks} | _after_stops(text, layout)
        for mention in (*cas.select(EVENT), *cas.select(TIMEX)):
            starts.difference_update(layout.positions(mention.begin, mention.end)[1:])
        for start, stop in pairwise(sorted({0, *starts, len(layout.tokens)})):
            for first in range(start, stop, LONGEST_SENTENCE):
                add(cas, SENTENCE, *layout.offsets(range(first, min(first + LONGEST_SENTENCE, stop))))


def _after_stops(text: str, layout: Layout) -> set[int]:
    """The positions of the tokens that follow a sentence's last mark."""
    starts = set()
    for stop in _STOP.finditer(text):
        position = bisect_left(layout.ends, stop.start() + 1)
        following = bisect_left(layout.begins, stop.end())
        if following == len(layout.tokens) or position >= following:
            continue
        word, next_word = layout.words[position], layout.words[following]
        if word.strip(".!?"):  # An abbreviation, with its own full stop.
            ends = next_word.istitle() and not _TITLE.fullmatch(word[:-1])
        elif position and len(letter := layout.words[position - 1]) == 1 and letter.isalpha():  # "E. coli"
            ends = next_word[0].isupper() and not _SPECIES.fullmatch(next_word)
        else:
            ends = not _LIST_NUMBER.search(text, max(0, stop.start() - 12), stop.start() + 1)
        if ends:
            starts.add(following)
    return starts


def _line_breaks(text: str) -> list[int]:
    """The offsets at which a new line starts a new sentence."""
    lines = [line for line in _LINE.finditer(text) if not line[0].isspace()]
    width = max((len(line[0].rstrip()) for line in lines), default=0)
    return [
        following.start()
        for line, following in pairwise(lines)
        if text[line.end() : following.start()] not in ("\n", "\r\n", "\r")
        or not _is_wrapped(line[0].rstrip(), following[0].lstrip(), width)
    ]


def _is_wrapped(line: str, following: str, width: int) -> bool:
    if _UNFINISHED.search(line[-12:]):
        return not _NEW_ITEM.match(following) or following[0].isdigit()
    if line.endswith(":"):
        return bool(_BARE_ANSWER.fullmatch(following))
    if _NEW_ITEM.match(following):
        return False
    if following[0].islower() and _PROSE.search(line):
        return True
    # The line is full when the next word would not have fitted on it.
    is_full = len(line) + len(following.split(maxsplit=1)[0]) >= 0.88 * width
    return is_full and _NARROWEST_WRAP <= width <= _WIDEST_WRAP and (not following[0].isupper() or _is_prose(line))


def _is_prose(line: str) -> bool:
    return bool(_PROSE.search(line)) and "   " not in line.strip()
