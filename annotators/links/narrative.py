"""Links between events in the manner of THYME: a sentence's anchor contains its details, and precedes the next."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from chronocas.annotators.links.candidates import by_sentence
from chronocas.annotators.links.consistency import Proposal
from chronocas.annotators.links.labels import NO_LINK, as_link
from chronocas.annotators.links.linkers import LinkerConfig, PairLinker
from chronocas.engine.document import Document, Pair
from chronocas.typesystem.names import EVENT


def narrative_pairs(document: Document, back: int, openers: int) -> Iterator[Pair]:
    """Each event with the `back` before it and its sentence's `openers` first, which also meet the previous ones."""
    sentences = by_sentence(document.spans(EVENT))
    for number, events in sentences.items():
        for place, event in enumerate(events):
            earlier = events[: min(openers, place)] + events[max(openers, place - back) : place]
            if place < openers:
                previous = sentences.get(number - 1, [])
                earlier += previous[:openers] + previous[openers:][-1:]
            yield from (Pair(source, event) for source in earlier)


class NarrativeLinker(PairLinker):
    """Link the events of a sentence to each other, and its first events to those of the sentence before."""

    @dataclass(frozen=True, kw_only=True)
    class Config(LinkerConfig):
        back: int = 4
        openers: int = 3

    @staticmethod
    def pairs(document: Document, config: Any) -> Iterable[Pair]:
        return narrative_pairs(document, config.back, config.openers)

    def _proposals(self, pairs: list[Pair]) -> Iterator[Proposal]:
        """CONTAINS and OVERLAP are hard to tell apart, so their chances count together towards the threshold."""
        labels = self._svm.labels
        chances = self._svm.probabilities(self._config.values(pairs), len(pairs))
        groups = [(label if label.lstrip("~") not in ("CONTAINS", "OVERLAP") else "OVERLAP") for label in labels]
        pooled = chances @ [[one == other != NO_LINK for one in groups] for other in groups]
        # Within a group, the likelier label wins.
        for pair, best, own, together in zip(
            pairs, (pooled + chances / 1000).argmax(axis=1), chances, pooled, strict=True
        ):
            if labels[best] != NO_LINK and together[best] >= self._config.threshold:
                yield *as_link(pair, labels[best]), float(own[best])
