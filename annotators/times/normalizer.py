"""The annotator that gives times their values."""

from dataclasses import dataclass

from cassis import Cas

from chronocas.annotators.times.resolver import Resolution
from chronocas.engine.document import Document
from chronocas.typesystem.names import TIMEX


class TimeNormalizer:
    """Give each time its value: in a note of 2021-03-16, "three days ago" is 2021-03-13. With no anchor, none."""

    requires = frozenset({TIMEX})
    provides = frozenset({f"{TIMEX}:value"})

    @dataclass(frozen=True)
    class Config:
        day_first: bool = False  # How to read 3/4/2021 when the note's own dates do not show.

    def __init__(self, config: Config) -> None:
        self._day_first = config.day_first

    def process(self, cas: Cas) -> None:
        resolution = Resolution.of(Document.of(cas), self._day_first)
        for mention in resolution.mentions:
            mention.annotation.value = mention.annotation.value or resolution.value(mention)
