"""Features that read which word heads which phrase. They find head-word events, and the links between them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from chronocas.annotators.learning.token_features import OUTSIDE, lemma, pos
from chronocas.annotators.links.candidates import by_sentence
from chronocas.annotators.syntax.trees import head_position, parsed_sentences, sentence_root
from chronocas.engine.column import Column
from chronocas.engine.document import Document, Pair, Span
from chronocas.engine.features import Feature, pair_feature, span_feature, token_feature
from chronocas.typesystem.names import EVENT, PHRASE, POS

_LEMMA, _POS = lemma(), pos()
_NEEDS = _POS.requires | {PHRASE, POS}
_LONGEST_CLIMB = 12
_FILLERS = frozenset({"the", "a", "an", "his", "her", "about", "approximately"})


@dataclass
class Heads:
    """For each token, the position of its governor or -1, and its largest phrase with that phrase's parent."""

    governors: list[int]
    roles: list[str]

    @classmethod
    def of(cls, document: Document) -> "Heads":
        return document.cached(Heads, _NEEDS, lambda: cls._read(document))

    @classmethod
    def _read(cls, document: Document) -> "Heads":
        heads = cls([-1] * len(document.layout.tokens), ["top"] * len(document.layout.tokens))
        for number in parsed_sentences(document):
            for phrase in sentence_root(document, number).phrases():
                for child in phrase.children:
                    if child.head != phrase.head:
                        label = child.label if child.children else "word"
                        heads.governors[child.head] = phrase.head
                        heads.roles[child.head] = f"{label}{'<' if child.head < phrase.head else '>'}{phrase.label}"
        return heads

    def climb(self, position: int) -> list[int]:
        """The position, its governor, and so on up."""
        line = [position]
        while (position := self.governors[position]) >= 0 and len(line) < _LONGEST_CLIMB:
            line.append(position)
        return line

    def route(self, pair: Pair) -> tuple[list[int], list[int]]:
        """The climbs from the source and from the target. They end on the same word, if they meet."""
        up, down = self.climb(head_position(pair.source)), self.climb(head_position(pair.target))
        meeting = next((position for position in up if position in down), None)
        return (up, down) if meeting is None else (up[: up.index(meeting) + 1], down[: down.index(meeting) + 1])


@token_feature(_NEEDS)
def role(document: Document) -> Column:
    """The largest phrase that it heads, and where that hangs: "NP<S" for a subject, "word<NP" for a modifier."""
    return Column.of(Heads.of(document).roles)


@token_feature(_NEEDS)
def governor(document: Document, feature: Feature) -> Column:
    """The value of the word that it depends on. For "pain" in "history of pain", that is "of", and then "history"."""
    column = document.column(feature)
    return Column([*column.values, OUTSIDE], np.append(column.codes, len(column.values))[Heads.of(document).governors])


@pair_feature(_NEEDS | _LEMMA.requires)
def head_path(pair: Pair) -> Iterator[str]:
    """The way through the tree from the source's head to the target's: its shape, its roles and the words on it."""
    heads, lemmas = Heads.of(pair.document), pair.document.column(_LEMMA).per_token
    up, down = heads.route(pair)
    if up[-1] != down[-1]:
        yield f"apart {min(len(up), 4)} {min(len(down), 4)}"
        return
    meeting, up, down = up[-1], up[:-1], down[:-1]
    passed = [lemmas[position] for position in [*up, meeting, *reversed(down)][1:-1]]
    yield f"shape {min(len(up), 4)} {min(len(down), 4)}"
    yield f"top {heads.roles[up[-1]] if up else ''} {heads.roles[down[-1]] if down else ''}"
    yield from (f"via {word}" for word in passed)
    if len(passed) < 4:
        yield f"words {' '.join(passed)}"
        yield " ".join([*(heads.roles[p] for p in up), "^", *(heads.roles[p] for p in reversed(down))])


@dataclass
class EventPlaces:
    """Each event's number in its sentence, and how many others there are after it and above it in the tree."""

    numbers: dict[Span, int]
    remaining: dict[Span, int]
    above: dict[Span, int]

    @classmethod
    def of(cls, document: Document) -> "EventPlaces":
        return document.cached(EventPlaces, _NEEDS | {EVENT}, lambda: cls._read(document))

    @classmethod
    def _read(cls, document: Document) -> "EventPlaces":
        places, heads = cls({}, {}, {}), Heads.of(document)
        for events in by_sentence(document.spans(EVENT)).values():
            positions = [head_position(event) for event in events]
            taken = set(positions)
            for number, (event, position) in enumerate(zip(events, positions, strict=True)):
                places.numbers[event], places.remaining[event] = number, len(events) - 1 - number
                places.above[event] = len(taken.intersection(heads.climb(position)[1:]))
        return places


@span_feature(_NEEDS | {EVENT})
def event_rank(span: Span) -> Iterable[str]:
    """Whether it is its sentence's first, second or a later event, and how many events govern it. Empty for a time."""
    places = EventPlaces.of(span.document)
    if span not in places.numbers:
        return ()
    return (f"{min(places.numbers[span], 2)} {min(places.above[span], 2)} {min(places.remaining[span], 1)}",)


@pair_feature(_NEEDS | {EVENT})
def events_between(pair: Pair) -> Iterable[str]:
    """How many events come between two events, up to five."""
    places = EventPlaces.of(pair.document)
    if pair.left not in places.numbers or pair.right not in places.numbers:
        return ()
    before_right = places.numbers[pair.right]
    apart = pair.right.sentence_number - pair.left.sentence_number
    count = places.remaining[pair.left] + before_right if apart else before_right - places.numbers[pair.left] - 1
    return (f"{apart} {min(count, 5)}",)


@pair_feature({EVENT})
def nearness(pair: Pair) -> Iterable[str]:
    """How many events come between the two, up to three."""
    document = pair.document
    starts = document.cached(nearness, {EVENT}, lambda: [event.start for event in document.spans(EVENT)])
    return (str(min(bisect_left(starts, pair.right.start) - bisect_left(starts, pair.left.stop), 3)),)


def _attachment_needs(counted: str) -> frozenset[str]:
    if counted not in ("events", "verbs"):
        raise ValueError('attachment counts "events" or "verbs".')
    return _NEEDS | {EVENT}


@pair_feature(_attachment_needs)
def attachment(pair: Pair, counted: str) -> Iterable[str]:
    """What governs both, and how many "events" or "verbs" stand between that word and each of them."""
    document = pair.document
    up, down = Heads.of(document).route(pair)
    if up[-1] != down[-1]:
        return ("apart",)
    events = document.cached(attachment, _NEEDS | {EVENT}, lambda: set(map(head_position, document.spans(EVENT))))
    tags = document.column(_POS).per_token
    top = "target" if len(down) == 1 else "source" if len(up) == 1 else f"{tags[up[-1]][:1]} {up[-1] in events}"
    above_source, above_target = (
        min(2, sum(tags[step].startswith("VB") if counted == "verbs" else step in events for step in line[1:-1]))
        for line in (up, down)
    )
    return (f"{above_source} {top} {above_target}",)


@span_feature(_LEMMA.requires)
def introducer(span: Span) -> Iterable[str]:
    """The lemma that leads up to it, past any article or hedge: "for" in "for about a week"."""
    before = span.document.column(_LEMMA).per_token[max(span.sentence.start, span.start - 3) : span.start]
    return (next((word for word in reversed(before) if word not in _FILLERS), OUTSIDE),)
