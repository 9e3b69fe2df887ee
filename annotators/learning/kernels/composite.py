"""Feature kernels, and how one is combined with the tree kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from chronocas.annotators.learning.kernels.trees import Matrix
from chronocas.engine.errors import suggest

FEATURE_KERNELS = ("linear", "polynomial", "rbf")
COMBINATIONS = ("sum", "product")


@dataclass(frozen=True, kw_only=True)
class KernelOptions:
    """The defaults are the paper's best."""

    feature_kernel: str = "polynomial"
    degree: int = 3  # Of the polynomial kernel.
    gamma: float = 1.0  # Of the RBF kernel.
    combination: str = "sum"
    tree_weight: float = 0.1  # Tau, in a sum.
    decay: float = 0.5  # Lambda. The smaller it is, the less large fragments count.
    cost: float = 10.0

    def __post_init__(self) -> None:
        for name, choices in (("feature_kernel", FEATURE_KERNELS), ("combination", COMBINATIONS)):
            if (value := getattr(self, name)) not in choices:
                raise ValueError(f'{name} cannot be "{value}". {suggest(value, choices)}')
        if not 0 < self.decay <= 1 or min(self.degree, self.gamma, self.cost) <= 0 or self.tree_weight < 0:
            raise ValueError("decay must be above 0 and at most 1, and the kernel's other numbers must be positive.")

    def kernel(self, cosines: Matrix, trees: Matrix | None) -> Matrix:
        """From the cosines of the feature vectors, and the sum of the views' normalized kernels if there are views."""
        flat = cosines
        if self.feature_kernel == "polynomial":
            flat = ((cosines + 1) / 2) ** self.degree
        elif self.feature_kernel == "rbf":
            flat = np.exp(2 * self.gamma * (cosines - 1))  # Unit vectors' squared distance is 2 - 2 cos.
        if trees is None:
            return flat
        return self.tree_weight * trees + flat if self.combination == "sum" else trees * flat


class Vectors:
    """Feature vectors that others are compared with. `keys` has the feature and value of each column."""

    def __init__(self, counts: Any, keys: Sequence[tuple[str, str]]) -> None:
        self._columns = {key: column for column, key in enumerate(keys)}
        self._transposed = _unit_rows(counts).T.tocsr()

    def cosines(self, counts: Any, keys: Sequence[tuple[str, str]]) -> Matrix:
        """Values that these vectors do not have still count towards the others' lengths."""
        columns = np.array([self._columns.get(key, -1) for key in keys], np.intp)
        cosines: Matrix = (_unit_rows(counts)[:, columns >= 0] @ self._transposed[columns[columns >= 0]]).toarray()
        return cosines


def _unit_rows(counts: Any) -> Any:
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    unit = counts.astype(np.float64)
    unit.data /= np.sqrt(np.bincount(rows, unit.data**2))[rows]
    return unit
