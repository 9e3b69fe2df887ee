"""Ranking candidates without fitting: a useful one predicts the current model's mistakes in other notes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from chronocas.engine.training.selection.protocol import Residuals

_DAMPING = 3.0  # So that a value seen once or twice gets little weight.


class Screen:
    def __init__(self, residuals: Sequence[Residuals]) -> None:
        """The held-out residuals of each fold."""
        whole = np.concatenate(residuals)
        curvature = np.abs(whole)
        # What a mere change of bias would gain is no candidate's merit.
        whole -= curvature * whole.sum(axis=0) / (curvature.sum(axis=0) + _DAMPING)
        self._folds = [slice(*ends) for ends in pairwise(np.cumsum([0, *map(len, residuals)]).tolist())]
        self._slope, self._curvature = whole, curvature
        self._both = np.hstack([whole, curvature])

    def promise(self, indicators: Any) -> float:
        """The fall in loss from one Newton step on this feature's weights, each fold's being taken from the others."""
        blocks = [indicators[fold] for fold in self._folds]
        sums = [block.T @ self._both[fold] for block, fold in zip(blocks, self._folds, strict=True)]
        total = sum(sums)
        steps = []
        for block, own in zip(blocks, sums, strict=True):
            slope, curvature = np.hsplit(total - own, 2)
            steps.append(block @ (slope / (curvature + _DAMPING)))
        step = np.concatenate(steps)
        gain, cost = float((step * self._slope).sum()), float((step * step * self._curvature).sum())
        return gain * gain / cost if gain > 0 and cost > 0 else 0.0
