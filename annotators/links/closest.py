"""The two rule baselines of Miller et al. (2013), which link by distance within a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from cassis import Cas

from chronocas.annotators.links.candidates import times_and_events
from chronocas.engine.document import Document, Pair, Span
from chronocas.typesystem.access import add_link
from chronocas.typesystem.names import EVENT, LINK, SENTENCE, TIMEX, TOKEN


def closest(pairs: Sequence[Pair], for_each: str) -> list[bool]:
    """Whether each pair is the closest one that its "time", or its "event", is in. Of equals, the first wins."""
    best: dict[Span, Pair] = {}
    for pair in sorted(pairs, key=lambda pair: (pair.right.start - pair.left.stop, pair.left.start)):
        best.setdefault(pair.source if for_each == "time" else pair.target, pair)
    chosen = set(best.values())
    return [pair in chosen for pair in pairs]


class ClosestLinker:
    """Let each time contain its closest event (CLOSEST-P), or put each event in its closest time (CLOSEST-R)."""

    requires = frozenset({TOKEN, SENTENCE, EVENT, TIMEX})
    provides = frozenset({LINK})

    @dataclass(frozen=True)
    class Config:
        for_each: str = "time"  # Or "event".

        def __post_init__(self) -> None:
            if self.for_each not in ("time", "event"):
                raise ValueError('for_each must be "time" or "event".')

    def __init__(self, config: Config) -> None:
        self._for_each = config.for_each

    def process(self, cas: Cas) -> None:
        pairs = list(times_and_events(Document.of(cas)))
        for pair, is_closest in zip(pairs, closest(pairs, self._for_each), strict=True):
            if is_closest:
                add_link(cas, pair.source.annotation, "CONTAINS", pair.target.annotation)
