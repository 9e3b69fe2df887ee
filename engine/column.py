"""One string per token, stored so that work is done once per distinct value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


@dataclass
class Column:
    """Token i has the value `values[codes[i]]`. Codes of shape (k, tokens) give each token a bag of k values."""

    values: Sequence[str]
    codes: Indices

    @classmethod
    def of(cls, per_token: Sequence[str]) -> "Column":
        code_of = {value: code for code, value in enumerate(dict.fromkeys(per_token))}
        return cls(list(code_of), np.fromiter(map(code_of.__getitem__, per_token), np.intp, len(per_token)))

    def map(self, function: Callable[[str], str]) -> "Column":
        return Column(list(map(function, self.values)), self.codes)

    @cached_property
    def per_token(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))
