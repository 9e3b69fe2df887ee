"""What feature selection expects of a task, beyond `examples` and `fit`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from chronocas.engine.features import Feature, FeatureFunction, Scope

Residuals = NDArray[np.float32]


class Outcome(NamedTuple):
    """`residuals` has a row for each held-out instance: by how much each label's score should have been higher."""

    score: float
    residuals: Residuals | None = None


@runtime_checkable
class Selectable(Protocol):
    """Its examples are made once, with every candidate in its Config, and each trial reads a few of their columns."""

    def test(self, features: Sequence[str], training: Sequence[Any], held_out: Sequence[Any]) -> Outcome:
        """Fit with only these features, and score from 0 to 1. The same call must give the same outcome."""


@runtime_checkable
class Screenable(Protocol):
    """A task whose candidates can be ranked without a fit. Its `test` gives residuals, for no features too."""

    def indicators(self, feature: str, examples: Sequence[Any]) -> Any:
        """A SciPy CSR matrix with a row for each instance, and a column for each of the feature's values."""


@dataclass(frozen=True)
class Upstream:
    """What a pool of candidates can be built from."""

    functions: Mapping[str, FeatureFunction]
    types: Mapping[str, Sequence[str]]  # The annotation types that earlier steps add, with their string features.
    sample: Cas  # A note on which those steps have run.
    can_read: Callable[[Feature], bool]


Pool = Callable[[Scope, Upstream], Iterable[str]]
