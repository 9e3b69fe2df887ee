"""Kernel SVMs in which labels compete. scikit-learn trains one for each label, and the support vectors are kept."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning.instances import Extracted, Instances, design_matrix
from chronocas.annotators.learning.kernels.composite import KernelOptions, Vectors
from chronocas.annotators.learning.kernels.trees import Forest, Matrix, Trees
from chronocas.annotators.learning.svm import Svm
from chronocas.annotators.learning.weights import Scores
from chronocas.engine.models import Model

KIND = "kernel-svm"
_CALIBRATION_FOLDS = 4


def view_trees(notes: Sequence[Instances], view: str) -> Trees:
    """A view is a feature whose values are the productions of one tree."""
    parts = [note.values[view] for note in notes]
    return Trees.of([name for part in parts for name in part.values], [size for part in parts for size in part.counts])


def tree_gram(notes: Sequence[Instances], views: Sequence[str], decay: float) -> Matrix | None:
    """The sum of the views' normalized kernels, between every two instances."""
    gram = None
    for view in views:
        trees = view_trees(notes, view)
        similarities = Forest(trees, decay).similarities(trees)
        gram = similarities if gram is None else np.add(gram, similarities, out=gram)
    return gram


def feature_gram(notes: Sequence[Instances], features: Sequence[str]) -> Matrix:
    matrix, keys = design_matrix(notes, features)
    return Vectors(matrix, keys).cosines(matrix, keys)


def fit_binary(gram: Matrix, is_positive: NDArray[np.bool_], cost: float) -> tuple[Matrix, float]:
    """Each instance's weight, which is zero unless it is a support vector, and the bias."""
    from sklearn.svm import SVC

    weights = np.zeros(len(gram))
    if is_positive.all() or not is_positive.any():
        return weights, 1.0 if is_positive.any() else -1.0
    svm = SVC(C=cost, kernel="precomputed").fit(gram, is_positive)
    weights[svm.support_] = svm.dual_coef_[0]
    return weights, float(svm.intercept_[0])


def fit_competing(
    gram: Matrix, classes: NDArray[np.intp], folds: NDArray[np.intp], cost: float
) -> tuple[Matrix, Matrix]:
    """A column of weights and a bias for each class. Platt scaling on held-out scores is folded into them."""
    from sklearn.linear_model import LogisticRegression

    def fit(rows: NDArray[np.bool_]) -> tuple[Matrix, Matrix]:
        part = gram[np.ix_(rows, rows)]
        fitted = [fit_binary(part, classes[rows] == number, cost) for number in range(classes.max() + 1)]
        return np.column_stack([weights for weights, _ in fitted]), np.array([bias for _, bias in fitted])

    weights, biases = fit(np.ones(len(gram), np.bool_))
    if len(biases) < 2 or len(np.unique(folds)) < 2:
        return weights, biases
    scores = np.zeros(weights.shape)
    for fold in np.unique(folds):
        other_weights, other_biases = fit(folds != fold)
        scores[folds == fold] = gram[np.ix_(folds == fold, folds != fold)] @ other_weights + other_biases
    scaling = LogisticRegression(max_iter=1000).fit(scores, classes)
    # For two classes scikit-learn gives only the log-odds of the second.
    missing = len(biases) - len(scaling.coef_)
    slopes, offsets = np.pad(scaling.coef_.T, ((0, 0), (missing, 0))), np.pad(scaling.intercept_, (missing, 0))
    return weights @ slopes, biases @ slopes + offsets


def train_kernel_svm(
    notes: Sequence[Instances], features: Sequence[str], views: Sequence[str], options: KernelOptions
) -> Model:
    gram = options.kernel(feature_gram(notes, features), tree_gram(notes, views, options.decay))
    labels, classes = np.unique([label for note in notes for label in note.labels], return_inverse=True)
    note_numbers = np.repeat(np.arange(len(notes)), [len(note.labels) for note in notes])
    weights, biases = fit_competing(gram, classes, note_numbers % _CALIBRATION_FOLDS, options.cost)
    # With one label there is no support vector, so the first instance stands in.
    support = np.flatnonzero(weights.any(axis=1)).tolist() or [0]

    matrix, keys = design_matrix(notes, features)
    used = np.unique(matrix[support].indices)
    vectors = matrix[support][:, used]
    parts: dict[str, Any] = {
        "labels": labels.tolist(),
        "settings": kernel_settings(options, views),
        "weights": weights[support].astype(np.float32),
        "bias": biases,
        "keys": [keys[column] for column in used],
        "counts": vectors.data.astype(np.int32),
        "columns": vectors.indices,
        "rows": vectors.indptr,
    }
    for view in views:
        trees = view_trees(notes, view).take(support)
        parts |= {f"{view}-names": trees.names, f"{view}-nodes": trees.nodes, f"{view}-starts": trees.starts}
    return Model(KIND, [*features, *views], parts)


def kernel_settings(options: KernelOptions, views: Sequence[str]) -> dict[str, Any]:
    """What must be the same in training and in annotating."""
    names = [field.name for field in fields(KernelOptions) if field.name != "cost"]
    return {name: getattr(options, name) for name in names} | {"views": sorted(views)}


class KernelSvm(Svm):
    def __init__(self, model: Model) -> None:
        from scipy.sparse import csr_matrix

        parts = model.parts
        settings = dict(parts["settings"])
        views = settings.pop("views")
        self.labels: list[str] = parts["labels"]
        self._options = KernelOptions(**settings)
        self._features = [name for name in model.features if name not in views]
        self._weights, self._bias = parts["weights"], parts["bias"]
        counts = csr_matrix(
            (parts["counts"], parts["columns"], parts["rows"]), (len(self._weights), len(parts["keys"]))
        )
        self._vectors = Vectors(counts, [tuple(key) for key in parts["keys"]])
        self._forests = {
            view: Forest(Trees(*(parts[f"{view}-{part}"] for part in ("names", "nodes", "starts"))), settings["decay"])
            for view in views
        }

    def scores(self, values: Mapping[str, Extracted], size: int) -> Scores:
        notes = [Instances(values, [""] * size)]
        cosines = self._vectors.cosines(*design_matrix(notes, self._features))
        views = [forest.similarities(view_trees(notes, view)) for view, forest in self._forests.items()]
        kernel = self._options.kernel(cosines, np.sum(views, axis=0) if views else None)
        return (kernel @ self._weights + self._bias).astype(np.float32)
