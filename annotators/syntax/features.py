"""Features for tagging, and features that read trees."""

from collections.abc import Iterator

import numpy as np

from chronocas.annotators.learning.token_features import pos
from chronocas.annotators.syntax.trees import head_position
from chronocas.engine.column import Column
from chronocas.engine.document import Document, Pair
from chronocas.engine.features import pair_feature, token_feature
from chronocas.typesystem.names import DEPENDENCY, POS

_LONGEST_CLIMB = 30
_POS = pos()


@token_feature()
def spacing(document: Document) -> Column:
    """Which of its neighbours a token touches. It tells a hyphen from a dash or a bullet."""
    layout = document.layout
    touches = np.zeros(len(layout.tokens) + 1, np.intp)
    touches[1:-1] = np.equal(layout.ends[:-1], layout.begins[1:])
    return Column(["neither", "previous", "next", "both"], touches[:-1] + 2 * touches[1:])


@pair_feature({DEPENDENCY, POS})
def dependency_path(pair: Pair) -> Iterator[str]:
    """The way from the source's head to the target's, and its length. Nothing if they are not in one tree.

    From "Monday" to "fell" in "She fell on Monday", it is "<pobj <prep", and with its prepositions "<pobj on <prep".
    """
    document = pair.document
    governors = document.cached(_governors, {DEPENDENCY}, lambda: _governors(document))
    up, down = (_ancestors(head_position(span), governors) for span in (pair.source, pair.target))
    meeting = next((position for position in up if position in down), None)
    if meeting is None or meeting not in governors:
        return
    up, down = up[: up.index(meeting)], down[: down.index(meeting)][::-1]
    steps = [f"<{governors[position][1]}" for position in up] + [f">{governors[position][1]}" for position in down]
    yield f"length {len(steps)}"
    yield " ".join(steps)
    tags, words = document.column(_POS).per_token, document.layout.words
    passed = [*up, meeting, *down][1:]
    worded = [f"{s} {words[p].lower()}" if tags[p] == "IN" else s for s, p in zip(steps, passed, strict=True)]
    if worded != steps:
        yield " ".join(worded)


def _governors(document: Document) -> dict[int, tuple[int, str]]:
    position_of = {id(token): position for position, token in enumerate(document.layout.tokens)}
    return {
        position_of[id(arc.Dependent)]: (position_of[id(arc.Governor)], arc.DependencyType or "dep")
        for arc in document.cas.select(DEPENDENCY)
        if id(arc.Dependent) in position_of and id(arc.Governor) in position_of
    }


def _ancestors(position: int, governors: dict[int, tuple[int, str]]) -> list[int]:
    """The word itself comes first. Given dependencies may go round in a circle."""
    line = [position]
    while position in governors and (position := governors[position][0]) not in line and len(line) < _LONGEST_CLIMB:
        line.append(position)
    return line
