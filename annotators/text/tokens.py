"""Tokens, for notes as they are typed."""

import re
from collections.abc import Iterator

from cassis import Cas

from chronocas.typesystem.access import BLANK, add_many
from chronocas.typesystem.names import TOKEN

# These keep their full stop, and never end a sentence.
TITLES = r"drs?|mrs|(?-i:Mr|Ms|St)|prof|vs|approx|fig|cf|q|e\.g|i\.e"
# These keep it only before a number, because each can also end a sentence or is also a word.
_BEFORE_NUMBER = r"jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
_SHORTHAND = r"s/p|h/o|r/o|c/o|c/w|w/o|w/u|f/u|d/c|d/t|y/o|b/l|a/w|a/p|p/w|n/a|and/or|x-rays?"
_UNITS = r"mg|mcg|g|kg|lbs?|ml|cc|l|cm|mm|mmhg|meq|units?|am|pm|[ap]\.m|h|hrs?|mins?|d|days?|wks?|weeks?|mos?|yrs?|yo"
_LETTER = r"[^\W_]|[\u0300-\u036f]"

_TOKEN = re.compile(
    rf"""
      [a-z]{{7,}}+(?=[ ,;:.)])                      # most long words, without trying the rest
    | (?:{TITLES})\.(?![a-z]\.)
    | (?:{_BEFORE_NUMBER}|(?-i:No))\.(?=\s?\d)
    | [a-z](?:\.[a-z]\b){{1,5}}\.?                  # q.i.d.
    | (?:{_SHORTHAND})\b | w/
    | x(?=\d)                                       # x3d
    | \d{{1,4}}-\d\d?-\d{{1,4}}\b                   # 2021-03-08
    | (?:\d++|(?<![\w.])\.\d++)(?:[.:/]\d++|,\d{{3}}\b)*+(?=(?:{_UNITS})\b|x\d|[\W_]|$)
    | [a-z]+(?=n['’]t\b) | n['’]t\b
    | (?<=\w)['’](?:s|d|m|ll|re|ve)\b
    | (?:{_LETTER})++
    | (?P<mark>[^{BLANK}])(?P=mark)*+               # a mark, or a rule made of one
    """,
    re.IGNORECASE | re.VERBOSE,
)


def token_offsets(text: str) -> Iterator[tuple[int, int]]:
    return map(re.Match.span, _TOKEN.finditer(text))


class Tokenizer:
    """Split text into tokens. "q.i.d.", "s/p" and "3/8/2021" stay whole; "40mg" and "left-sided" are split."""

    requires: frozenset[str] = frozenset()
    provides = frozenset({TOKEN})

    def process(self, cas: Cas) -> None:
        token = cas.typesystem.get_type(TOKEN)
        add_many(cas, [token(begin=begin, end=end) for begin, end in token_offsets(cas.sofa_string)])
