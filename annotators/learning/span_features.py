"""Features of a span, most of them built on a token feature: `last(lemma)` is the lemma of its last token."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Any

from chronocas.annotators.learning.token_features import OUTSIDE
from chronocas.engine.document import Span
from chronocas.engine.features import Feature, FeatureFunction, span_feature


@span_feature()
def first(span: Span, feature: Feature) -> Iterable[str]:
    return (span.document.column(feature).per_token[span.start],)


@span_feature()
def last(span: Span, feature: Feature) -> Iterable[str]:
    return (span.document.column(feature).per_token[span.stop - 1],)


@span_feature()
def inside(span: Span, feature: Feature) -> Iterable[str]:
    """The values of its tokens, as a bag."""
    return span.document.column(feature).per_token[span.start : span.stop]


@span_feature()
def whole(span: Span, feature: Feature) -> Iterable[str]:
    """The values of its tokens, as one string."""
    return (" ".join(span.document.column(feature).per_token[span.start : span.stop]),)


@span_feature()
def before(span: Span, feature: Feature, width: int) -> Iterable[str]:
    """A bag of the values of the tokens before it in its sentence."""
    return span.document.column(feature).per_token[max(span.sentence.start, span.start - width) : span.start]


@span_feature()
def after(span: Span, feature: Feature, width: int) -> Iterable[str]:
    return span.document.column(feature).per_token[span.stop : min(span.sentence.stop, span.stop + width)]


@span_feature()
def preceding(span: Span, feature: Feature, width: int) -> Iterable[str]:
    """The values of the tokens before it, as one string: `preceding(lower, 2)` is the previous bigram."""
    values = span.document.column(feature).per_token
    return (" ".join(values[max(span.sentence.start, span.start - width) : span.start]),)


@span_feature()
def following(span: Span, feature: Feature, width: int) -> Iterable[str]:
    values = span.document.column(feature).per_token
    return (" ".join(values[span.stop : min(span.sentence.stop, span.stop + width)]),)


@span_feature()
def beside(span: Span, feature: Feature, distance: int) -> Iterable[str]:
    """One neighbour's value: -1 is the token before the span, and 1 the token after it."""
    position = span.start + distance if distance < 0 else span.stop - 1 + distance
    return (span.document.column(feature).per_token[position] if position in span.sentence else OUTSIDE,)


@span_feature()
def opening(span: Span, feature: Feature, width: int) -> Iterable[str]:
    """The values of its sentence's first tokens, as one string."""
    start = span.sentence.start
    return (" ".join(span.document.column(feature).per_token[start : min(span.sentence.stop, start + width)]),)


@span_feature()
def sentence(span: Span, feature: Feature) -> Iterable[str]:
    """The distinct values in its sentence, up to 50 tokens away so that a run-on sentence stays cheap."""
    start, stop = max(span.sentence.start, span.start - 50), min(span.sentence.stop, span.stop + 50)
    return dict.fromkeys(span.document.column(feature).per_token[start:stop])


@span_feature(lambda type_name, feature: {f"{type_name}:{feature}"})
def attribute(span: Span, type_name: str, feature: str) -> Iterable[str]:
    """What an earlier annotator found out about it. Empty for a span of another type."""
    return (str(getattr(span.annotation, feature, None)),) if span.annotation.type.name == type_name else ()


@partial(FeatureFunction, scope=None)
def crossed(subject: Any, *features: Feature) -> Iterable[str]:
    """Every combination of some span features' values, or of some pair features'."""
    return map("|".join, product(*[feature.extract(subject) for feature in features]))
