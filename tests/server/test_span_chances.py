from itertools import product

import numpy as np
import pytest

from chronocas.annotators.learning.marginals import span_chances

LABELS = ["B-X", "B-Y", "I-X", "O"]


def test_chances_equal_a_sum_over_every_tagging():
    random = np.random.default_rng(0)
    scores, transitions = random.normal(size=(4, 4)), random.normal(size=(4, 4))
    odds = {
        path: np.exp(scores[range(4), path].sum() + transitions[path[:-1], path[1:]].sum())
        for path in product(range(4), repeat=4)
    }

    def chance(span):
        letters = {path: "".join(LABELS[label][0] for label in path)[span.start :] for path in odds}
        tags = "B" + "I" * (len(span) - 1)
        fitting = [path for path in odds if letters[path].startswith(tags) and not letters[path].startswith(tags + "I")]
        return sum(map(odds.get, fitting)) / sum(odds.values())

    spans = [range(start, stop) for start in range(4) for stop in range(start + 1, 5)]
    assert list(span_chances(scores, transitions, LABELS, spans)) == pytest.approx(list(map(chance, spans)))
