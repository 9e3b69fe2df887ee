"""Annotators that label tokens, or find spans, with a CRF."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from cassis import Cas

from chronocas.annotators.learning import crf
from chronocas.annotators.learning.weights import Scores
from chronocas.engine.column import Column
from chronocas.engine.document import Document
from chronocas.engine.features import TokenFeatures
from chronocas.engine.models import Model, read_model
from chronocas.typesystem.access import add
from chronocas.typesystem.names import SENTENCE, TOKEN


@dataclass(frozen=True, kw_only=True)
class TaggerConfig(crf.CrfOptions):
    model: Path
    features: TokenFeatures

    def columns(self, document: Document) -> dict[str, Column]:
        return {feature.name: document.column(feature) for feature in self.features}


@dataclass(frozen=True)
class SequenceTask:
    config: TaggerConfig
    gold_labels: Callable[[Document], Sequence[str] | None]

    def examples(self, cas: Cas) -> crf.Sequences | None:
        document = Document(cas)
        labels = self.gold_labels(document)
        return crf.Sequences(self.config.columns(document), document.layout.sentences, labels) if labels else None

    def fit(self, examples: Sequence[crf.Sequences]) -> Model:
        return crf.train_crf(examples, [feature.name for feature in self.config.features], self.config)


class TokenTagger:
    """A subclass says what the gold labels are, and what to do with predicted ones."""

    requires: ClassVar[frozenset[str]] = frozenset({TOKEN, SENTENCE})
    Config: ClassVar[type[Any]] = TaggerConfig

    def __init__(self, config: Any) -> None:
        self.config = config
        self.crf = crf.Crf(read_model(config.model, crf.KIND, config.features))

    @classmethod
    def task(cls, config: Any) -> SequenceTask:
        return SequenceTask(config, lambda document: cls.gold_labels(document, config))

    @classmethod
    def gold_labels(cls, document: Document, config: Any) -> Sequence[str] | None:
        raise NotImplementedError

    def scores(self, document: Document) -> Scores:
        return self.crf.scores(self.config.columns(document), len(document.layout.tokens))

    def tag(self, document: Document) -> list[str]:
        return self.crf.decode(self.scores(document), document.layout.sentences)


@dataclass(frozen=True, kw_only=True)
class SpanTaggerConfig(TaggerConfig):
    labelled: bool = False  # Whether the tags also carry the span's label, as in B-NP.
    eagerness: float = 0.0  # Taken off the score of O, to trade precision for recall.


class SpanTagger(TokenTagger):
    """Finds annotations of `span_type` by B, I and O tags. When `labelled`, it also sets their `label_feature`."""

    span_type: ClassVar[str]
    label_feature: ClassVar[str]
    Config: ClassVar[type[Any]] = SpanTaggerConfig

    @classmethod
    def gold_labels(cls, document: Document, config: Any) -> list[str]:
        labelled = [
            (range(span.start, span.stop), span.annotation[cls.label_feature] if config.labelled else None)
            for span in document.spans(cls.span_type)
        ]
        return to_tags(labelled, len(document.layout.tokens))

    def scores(self, document: Document) -> Scores:
        scores = super().scores(document)
        if "O" in self.crf.labels:
            scores[:, self.crf.labels.index("O")] -= self.config.eagerness
        return scores

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        layout = document.layout
        for positions, label in from_tags(self.tag(document), layout.sentences):
            begin, end = layout.offsets(positions)
            add(cas, self.span_type, begin, end, **{self.label_feature: label})


def to_tags(spans: Iterable[tuple[range, str | None]], length: int) -> list[str]:
    """B, I and O tags. Of spans that overlap, the longest is kept."""
    tags = ["O"] * length
    for positions, label in sorted(spans, key=lambda span: -len(span[0])):
        if set(tags[positions.start : positions.stop]) == {"O"}:
            ending = f"-{label}" if label else ""
            tags[positions.start : positions.stop] = [f"B{ending}"] + [f"I{ending}"] * (len(positions) - 1)
    return tags


def from_tags(tags: Sequence[str], sentences: Iterable[range]) -> Iterator[tuple[range, str | None]]:
    """The spans that tags describe. An I that continues nothing starts a span."""
    for sentence in sentences:
        start, continuation = 0, ""
        for position in sentence:
            tag = tags[position]
            if tag == continuation:
                continue
            if continuation:
                yield range(start, position), continuation[2:] or None
            start, continuation = position, "" if tag == "O" else f"I{tag[1:]}"
        if continuation:
            yield range(start, sentence.stop), continuation[2:] or None
