"""Compiling inner loops with Numba. It is slow to import, so import the modules that use this only when needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    try:
        return cast(F, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # A read-only installation with no home folder has nowhere to keep the code.
        return cast(F, numba.njit(nogil=True)(function))
