"""Linkers that classify pairs with a linear SVM, in which the relations compete."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from cassis import Cas

from chronocas.annotators.learning import svm
from chronocas.annotators.learning.trials import fold_f1, held_out_predictions, instance_indicators
from chronocas.annotators.links import candidates
from chronocas.annotators.links.consistency import Proposal, add_consistent_links
from chronocas.annotators.links.labels import NO_LINK, as_link, check_threshold, gold_labels
from chronocas.engine.document import Document, Pair
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.features import PairFeatures
from chronocas.engine.models import Model, read_model
from chronocas.engine.training.selection.protocol import Outcome
from chronocas.typesystem.names import EVENT, LINK, SECTION, SENTENCE, TIMEX, TOKEN


@dataclass(frozen=True, kw_only=True)
class LinkerConfig(svm.SvmOptions):
    model: Path
    features: PairFeatures
    calibrated: bool = True
    threshold: float = 0.5  # The least confidence at which a link is kept.

    def __post_init__(self) -> None:
        check_threshold(self.threshold)

    def values(self, pairs: Sequence[Pair]) -> dict[str, svm.Extracted]:
        return {feature.name: svm.Extracted.of(feature, pairs) for feature in self.features}


@dataclass(frozen=True)
class PairTask:
    config: LinkerConfig
    pairs: Callable[[Document, Any], Iterable[Pair]]

    def examples(self, cas: Cas) -> svm.Instances | None:
        pairs = list(self.pairs(Document(cas), self.config))
        return svm.Instances.of(self.config.features, pairs, gold_labels(cas, pairs)) if pairs else None

    def fit(self, examples: Sequence[svm.Instances]) -> Model:
        return svm.train_svm(examples, [feature.name for feature in self.config.features], self.config)

    def test(
        self, features: Sequence[str], training: Sequence[svm.Instances], held_out: Sequence[svm.Instances]
    ) -> Outcome:
        """The F1 of the links, which is accuracy when every pair is linked."""
        gold, found, residuals = held_out_predictions(features, training, held_out, self.config)
        links = [{link for link in enumerate(labels) if link[1] != NO_LINK} for labels in (found, gold)]
        return Outcome(fold_f1(Score.of_sets(*links)), residuals)

    indicators = staticmethod(instance_indicators)


class PairLinker:
    """A subclass says which pairs are candidates."""

    requires: ClassVar[frozenset[str]] = frozenset({TOKEN, SENTENCE, EVENT, TIMEX})
    provides = frozenset({LINK})
    Config: ClassVar[type[Any]] = LinkerConfig
    # Labels that would all give the target the same date. Their chances add up, and a target keeps only one of them.
    rivals: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, config: LinkerConfig) -> None:
        self._config = config
        self._svm = svm.Svm(read_model(config.model, svm.KIND, config.features))

    @staticmethod
    def pairs(document: Document, config: Any) -> Iterable[Pair]:
        raise NotImplementedError

    @classmethod
    def task(cls, config: LinkerConfig) -> PairTask:
        return PairTask(config, cls.pairs)

    def process(self, cas: Cas) -> None:
        self._link(cas, list(self.pairs(Document.of(cas), self._config)))

    def _link(self, cas: Cas, pairs: list[Pair]) -> None:
        if pairs:
            add_consistent_links(cas, self._proposals(pairs))

    def _proposals(self, pairs: list[Pair]) -> Iterator[Proposal]:
        labels = self._svm.labels
        chances = self._svm.probabilities(self._config.values(pairs), len(pairs))
        if NO_LINK in labels:
            chances[:, labels.index(NO_LINK)] = -1
        likeliest = chances.argmax(axis=1)
        is_rival = np.array([label in self.rivals for label in labels])
        confidences = np.where(is_rival[likeliest], chances[:, is_rival].sum(axis=1), chances.max(axis=1))
        scored = zip(confidences.tolist(), likeliest.tolist(), pairs, strict=True)
        taken = set()
        for chance, best, pair in sorted(scored, key=lambda item: -item[0]):
            if chance < self._config.threshold:
                return
            if labels[best] in self.rivals:
                if pair.target in taken:
                    continue
                taken.add(pair.target)
            yield *as_link(pair, labels[best]), chance


class ContainerLinker(PairLinker):
    """Link events to the times in their sentence: CONTAINS, or else BEGINS-ON, ENDS-ON, BEFORE or OVERLAP."""

    rivals = frozenset({"CONTAINS", "~BEGINS-ON"})

    @staticmethod
    def pairs(document: Document, config: Any) -> Iterable[Pair]:
        return candidates.times_and_events(document)


class LeadingDateLinker(PairLinker):
    """Link events to a date that governs the sentences after it, such as a dated heading."""

    requires = PairLinker.requires | {SECTION, f"{TIMEX}:timexType"}
    rivals = ContainerLinker.rivals

    @dataclass(frozen=True, kw_only=True)
    class Config(LinkerConfig):
        reach: int = 10  # Sentences.

    @staticmethod
    def pairs(document: Document, config: Any) -> Iterable[Pair]:
        return candidates.leading_dates(document, config.reach)


class EventLinker(PairLinker):
    """Link the events of a sentence to each other."""

    @dataclass(frozen=True, kw_only=True)
    class Config(LinkerConfig):
        connectives: tuple[str, ...] = ()  # When given, only events that one of these words joins are candidates.

    @staticmethod
    def pairs(document: Document, config: Any) -> Iterable[Pair]:
        return candidates.nearby_events(document, frozenset(config.connectives))
