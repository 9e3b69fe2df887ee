"""Passing a time down from an anchor event to its sub-events."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cassis import Cas

from chronocas.annotators.links.consistency import Proposal, add_consistent_links
from chronocas.engine.notes import certainty
from chronocas.typesystem.access import Annotation
from chronocas.typesystem.names import EVENT, LINK, TIMEX


class ContainerClosure:
    """A time that contains an operation also contains the steps that the operation contains."""

    requires = frozenset({EVENT, TIMEX, LINK})
    provides = frozenset({LINK})

    @dataclass(frozen=True)
    class Config:
        threshold: float = 0.5  # The least product of the confidences along the way.

    def __init__(self, config: Config) -> None:
        self._threshold = config.threshold

    def process(self, cas: Cas) -> None:
        times = {id(time) for time in cas.select(TIMEX)}
        anchors: list[Annotation] = []
        parts: dict[int, list[Annotation]] = defaultdict(list)
        placed = set(times)
        for link in cas.select(LINK):
            if id(link.Governor) in times or id(link.Dependent) in times:
                placed |= {id(link.Governor), id(link.Dependent)}
            if link.relType == "CONTAINS" and id(link.Dependent) not in times:
                (anchors if id(link.Governor) in times else parts[id(link.Governor)]).append(link)
        anchors.sort(key=lambda anchor: certainty(anchor.confidence), reverse=True)
        add_consistent_links(cas, [found for anchor in anchors for found in self._descend(anchor, parts, placed)])

    def _descend(
        self, anchor: Annotation, parts: Mapping[int, list[Annotation]], placed: set[int]
    ) -> Iterator[Proposal]:
        """An event that is linked to a time already keeps that one, and so do its own parts."""
        waiting = [(anchor.Dependent, certainty(anchor.confidence))]
        while waiting:
            event, confidence = waiting.pop()
            for link in parts.get(id(event), ()):
                onward = confidence * certainty(link.confidence)
                if onward >= self._threshold and id(link.Dependent) not in placed:
                    placed.add(id(link.Dependent))
                    waiting.append((link.Dependent, onward))
                    yield anchor.Governor, "CONTAINS", link.Dependent, onward
