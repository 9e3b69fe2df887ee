"""Linear SVMs over named features. scikit-learn trains them, and only their weights are kept."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning.fitted import PREVIOUS_LABEL, completed, pack_pmi, unpack_pmi
from chronocas.annotators.learning.instances import Extracted as Extracted
from chronocas.annotators.learning.instances import Instances as Instances
from chronocas.annotators.learning.instances import design_matrix as design_matrix
from chronocas.annotators.learning.weights import Scores, pack_weights, unpack_weights
from chronocas.engine.models import Model

KIND = "linear-svm"
_CALIBRATION_FOLDS = 4


@dataclass(frozen=True, kw_only=True)
class SvmOptions:
    cost: float = 0.1
    balance: float = 0.0  # 0 weighs every instance alike, and 1 every class.
    calibrated: bool = False  # Whether scores are turned into log-odds, by cross-validation.
    smallest_weight: float = 0.005


def train_svm(notes: Sequence[Instances], features: Sequence[str], options: SvmOptions) -> Model:
    matrix, keys = design_matrix(completed(notes, features), features)
    labels, classes = np.unique([label for note in notes for label in note.labels], return_inverse=True)
    weights = fit_weights(matrix, classes, len(labels), options)
    if options.calibrated and len(labels) > 1:
        note_numbers = np.repeat(np.arange(len(notes)), [len(note.labels) for note in notes])
        weights = _calibrate(weights, matrix, classes, note_numbers % _CALIBRATION_FOLDS, options)
    parts = pack_weights(keys, weights[:-1], features, options.smallest_weight)
    parts |= pack_pmi(notes, features, labels.tolist())
    return Model(KIND, list(features), {**parts, "labels": labels.tolist(), "bias": weights[-1].astype(np.float32)})


def fit_weights(matrix: Any, classes: NDArray[Any], class_count: int, options: SvmOptions) -> NDArray[np.float64]:
    """A column of weights for each class, with the bias as the last row."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    weights = np.zeros((matrix.shape[1] + 1, class_count))
    present, counts = np.unique(classes, return_counts=True)
    weights[-1] = -1
    if len(present) < 2 or not matrix.shape[1]:
        weights[-1, present] = counts / counts.sum()
        return weights
    class_weight = dict(zip(present.tolist(), ((counts.max() / counts) ** options.balance).tolist(), strict=True))
    svm = LinearSVC(C=options.cost, class_weight=class_weight, dual=True, tol=0.01, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm.fit(matrix, classes)
    weights[:, present] = _per_class(np.vstack([svm.coef_.T, svm.intercept_]))
    return weights


def _calibrate(
    weights: NDArray[np.float64], matrix: Any, classes: NDArray[Any], folds: NDArray[Any], options: SvmOptions
) -> NDArray[np.float64]:
    """Platt scaling on held-out scores. It is linear, so it is folded into the weights."""
    from sklearn.linear_model import LogisticRegression

    if len(set(folds.tolist())) < 2:
        return weights
    scores = np.zeros((len(classes), weights.shape[1]))
    for fold in np.unique(folds):
        others = fit_weights(matrix[folds != fold], classes[folds != fold], weights.shape[1], options)
        scores[folds == fold] = matrix[folds == fold] @ others[:-1] + others[-1]
    scaling = LogisticRegression(max_iter=1000).fit(scores, classes)
    # For two classes scikit-learn gives the log-odds of the second, which the two columns then share.
    share = 0.5 if len(scaling.coef_) == 1 else 1.0
    calibrated: NDArray[np.float64] = weights @ _per_class(scaling.coef_.T) * share
    calibrated[-1] += _per_class(scaling.intercept_[None])[0] * share
    return calibrated


def _per_class(columns: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.hstack([-columns, columns]) if columns.shape[1] == 1 else columns


class Svm:
    def __init__(self, model: Model) -> None:
        self.labels: list[str] = model.parts["labels"]
        self._bias: Scores = model.parts["bias"]
        self._rows, self._weights = unpack_weights(model)
        self._pmi = unpack_pmi(model.parts)

    def scores(self, values: Mapping[str, Extracted], size: int) -> Scores:
        """Each instance's score for each label."""
        if self._pmi:
            values = {**values, **{table.name: table.apply(values[table.name]) for table in self._pmi}}
        rows: list[int] = []
        counts: list[int] = []
        for name, row_of in self._rows.items():
            rows += map(row_of.get, values[name].values, repeat(0))
            counts += values[name].counts
        owners = np.repeat(np.arange(len(counts)) % max(size, 1), counts)
        by_label = [np.bincount(owners, weights, size) for weights in self._weights.take(rows, axis=0).T]
        scores: Scores = np.array(by_label, np.float32).T + self._bias
        if PREVIOUS_LABEL in self._rows:
            self._decode(scores, values[PREVIOUS_LABEL].counts)
        return scores

    def _decode(self, scores: Scores, is_known: Sequence[int]) -> None:
        """Left to right, add what follows from each instance's best label to the next, unless its label was given."""
        onward = self._weights[[self._rows[PREVIOUS_LABEL].get(label, 0) for label in self.labels]]
        for number in range(1, len(scores)):
            if not is_known[number]:
                scores[number] += onward[scores[number - 1].argmax()]

    def predict(self, values: Mapping[str, Extracted], size: int) -> list[str]:
        return [self.labels[number] for number in self.scores(values, size).argmax(axis=1).tolist()]

    def probabilities(self, values: Mapping[str, Extracted], size: int) -> Scores:
        """Meaningful only for a calibrated model."""
        scores = self.scores(values, size)
        odds: Scores = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]
