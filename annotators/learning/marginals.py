"""A CRF's probability of a span, by the forward-backward algorithm with its tags constrained."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from chronocas.annotators.learning.weights import Scores


def span_chances(scores: Scores, transitions: Scores, labels: Sequence[str], spans: Iterable[range]) -> Iterator[float]:
    """In one sentence, the chance that each span is tagged B, I, I..., with any label, and that no I follows it."""
    opens, continues = (np.array([label.startswith(letter) for label in labels]) for letter in "BI")
    forward = _forward(scores, transitions)
    backward = _forward(scores[::-1], transitions.T)[::-1]  # Both include the token's own score.
    total = np.logaddexp.reduce(forward[-1])
    for span in spans:
        paths = np.where(opens, forward[span.start], -np.inf)
        for position in span[1:]:
            paths = np.where(continues, _step(paths, transitions) + scores[position], -np.inf)
        if span.stop < len(scores):
            paths = np.where(continues, -np.inf, _step(paths, transitions) + backward[span.stop])
        yield min(1.0, float(np.exp(np.logaddexp.reduce(paths) - total)))


def _forward(scores: Scores, transitions: Scores) -> Scores:
    sums: Scores = scores.astype(float)
    for position in range(1, len(sums)):
        sums[position] += _step(sums[position - 1], transitions)
    return sums


def _step(paths: Scores, transitions: Scores) -> Scores:
    onward: Scores = np.logaddexp.reduce(paths[:, None] + transitions)
    return onward
