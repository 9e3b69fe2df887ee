"""i2b2's discourse links: a ranker finds them, and the step after it gives each its relation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cassis import Cas

from chronocas.annotators.learning import ranker, svm
from chronocas.annotators.learning.trials import instance_indicators
from chronocas.annotators.links.labels import NO_LINK, gold_labels
from chronocas.annotators.links.mention_features import mentions
from chronocas.annotators.links.three_way import ThreeWayConfig, ThreeWayLinker
from chronocas.engine.document import Document, Pair
from chronocas.engine.errors import suggest
from chronocas.engine.features import PairFeatures
from chronocas.engine.models import Model, read_model
from chronocas.engine.training.selection.protocol import Outcome
from chronocas.typesystem.access import add
from chronocas.typesystem.names import EVENT, LINK, SENTENCE, TIMEX, TOKEN

# How many sentences back the earlier mention may be.
_REACHES = {"within": {0}, "across": {1}, "both": {0, 1}}
_MOST_BACK = 25  # Mentions. This keeps the number of pairs linear in text with no full stop.


@dataclass(frozen=True, kw_only=True)
class _Reaching:
    reach: str = "both"  # Whether pairs are "within" a sentence, "across" to the previous one, or "both".

    def __post_init__(self) -> None:
        if self.reach not in _REACHES:
            raise ValueError(f'"reach" cannot be "{self.reach}". {suggest(self.reach, _REACHES)}')


def discourse_pairs(document: Document, config: Any) -> Iterator[Pair]:
    """Each event or time, as the target, with those before it in its sentence and the previous one."""
    spans, reach = mentions(document), _REACHES[config.reach]
    for number, span in enumerate(spans):
        for earlier in spans[max(0, number - _MOST_BACK) : number]:
            if span.sentence_number - earlier.sentence_number in reach:
                yield Pair(earlier, span)


@dataclass(frozen=True, kw_only=True)
class RankerConfig(_Reaching, ranker.RankerOptions):
    model: Path
    features: PairFeatures


@dataclass(frozen=True)
class RankerTask:
    config: RankerConfig

    def examples(self, cas: Cas) -> ranker.Candidates | None:
        pairs = list(discourse_pairs(Document(cas), self.config))
        labels = [ranker.WRONG if label == NO_LINK else ranker.RIGHT for label in gold_labels(cas, pairs)]
        if ranker.RIGHT not in labels:
            return None
        values = svm.Instances.of(self.config.features, pairs, labels).values
        return ranker.Candidates(values, labels, ranker.runs([pair.target for pair in pairs]))

    def fit(self, examples: Sequence[ranker.Candidates]) -> Model:
        return ranker.train_ranker(examples, [feature.name for feature in self.config.features], self.config)

    def test(
        self, features: Sequence[str], training: Sequence[ranker.Candidates], held_out: Sequence[ranker.Candidates]
    ) -> Outcome:
        return ranker.try_ranker(features, training, held_out, self.config)

    indicators = staticmethod(instance_indicators)


class LinkRanker:
    """Link each event and time to the best of those before it. The links have no relation until link-types runs."""

    requires = frozenset({TOKEN, SENTENCE, EVENT, TIMEX})
    provides = frozenset({LINK})
    Config = RankerConfig

    def __init__(self, config: RankerConfig) -> None:
        self._config = config
        self._ranker = svm.Svm(read_model(config.model, ranker.KIND, config.features))

    @classmethod
    def task(cls, config: RankerConfig) -> RankerTask:
        return RankerTask(config)

    def process(self, cas: Cas) -> None:
        pairs = list(discourse_pairs(Document.of(cas), self._config))
        values = {feature.name: svm.Extracted.of(feature, pairs) for feature in self._config.features}
        groups = ranker.runs([pair.target for pair in pairs])
        for number in ranker.best(self._ranker.scores(values, len(pairs)), groups, self._config):
            source, target = pairs[number].source.annotation, pairs[number].target.annotation
            add(cas, LINK, target.begin, target.end, Governor=source, Dependent=target)


class LinkTypes(ThreeWayLinker):
    """Tell BEFORE, AFTER and OVERLAP apart for the ranker's links, and drop any that then contradicts a surer one."""

    requires = ThreeWayLinker.requires | {LINK}

    @dataclass(frozen=True, kw_only=True)
    class Config(_Reaching, ThreeWayConfig):
        """`reach` chooses the pairs to learn from, and should be that of the ranker before it."""

    pairs = staticmethod(discourse_pairs)

    def process(self, cas: Cas) -> None:
        spans = {id(span.annotation): span for span in mentions(Document.of(cas))}
        untyped = [link for link in cas.select(LINK) if not link.relType]
        pairs = [Pair(spans[id(link.Governor)], spans[id(link.Dependent)]) for link in untyped]
        for link in untyped:
            cas.remove(link)
        self._link(cas, sorted(pairs, key=_place))


def _place(pair: Pair) -> tuple[int, int]:
    """cassis gives links that share a target in no fixed order."""
    return pair.target.start, pair.source.start
