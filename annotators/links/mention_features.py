"""Features of events and times taken together, which the i2b2 paper calls ETs."""

from collections.abc import Iterable
from itertools import accumulate

from chronocas.engine.document import Document, Pair, Span
from chronocas.engine.features import pair_feature, span_feature
from chronocas.typesystem.names import EVENT, TIMEX

_MENTIONS = frozenset({EVENT, TIMEX})


def mentions(document: Document) -> list[Span]:
    """Events and times, in text order."""
    return document.cached(
        mentions,
        _MENTIONS,
        lambda: sorted(document.spans(EVENT) + document.spans(TIMEX), key=lambda span: (span.start, span.stop)),
    )


def is_time(span: Span) -> bool:
    return hasattr(span.annotation, "timexType")


@span_feature()
def mention_class(span: Span) -> Iterable[str]:
    return ("TIMEX3" if is_time(span) else "EVENT",)


@span_feature({f"{EVENT}:eventType", f"{TIMEX}:timexType"})
def mention_type(span: Span) -> Iterable[str]:
    """An event's category, or a time's kind."""
    return (str(span.annotation.timexType if is_time(span) else span.annotation.eventType),)


@span_feature(_MENTIONS)
def rank_in_sentence(span: Span) -> Iterable[str]:
    """How many events and times come before it in its sentence, up to three."""
    return (str(min(3, _count(span.document, _MENTIONS, span.sentence.start, span.start))),)


@pair_feature(_MENTIONS)
def either_first(pair: Pair) -> Iterable[str]:
    """Whether either is the first event or time of its sentence."""
    counts = [_count(pair.document, _MENTIONS, span.sentence.start, span.start) for span in (pair.left, pair.right)]
    return (str(0 in counts),)


@pair_feature({EVENT})
def intervening_events(pair: Pair, most: int) -> Iterable[str]:
    """How many events lie between them, up to `most`."""
    return (str(min(most, _count(pair.document, frozenset({EVENT}), pair.left.stop, pair.right.start))),)


@pair_feature({TIMEX})
def intervening_times(pair: Pair, most: int) -> Iterable[str]:
    return (str(min(most, _count(pair.document, frozenset({TIMEX}), pair.left.stop, pair.right.start))),)


def _count(document: Document, types: frozenset[str], start: int, stop: int) -> int:
    """The number of spans of these types that start from one token up to another."""
    running = document.cached((_count, types), types, lambda: _running_counts(document, types))
    return max(0, running[stop] - running[start])


def _running_counts(document: Document, types: frozenset[str]) -> list[int]:
    starts = [0] * len(document.layout.tokens)
    for type_name in types:
        for span in document.spans(type_name):
            starts[span.start] += 1
    return list(accumulate(starts, initial=0))
