"""Linking times and events with a composite of tree and feature kernels (Miller et al., 2013)."""

import logging
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from cassis import Cas

from chronocas.annotators.learning.instances import Extracted, Instances
from chronocas.annotators.learning.kernels import svm
from chronocas.annotators.learning.kernels.composite import KernelOptions
from chronocas.annotators.links import candidates
from chronocas.annotators.links.consistency import add_consistent_links
from chronocas.annotators.links.labels import gold_labels
from chronocas.annotators.links.linkers import ContainerLinker
from chronocas.engine.document import Document, Pair
from chronocas.engine.errors import ChronocasError
from chronocas.engine.features import PairFeatures
from chronocas.engine.models import Model, read_model
from chronocas.typesystem.names import TIMEX

log = logging.getLogger(__name__)
LONGEST_GAP = 100  # Tokens. A tree's kernel with itself takes the square of its size.
_PAIRS_AT_ONCE = 1000


def sentence_pairs(document: Document) -> Iterator[Pair]:
    pairs = candidates.times_and_events(document)
    return (pair for pair in pairs if max(pair.left.stop, pair.right.stop) - pair.left.start <= LONGEST_GAP)


@dataclass(frozen=True, kw_only=True)
class KernelLinkerConfig(KernelOptions):
    model: Path
    features: PairFeatures
    trees: PairFeatures = PairFeatures(())  # noqa: RUF009  A tuple is safe to share.
    threshold: float = 0.5  # The least confidence at which a link is kept.
    most_pairs: int = 8000  # Training takes the square of this in memory. A larger corpus is sampled.

    def __post_init__(self) -> None:
        super().__post_init__()
        if not set(self.features).isdisjoint(self.trees) or any("tree(" not in view.name for view in self.trees):
            raise ValueError('each of trees must be a view, such as tree("path"), that is not also among the features.')

    @property
    def views(self) -> list[str]:
        return [view.name for view in self.trees]

    def values(self, pairs: Sequence[Pair]) -> dict[str, Extracted]:
        return {feature.name: Extracted.of(feature, pairs) for feature in (*self.features, *self.trees)}


@dataclass(frozen=True)
class KernelTask:
    config: KernelLinkerConfig

    def examples(self, cas: Cas) -> Instances | None:
        pairs = list(sentence_pairs(Document(cas)))
        features = (*self.config.features, *self.config.trees)
        return Instances.of(features, pairs, gold_labels(cas, pairs)) if pairs else None

    def fit(self, examples: Sequence[Instances]) -> Model:
        features = [feature.name for feature in self.config.features]
        return svm.train_kernel_svm(self._sample(examples), features, self.config.views, self.config)

    def _sample(self, notes: Sequence[Instances]) -> Sequence[Instances]:
        if sum(len(note.labels) for note in notes) <= self.config.most_pairs:
            return notes
        shuffled = random.Random(0).sample(notes, len(notes))
        fitting = sum(total <= self.config.most_pairs for total in accumulate(len(note.labels) for note in shuffled))
        log.warning("The kernel learns from %d of %d notes. Raise most_pairs to use more.", fitting or 1, len(notes))
        return shuffled[: fitting or 1]


class KernelLinker(ContainerLinker):
    """Link events to the times in their sentence with tree kernels. CONTAINS competes with the other relations."""

    requires = ContainerLinker.requires | {f"{TIMEX}:timexType"}
    Config = KernelLinkerConfig

    def __init__(self, config: Any) -> None:
        model = read_model(config.model, svm.KIND, (*config.features, *config.trees))
        if model.parts["settings"] != svm.kernel_settings(config, config.views):
            problem = f"{config.model} and its descriptor differ in their kernel's settings"
            raise ChronocasError("wrong-model", f"{problem}. Run `chronocas train` after changing them.")
        self._config = config
        self._svm = svm.KernelSvm(model)

    @staticmethod
    def pairs(document: Document, config: Any) -> Iterable[Pair]:
        return sentence_pairs(document)

    @classmethod
    def task(cls, config: Any) -> Any:
        return KernelTask(config)

    def process(self, cas: Cas) -> None:
        batches = _batches(sentence_pairs(Document.of(cas)))
        add_consistent_links(cas, [proposal for batch in batches for proposal in self._proposals(batch)])


def _batches(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    """A pair has a row as long as the list of support vectors. An event's pairs stay together, as they are rivals."""
    batch: list[Pair] = []
    for pair in pairs:
        if len(batch) >= _PAIRS_AT_ONCE and pair.target is not batch[-1].target:
            yield batch
            batch = []
        batch.append(pair)
    if batch:
        yield batch
