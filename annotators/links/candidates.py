"""Which pairs of mentions are put to a link classifier. Training and annotating use the same ones."""

from collections import defaultdict
from collections.abc import Iterator, Set

from chronocas.annotators.learning.token_features import section
from chronocas.annotators.learning.word_features import lower
from chronocas.engine.document import Document, Pair, Span
from chronocas.typesystem.names import EVENT, LINK, TIMEX

# These keep the number of pairs linear in text that has thousands of dates and no full stop.
MOST_TIMES = 6
MOST_EVENTS_BACK = 4
_SECTION, _LOWER = section(), lower()


def by_sentence(spans: list[Span]) -> dict[int, list[Span]]:
    grouped = defaultdict(list)
    for span in spans:
        grouped[span.sentence_number].append(span)
    return dict(grouped)


def is_point(time: Span) -> bool:
    return time.annotation.timexType in ("DATE", "TIME")


def times_and_events(document: Document) -> Iterator[Pair]:
    """Each event, as the target, with each time in its sentence."""
    times = by_sentence(document.spans(TIMEX))
    for event in document.spans(EVENT):
        nearby = times.get(event.sentence_number, [])
        if len(nearby) > MOST_TIMES:
            nearby = sorted(nearby, key=lambda time: abs(time.start - event.start))[:MOST_TIMES]
        for time in nearby:
            yield Pair(time, event)


def leading_dates(document: Document, reach: int) -> Iterator[Pair]:
    """Each event that its own sentence does not place, with the first and last dates of the latest dated sentence.

    That sentence is at most `reach` sentences back, in the same section.
    """
    sections = document.column(_SECTION).per_token
    dates = by_sentence([time for time in document.spans(TIMEX) if is_point(time)])
    placed = _placed_in_own_sentence(document)
    for number, events in by_sentence(document.spans(EVENT)).items():
        earlier = next((dates[n] for n in range(number - 1, number - reach - 1, -1) if n in dates), None)
        if earlier and sections[earlier[0].start] == sections[events[0].start]:
            leading = dict.fromkeys((earlier[0], earlier[-1]))
            yield from (Pair(time, event) for event in events if id(event.annotation) not in placed for time in leading)


def _placed_in_own_sentence(document: Document) -> set[int]:
    times = {id(time.annotation): time.sentence_number for time in document.spans(TIMEX)}
    events = {id(event.annotation): event.sentence_number for event in document.spans(EVENT)}
    placed = set()
    for link in document.cas.select(LINK):
        if link.relType in ("CONTAINS", "BEGINS-ON"):
            time, event = (
                (link.Governor, link.Dependent) if link.relType == "CONTAINS" else (link.Dependent, link.Governor)
            )
            if times.get(id(time), -1) == events.get(id(event)):
                placed.add(id(event))
    return placed


def nearby_events(document: Document, connectives: Set[str] = frozenset()) -> Iterator[Pair]:
    """Each event, as the target, with the few before it in its sentence.

    With `connectives`, one of those words must stand between the two, or open the sentence.
    """
    words = document.column(_LOWER).per_token
    for events in by_sentence(document.spans(EVENT)).values():
        sentence = events[0].sentence
        if connectives and connectives.isdisjoint(words[sentence.start : sentence.stop]):
            continue
        everywhere = not connectives or words[sentence.start] in connectives
        for number, event in enumerate(events):
            for earlier in events[max(0, number - MOST_EVENTS_BACK) : number]:
                if everywhere or not connectives.isdisjoint(words[earlier.stop : event.start]):
                    yield Pair(earlier, event)
