"""How a linear model stores its weights: a row for each value of each feature, and a column for each label."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.engine.models import Model

Scores = NDArray[np.float32]


def pack_weights(
    keys: Sequence[tuple[str, str]], weights: NDArray[Any], features: Sequence[str], smallest: float
) -> dict[str, Any]:
    """A model's parts. `keys` has the feature and value of each row; rows with no weight above `smallest` go."""
    rows: dict[str, list[int]] = {name: [] for name in features}
    for row in np.flatnonzero(np.abs(weights).max(axis=1, initial=0) > smallest).tolist():
        rows[keys[row][0]].append(row)
    return {
        "values": {name: [keys[row][1] for row in kept] for name, kept in rows.items()},
        "weights": weights[[row for kept in rows.values() for row in kept]].astype(np.float16),
    }


def unpack_weights(model: Model) -> tuple[dict[str, dict[str, int]], Scores]:
    """Each feature's row for each value, and the weights. Row 0 is all zeros, for unknown values."""
    numbers = count(1)
    rows = {name: dict(zip(values, numbers, strict=False)) for name, values in model.parts["values"].items()}
    return rows, np.pad(model.parts["weights"].astype(np.float32), ((1, 0), (0, 0)))
