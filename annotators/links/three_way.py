"""i2b2's three relations, BEFORE, AFTER and OVERLAP, as the labels of ordered pairs."""

from dataclasses import dataclass

from cassis import Cas

from chronocas.annotators.learning import svm
from chronocas.annotators.links.labels import NO_LINK, gold_labels
from chronocas.annotators.links.linkers import LinkerConfig, PairLinker, PairTask
from chronocas.engine.document import Document
from chronocas.typesystem.names import I2B2_RELATION_OF

_CONVERSE = {"BEFORE": "AFTER", "AFTER": "BEFORE"}


@dataclass(frozen=True, kw_only=True)
class ThreeWayConfig(LinkerConfig):
    threshold: float = 0.0


class ThreeWayTask(PairTask):
    """Learns only from the pairs that are linked, because another step or a rule decides which those are."""

    def examples(self, cas: Cas) -> svm.Instances | None:
        pairs = list(self.pairs(Document(cas), self.config))
        labels = {pair: _merged(label) for pair, label in zip(pairs, gold_labels(cas, pairs), strict=True)}
        linked = [pair for pair in pairs if labels[pair] != NO_LINK]
        return svm.Instances.of(self.config.features, linked, [labels[pair] for pair in linked]) if linked else None


def _merged(label: str) -> str:
    relation = I2B2_RELATION_OF.get(label.removeprefix("~"), label.removeprefix("~"))
    return _CONVERSE.get(relation, relation) if label.startswith("~") else relation


class ThreeWayLinker(PairLinker):
    """Gives each of its pairs one of the three relations."""

    @classmethod
    def task(cls, config: LinkerConfig) -> ThreeWayTask:
        return ThreeWayTask(config, cls.pairs)
