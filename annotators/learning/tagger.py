"""Annotators that label tokens, or find spans, with a CRF."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from cassis import Cas

from chronocas.annotators.learning import crf
from chronocas.annotators.learning.marginals import span_chances
from chronocas.annotators.learning.trials import every_label, fold_f1, one_hot
from chronocas.annotators.learning.weights import Scores
from chronocas.engine.column import Column
from chronocas.engine.document import Document, Span
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.features import TokenFeatures
from chronocas.engine.models import Model, read_model
from chronocas.engine.training.selection.protocol import Outcome
from chronocas.typesystem.access import add_many
from chronocas.typesystem.names import SENTENCE, TOKEN


@dataclass(frozen=True, kw_only=True)
class TaggerConfig(crf.CrfOptions):
    model: Path
    features: TokenFeatures

    def columns(self, document: Document) -> dict[str, Column]:
        return {feature.name: document.column(feature) for feature in self.features}

    def adjusted(self, scores: Scores, labels: Sequence[str]) -> Scores:
        return scores

    def units(self, tags: Sequence[str], sentences: Iterable[range]) -> set[object]:
        """What feature selection counts as right or wrong."""
        return set(enumerate(tags))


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

    def test(
        self, features: Sequence[str], training: Sequence[crf.Sequences], held_out: Sequence[crf.Sequences]
    ) -> Outcome:
        """The F1 of exact spans, or the accuracy of plain tags."""
        labels = every_label(training, held_out)
        gold = one_hot([label for note in held_out for label in note.labels], labels)
        if not features:
            return Outcome(0.0, gold - gold.mean(axis=0))
        tagger = crf.Crf(crf.train_crf(training, features, self.config))
        score, chances = Score(), []
        for note in held_out:
            scores = self.config.adjusted(tagger.scores(note.columns, len(note.labels)), tagger.labels)
            tags = tagger.decode(scores, note.sentences)
            score += Score.of_sets(*(self.config.units(each, note.sentences) for each in (tags, note.labels)))
            chances.append(tagger.chances(scores, tags))
        return Outcome(fold_f1(score), gold - np.concatenate(chances) @ one_hot(tagger.labels, labels))

    indicators = staticmethod(crf.token_indicators)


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
        config: TaggerConfig = self.config
        return config.adjusted(self.crf.scores(config.columns(document), len(document.layout.tokens)), self.crf.labels)

    def tag(self, document: Document) -> list[str]:
        return self.crf.decode(self.scores(document), document.layout.sentences)


@dataclass(frozen=True, kw_only=True)
class SpanTaggerConfig(TaggerConfig):
    labelled: bool = False  # Whether the tags also carry the span's label, as in B-NP.
    eagerness: float = 0.0  # Taken off the score of O, to trade precision for recall.

    def adjusted(self, scores: Scores, labels: Sequence[str]) -> Scores:
        if "O" in labels:
            scores[:, labels.index("O")] -= self.eagerness
        return scores

    def units(self, tags: Sequence[str], sentences: Iterable[range]) -> set[object]:
        return set(from_tags(tags, sentences))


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

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        layout = document.layout
        make, made = cas.typesystem.get_type(self.span_type), []
        for positions, label in from_tags(self.tag(document), layout.sentences):
            begin, end = layout.offsets(positions)
            made.append(make(begin=begin, end=end, **{self.label_feature: label if self.config.labelled else None}))
        add_many(cas, made)

    def chances(self, document: Document, spans: Iterable[Span]) -> dict[Span, float]:
        """The probability that each span has exactly its boundaries. Only `lbfgs` trains weights that give one."""
        if self.config.algorithm != "lbfgs":
            return {}
        scores = self.crf.scores(self.config.columns(document), len(document.layout.tokens))
        chances: dict[Span, float] = {}
        for sentence, group in groupby(spans, key=lambda span: span.sentence):
            inside = [span for span in group if span.stop <= sentence.stop]
            places = [range(span.start - sentence.start, span.stop - sentence.start) for span in inside]
            found = span_chances(scores[sentence.start : sentence.stop], self.crf.transitions, self.crf.labels, places)
            chances.update(zip(inside, found, strict=True))
        return chances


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
