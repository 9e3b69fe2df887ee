"""A ranking SVM (Joachims, 2002): a linear SVM on the differences between the right and wrong candidates of a group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning import svm
from chronocas.annotators.learning.fitted import completed, pack_pmi
from chronocas.annotators.learning.instances import Instances, design_matrix
from chronocas.annotators.learning.trials import fold_f1
from chronocas.annotators.learning.weights import Scores, pack_weights
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.models import Model
from chronocas.engine.training.selection.protocol import Outcome

KIND = "svm-ranker"
RIGHT, WRONG = "RIGHT", "WRONG"


@dataclass(frozen=True, kw_only=True)
class RankerOptions:
    kept: int = 1  # How many of each group's best candidates are kept.
    abstains: bool = False  # Whether "none of these" competes with the candidates, so that a group may keep fewer.
    cost: float = 0.01
    smallest_weight: float = 0.005

    def __post_init__(self) -> None:
        if self.kept < 0:
            raise ValueError('"kept" cannot be negative.')


@dataclass
class Candidates(Instances):
    """One note's candidates, each RIGHT or WRONG. Those of one group are together."""

    groups: Sequence[range]


def runs(keys: Sequence[object]) -> list[range]:
    """The groups of candidates with equal keys."""
    sizes = [len(list(run)) for _, run in groupby(keys)]
    return [range(*ends) for ends in pairwise(np.cumsum([0, *sizes]).tolist())]


def train_ranker(notes: Sequence[Candidates], features: Sequence[str], options: RankerOptions) -> Model:
    from scipy.sparse import diags, hstack

    matrix, keys = design_matrix(completed(notes, features), features)
    # The last column is a bias. It cancels between two candidates, and sets the level of "none of these" at zero.
    differences = _preferences(notes, options) @ hstack([matrix, np.ones((matrix.shape[0], 1))], format="csr")
    weights = np.zeros((len(keys) + 1, 1))
    if differences.shape[0] > 1:
        # A classifier needs two classes, so every other difference is turned round.
        sides = np.arange(differences.shape[0]) % 2
        turned = diags(2.0 * sides - 1, format="csr") @ differences
        weights = svm.fit_weights(turned, sides, 2, svm.SvmOptions(cost=options.cost))[:-1, 1:]
    parts = pack_weights(keys, weights[:-1], features, options.smallest_weight)
    parts |= pack_pmi(notes, features, [RIGHT, WRONG])
    return Model(KIND, list(features), {**parts, "labels": [RIGHT], "bias": weights[-1].astype(np.float32)})


def best(scores: Scores, groups: Sequence[range], options: RankerOptions) -> Iterator[int]:
    """The candidates that are kept. Of two that tie, the later wins."""
    score_of = scores[:, 0].tolist()
    for group in groups:
        for number in sorted(group, key=score_of.__getitem__)[::-1][: options.kept]:
            if score_of[number] > 0 or not options.abstains:
                yield number


def try_ranker(
    features: Sequence[str], training: Sequence[Candidates], held_out: Sequence[Candidates], options: RankerOptions
) -> Outcome:
    """The F1 of the candidates that are kept, and the slopes of the hinge loss."""
    ranker = svm.Svm(train_ranker(training, features, options))
    scores = [ranker.scores(note.values, len(note.labels)) for note in held_out]
    total = Score()
    for note, own in zip(held_out, scores, strict=True):
        right = {number for number, label in enumerate(note.labels) if label == RIGHT}
        total += Score.of_sets(set(best(own, note.groups, options)), right)
    preferences = _preferences(held_out, options)
    residuals: NDArray[np.float32] = preferences.T @ np.maximum(0, 1 - preferences @ np.concatenate(scores))
    return Outcome(fold_f1(total), residuals.astype(np.float32))


def _preferences(notes: Sequence[Candidates], options: RankerOptions) -> Any:
    """A matrix with a row for each preference: 1 under the better candidate, and -1 under the worse."""
    from scipy.sparse import csr_matrix

    size = sum(len(note.labels) for note in notes)
    nothing = [size] if options.abstains else []  # An extra column stands for "none of these", and is then cut off.
    ordered: list[tuple[int, int]] = []
    first = 0
    for note in notes:
        for group in note.groups:
            right, wrong = ([first + n for n in group if note.labels[n] == label] for label in (RIGHT, WRONG))
            ordered += [*product(right, wrong + nothing), *product(nothing, wrong)]
        first += len(note.labels)
    places = np.repeat(np.arange(len(ordered), dtype=np.int32), 2), np.array(ordered, np.int32).ravel()
    return csr_matrix((np.tile([1.0, -1.0], len(ordered)), places), shape=(len(ordered), size + 1))[:, :size]
