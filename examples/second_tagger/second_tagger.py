"""A plugin that runs another time tagger, parsedatetime, so that our CRF can learn when to trust it.

The feature spans('example.type.OtherTime', 'kind') does the feeding. Any tagger that gives offsets fits here.
"""

from collections.abc import Iterator
from datetime import datetime

import parsedatetime

from chronocas.plugin import SENTENCE, Cas, add, select

OTHER_TIME = "example.type.OtherTime"

_ANY_DAY = datetime(2000, 1, 1)  # Only the spans are used. The default, today, could change them.
_LONGEST_SENTENCE = 1000  # Characters. The tagger's time grows with the square of the length.
_ENGLISH = parsedatetime.Constants("en_US", usePyICU=False)


class SecondTagger:
    """Mark the dates and clock times that parsedatetime finds."""

    requires = frozenset({SENTENCE})
    provides = frozenset({OTHER_TIME, f"{OTHER_TIME}:kind"})

    def process(self, cas: Cas) -> None:
        # A Calendar keeps state while it parses, and several threads may be here at once.
        calendar = parsedatetime.Calendar(_ENGLISH, parsedatetime.VERSION_CONTEXT_STYLE)
        for sentence in select(cas, SENTENCE):
            for begin, end, kind in _times(calendar, sentence.get_covered_text()[:_LONGEST_SENTENCE]):
                add(cas, OTHER_TIME, sentence.begin + begin, sentence.begin + end, kind=kind)


def _times(calendar: parsedatetime.Calendar, text: str) -> Iterator[tuple[int, int, str]]:
    # It lowers the text, which outside ASCII can move the offsets.
    plain = text.encode("ascii", "replace").decode()
    for _, context, begin, end, _ in calendar.nlp(plain, _ANY_DAY) or ():
        phrase = plain[begin:end]
        begin += len(phrase) - len(phrase.lstrip())
        yield begin, begin + len(phrase.strip()), "TIME" if context.hasTime else "DATE"
