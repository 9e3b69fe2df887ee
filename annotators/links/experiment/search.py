"""Choosing an SVM's settings on a development set, and then predicting the test set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning.kernels.composite import KernelOptions
from chronocas.annotators.learning.kernels.svm import fit_binary
from chronocas.annotators.learning.kernels.trees import Matrix
from chronocas.annotators.links.experiment.splits import Split
from chronocas.engine.column import Indices
from chronocas.engine.evaluation.scores import Score

Flags = NDArray[np.bool_]

DECAYS = (0.2, 0.5, 0.8)
COSTS = (0.1, 1.0, 10.0, 100.0)
_FEATURE_KERNELS = (
    KernelOptions(feature_kernel="linear"),
    KernelOptions(feature_kernel="polynomial", degree=2),
    KernelOptions(feature_kernel="polynomial", degree=3),
    KernelOptions(feature_kernel="rbf", gamma=0.5),
)
_COMPOSITES = (("sum", 0.1), ("sum", 0.5), ("sum", 2.0), ("product", 1.0))


def grid(has_trees: bool) -> Iterator[KernelOptions]:
    """Every kernel that is tried. Each is tried at every cost."""
    if not has_trees:
        yield from _FEATURE_KERNELS
        return
    for flat, decay, (combination, weight) in product(_FEATURE_KERNELS, DECAYS, _COMPOSITES):
        yield replace(flat, decay=decay, combination=combination, tree_weight=weight)


def score(found: Flags, gold: Flags) -> Score:
    right = int((found & gold).sum())
    return Score(right, int(found.sum()), right, int(gold.sum()))


@dataclass(frozen=True)
class Search:
    cosines: Matrix
    trees: Mapping[float, Matrix]  # The summed views at each decay. Empty for flat features alone.
    gold: Flags

    def run(self, split: Split) -> tuple[KernelOptions, Flags]:
        """The settings with the best development F1, and what they predict once trained on both of the other sets."""
        tried = []
        for options in grid(bool(self.trees)):
            found = self._predict(options, COSTS, split.training, split.development)
            f1s = [score(flags, self.gold[split.development]).f1 for flags in found]
            tried += [(f1, replace(options, cost=cost)) for f1, cost in zip(f1s, COSTS, strict=True)]
        _, best = max(tried, key=lambda trial: trial[0])
        [flags] = self._predict(best, (best.cost,), np.concatenate([split.training, split.development]), split.test)
        return best, flags

    def _predict(self, options: KernelOptions, costs: tuple[float, ...], known: Indices, asked: Indices) -> list[Flags]:
        def kernel(rows: Indices) -> Matrix:
            part = np.ix_(rows, known)
            return options.kernel(self.cosines[part], self.trees[options.decay][part] if self.trees else None)

        gram, across = kernel(known), kernel(asked)
        fitted = (fit_binary(gram, self.gold[known], cost) for cost in costs)
        return [across @ weights + bias > 0 for weights, bias in fitted]
