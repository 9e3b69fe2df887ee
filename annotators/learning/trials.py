"""What the CRF and SVM tasks share for feature selection."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning import svm
from chronocas.annotators.learning.fitted import completed
from chronocas.annotators.learning.instances import Instances, design_matrix
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.training.selection.protocol import Residuals


def every_label(*parts: Sequence[Any]) -> list[str]:
    """Over all folds, so that each fold's residuals have the same columns."""
    return sorted({label for notes in parts for note in notes for label in note.labels})


def one_hot(labels: Sequence[str], known: Sequence[str]) -> NDArray[np.float32]:
    marks: NDArray[np.float32] = np.equal.outer(np.array(labels, str), np.array(known, str)).astype(np.float32)
    return marks


def fold_f1(score: Score) -> float:
    """A fold with nothing to find must not make the harmonic mean zero."""
    return score.f1 if score.gold or score.found else 1.0


def held_out_predictions(
    features: Sequence[str], training: Sequence[Instances], held_out: Sequence[Instances], options: svm.SvmOptions
) -> tuple[list[str], list[str], Residuals]:
    """The gold labels, the predicted ones, and the slopes of the hinge loss. Calibration would cost four more fits."""
    classifier = svm.Svm(svm.train_svm(training, features, replace(options, calibrated=False)))
    scores = np.concatenate([classifier.scores(note.values, len(note.labels)) for note in held_out])
    gold = [label for note in held_out for label in note.labels]
    signs = 2 * one_hot(gold, classifier.labels) - 1
    residuals = signs * np.maximum(0, 1 - signs * scores) @ one_hot(classifier.labels, every_label(training, held_out))
    return gold, [classifier.labels[best] for best in scores.argmax(axis=1).tolist()], residuals


def instance_indicators(feature: str, examples: Sequence[Instances]) -> Any:
    return design_matrix(completed(examples, [feature]), [feature])[0]
