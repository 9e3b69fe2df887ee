"""Annotators that fill in one attribute of a span with an SVM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import eq
from pathlib import Path
from typing import Any, ClassVar

from cassis import Cas

from chronocas.annotators.learning import svm
from chronocas.annotators.learning.fitted import PREVIOUS_LABEL, labels_before
from chronocas.annotators.learning.trials import held_out_predictions, instance_indicators
from chronocas.engine.document import Document, Span
from chronocas.engine.features import SpanFeatures
from chronocas.engine.models import Model, read_model
from chronocas.engine.training.selection.protocol import Outcome
from chronocas.typesystem.names import SENTENCE, TOKEN


@dataclass(frozen=True, kw_only=True)
class AttributeConfig(svm.SvmOptions):
    model: Path
    features: SpanFeatures


@dataclass(frozen=True)
class AttributeTask:
    config: AttributeConfig
    span_type: str
    attribute: str

    def examples(self, cas: Cas) -> svm.Instances | None:
        spans = [span for span in Document(cas).spans(self.span_type) if span.annotation[self.attribute]]
        labels = [span.annotation[self.attribute] for span in spans]
        # The answers are hidden meanwhile, in case a feature reads more than it declares.
        self._set(spans, [None] * len(spans))
        try:
            return svm.Instances.of(self.config.features, spans, labels) if spans else None
        finally:
            self._set(spans, labels)

    def _set(self, spans: Sequence[Span], labels: Sequence[str | None]) -> None:
        for span, label in zip(spans, labels, strict=True):
            span.annotation[self.attribute] = label

    def fit(self, examples: Sequence[svm.Instances]) -> Model:
        return svm.train_svm(examples, [feature.name for feature in self.config.features], self.config)

    def test(
        self, features: Sequence[str], training: Sequence[svm.Instances], held_out: Sequence[svm.Instances]
    ) -> Outcome:
        """Accuracy."""
        gold, found, residuals = held_out_predictions(features, training, held_out, self.config)
        return Outcome(sum(map(eq, gold, found)) / len(gold), residuals)

    indicators = staticmethod(instance_indicators)


class AttributeClassifier:
    """A subclass names a type and its feature: `class Polarity(AttributeClassifier, fills=(EVENT, "polarity"))`."""

    requires: ClassVar[frozenset[str]]
    provides: ClassVar[frozenset[str]]
    span_type: ClassVar[str]
    attribute: ClassVar[str]
    Config: ClassVar[type[Any]] = AttributeConfig

    def __init_subclass__(cls, fills: tuple[str, str]) -> None:
        cls.span_type, cls.attribute = fills
        cls.requires = frozenset({TOKEN, SENTENCE, cls.span_type})
        cls.provides = frozenset({":".join(fills)})

    def __init__(self, config: AttributeConfig) -> None:
        self.config = config
        self.svm = svm.Svm(read_model(config.model, svm.KIND, config.features))

    @classmethod
    def task(cls, config: AttributeConfig) -> AttributeTask:
        return AttributeTask(config, cls.span_type, cls.attribute)

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        spans = document.spans(self.span_type)
        if all(getattr(span.annotation, self.attribute) for span in spans):
            return
        # The classifiers of one type share many features, which the document then computes once.
        values = {
            feature.name: document.cached(
                (self.span_type, feature.name),
                feature.requires | {self.span_type},
                partial(svm.Extracted.of, feature, spans),
            )
            for feature in self.config.features
        }
        if PREVIOUS_LABEL in values:
            values[PREVIOUS_LABEL] = labels_before([getattr(span.annotation, self.attribute) for span in spans])
        self.fill(spans, values)

    def fill(self, spans: Sequence[Span], values: Mapping[str, svm.Extracted]) -> None:
        for span, label in zip(spans, self.svm.predict(values, len(spans)), strict=True):
            if not getattr(span.annotation, self.attribute):
                setattr(span.annotation, self.attribute, label)
