"""Linear SVMs over named features. scikit-learn trains them, and only their weights are kept."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning.weights import Scores, pack_weights, unpack_weights
from chronocas.engine.features import Feature
from chronocas.engine.models import Model

KIND = "linear-svm"
_CALIBRATION_FOLDS = 4


@dataclass(frozen=True, kw_only=True)
class SvmOptions:
    cost: float = 0.1
    balance: float = 0.0  # 0 weighs every instance alike, and 1 every class.
    calibrated: bool = False  # Whether scores are turned into log-odds, by cross-validation.
    smallest_weight: float = 0.005


@dataclass(slots=True)
class Extracted:
    """One feature's values for a run of instances, end to end, and how many each instance has."""

    values: list[str]
    counts: list[int]

    @classmethod
    def of(cls, feature: Feature, subjects: Sequence[Any]) -> "Extracted":
        each = list(map(tuple, map(feature.extract, subjects)))
        return cls(list(chain.from_iterable(each)), list(map(len, each)))


@dataclass
class Instances:
    """One note's feature values by name, and a label for each instance."""

    values: Mapping[str, Extracted]
    labels: Sequence[str]


def train_svm(notes: Sequence[Instances], features: Sequence[str], options: SvmOptions) -> Model:
    matrix, keys = design_matrix(notes, features)
    labels, classes = np.unique([label for note in notes for label in note.labels], return_inverse=True)
    weights = _fit(matrix, classes, len(labels), options)
    if options.calibrated and len(labels) > 1:
        note_numbers = np.repeat(np.arange(len(notes)), [len(note.labels) for note in notes])
        weights = _calibrate(weights, matrix, classes, note_numbers % _CALIBRATION_FOLDS, options)
    parts = pack_weights(keys, weights[:-1], features, options.smallest_weight)
    return Model(KIND, list(features), {**parts, "labels": labels.tolist(), "bias": weights[-1].astype(np.float32)})


def design_matrix(notes: Sequence[Instances], features: Sequence[str]) -> tuple[Any, list[tuple[str, str]]]:
    """A sparse matrix with a row for each instance, and the feature and value that each column stands for."""
    from scipy.sparse import csr_matrix

    size = sum(len(note.labels) for note in notes)
    keys: list[tuple[str, str]] = []
    rows, columns = [], []
    for name in features:
        values = [value for note in notes for value in note.values[name].values]
        column_of = {value: len(keys) + number for number, value in enumerate(dict.fromkeys(values))}
        keys += zip(repeat(name), column_of)
        rows.append(np.repeat(np.arange(size), [count for note in notes for count in note.values[name].counts]))
        columns.append(np.fromiter(map(column_of.__getitem__, values), np.int32, len(values)))
    places = np.concatenate(rows).astype(np.int32), np.concatenate(columns)
    return csr_matrix((np.ones(len(places[0])), places), shape=(size, len(keys))), keys


def _fit(matrix: Any, classes: NDArray[Any], class_count: int, options: SvmOptions) -> NDArray[np.float64]:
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
        others = _fit(matrix[folds != fold], classes[folds != fold], weights.shape[1], options)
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

    def scores(self, values: Mapping[str, Extracted], size: int) -> Scores:
        """Each instance's score for each label."""
        rows: list[int] = []
        counts: list[int] = []
        for name, row_of in self._rows.items():
            rows += map(row_of.get, values[name].values, repeat(0))
            counts += values[name].counts
        owners = np.repeat(np.arange(len(counts)) % max(size, 1), counts)
        by_label = [np.bincount(owners, weights, size) for weights in self._weights.take(rows, axis=0).T]
        scores: Scores = np.array(by_label, np.float32).T + self._bias
        return scores

    def predict(self, values: Mapping[str, Extracted], size: int) -> list[str]:
        return [self.labels[number] for number in self.scores(values, size).argmax(axis=1).tolist()]

    def probabilities(self, values: Mapping[str, Extracted], size: int) -> Scores:
        """Meaningful only for a calibrated model."""
        scores = self.scores(values, size)
        odds: Scores = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]
