"""Token features that read annotations, and those that move or combine other token features."""

import numpy as np

from chronocas.engine.column import Column
from chronocas.engine.document import Document
from chronocas.engine.features import Feature, token_feature
from chronocas.typesystem.names import CHUNK, LEMMA, POS, SECTION

OUTSIDE = "<>"  # The value beyond either end of a sentence.


@token_feature({POS, f"{POS}:PosValue"})
def pos(document: Document) -> Column:
    return Column.of([(token.pos and token.pos.PosValue) or "" for token in document.layout.tokens])


@token_feature({POS, f"{POS}:PosValue"})
def coarse_pos(document: Document) -> Column:
    """The tag's first two letters, so that all verbs are VB and all nouns NN."""
    return document.column(_POS).map(lambda tag: tag[:2])


@token_feature({LEMMA, f"{LEMMA}:value"})
def lemma(document: Document) -> Column:
    return Column.of([(token.lemma and token.lemma.value) or "" for token in document.layout.tokens])


@token_feature(lambda type_name, feature="": {type_name, f"{type_name}:{feature}"} if feature else {type_name})
def spans(document: Document, type_name: str, feature: str = "") -> Column:
    """Any upstream annotator's spans as B, I and O tags, with the value of one of their features: "B-DATE"."""
    layout = document.layout
    tags = ["O"] * len(layout.tokens)
    for annotation in document.cas.select(type_name):
        if covered := layout.positions(annotation.begin, annotation.end):
            label = getattr(annotation, feature) if feature else ""
            tags[covered.start : covered.stop] = [f"B-{label}"] + [f"I-{label}"] * (len(covered) - 1)
    return Column.of(tags)


@token_feature({CHUNK, f"{CHUNK}:chunkValue"})
def chunk(document: Document) -> Column:
    return document.column(_CHUNKS)


@token_feature({SECTION, f"{SECTION}:label"})
def section(document: Document) -> Column:
    return document.column(_SECTIONS).map(lambda tag: tag[2:])


@token_feature()
def at(document: Document, feature: Feature, distance: int) -> Column:
    """A neighbour's value: `at(lemma, -1)` is the previous token's lemma."""
    return _moved(document, feature, [distance])


@token_feature()
def window(document: Document, feature: Feature, first: int, last: int) -> Column:
    """The neighbours' values as a bag: `window(lemma, -4, 4)` holds the four lemmas on each side."""
    return _moved(document, feature, [distance for distance in range(first, last + 1) if distance])


@token_feature()
def both(document: Document, first: Feature, second: Feature) -> Column:
    """Two values as one: `both(at(pos, -1), pos)` is a tag bigram."""
    left, right = document.column(first), document.column(second)
    pairs, codes = np.unique(left.codes * len(right.values) + right.codes, return_inverse=True)
    lefts, rights = np.divmod(pairs, max(len(right.values), 1))
    values = [f"{left.values[a]} {right.values[b]}" for a, b in zip(lefts.tolist(), rights.tolist(), strict=True)]
    return Column(values, codes)


@token_feature()
def cut(document: Document, feature: Feature, length: int) -> Column:
    """The start of another feature's value: of a cluster's path, say."""
    return document.column(feature).map(lambda value: value[:length])


def _moved(document: Document, feature: Feature, distances: list[int]) -> Column:
    column = document.column(feature)
    # A neighbour outside the sentence is -1, which picks the code added here.
    codes = np.append(column.codes, len(column.values))
    moved = [codes[document.layout.neighbours(distance)] for distance in distances]
    return Column([*column.values, OUTSIDE], moved[0] if len(moved) == 1 else np.stack(moved))


_POS = pos()
_CHUNKS = spans(CHUNK, "chunkValue")
_SECTIONS = spans(SECTION, "label")
