"""Features of a span that read other spans: the one before it, and those of any upstream annotator."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from chronocas.annotators.learning.token_features import OUTSIDE, pos
from chronocas.engine.column import Column
from chronocas.engine.document import Document, Span
from chronocas.engine.features import Feature, span_feature, token_feature

_POS = pos()
_PUNCTUATION = re.compile(r"[^\w\s]")


def _source(type_name: str, feature: str = "") -> set[str]:
    return {type_name, f"{type_name}:{feature}"} if feature else {type_name}


@span_feature(_source)
def exact(span: Span, type_name: str, feature: str = "") -> Iterable[str]:
    """Whether an annotation of this type has the same tokens, with the value of one of its features."""
    same = [other for other in _touching(span, type_name) if (other.start, other.stop) == (span.start, span.stop)]
    return _values(same, feature)


@span_feature(_source)
def overlap(span: Span, type_name: str, feature: str = "") -> Iterable[str]:
    """Whether an annotation of this type shares a token with it, with the value of one of its features."""
    return _values(_touching(span, type_name), feature)


def _values(spans: list[Span], feature: str) -> Iterable[str]:
    return dict.fromkeys(str(getattr(span.annotation, feature)) if feature else "yes" for span in spans) or (OUTSIDE,)


def _touching(span: Span, type_name: str) -> list[Span]:
    document = span.document
    covering = document.cached((_by_token, type_name), {type_name}, lambda: _by_token(document, type_name))
    return [other for position in range(span.start, span.stop) for other in covering.get(position, ())]


def _by_token(document: Document, type_name: str) -> dict[int, list[Span]]:
    covering = defaultdict(list)
    for span in document.spans(type_name):
        for position in range(span.start, span.stop):
            covering[position].append(span)
    return covering


@span_feature(lambda type_name, feature: {type_name})
def previous(span: Span, type_name: str, feature: Feature) -> Iterable[str]:
    """A span feature of the span before it among those of this type, which is its own."""
    document = span.document
    before = document.cached(
        (previous, type_name),
        {type_name},
        lambda: {second: first for first, second in pairwise(document.spans(type_name))},
    )
    values: Iterable[str] = feature.extract(before[span]) if span in before else (OUTSIDE,)
    return values


@span_feature()
def indexed_before(span: Span, feature: Feature, width: int) -> Iterable[str]:
    """The values of the tokens before it in its sentence, each with its distance."""
    values = span.document.column(feature).per_token[max(span.sentence.start, span.start - width) : span.start]
    return [f"{distance} {value}" for distance, value in enumerate(reversed(values), start=1)]


@span_feature()
def has_punctuation(span: Span) -> Iterable[str]:
    return (str(bool(_PUNCTUATION.search(span.text))),)


@token_feature(_POS.requires)
def tag_or_verb(document: Document) -> Column:
    """The part of speech, except that a verb stands for itself."""
    tagged = zip(document.column(_POS).per_token, document.layout.words, strict=True)
    return Column.of([word.lower() if tag.startswith("VB") else tag for tag, word in tagged])
