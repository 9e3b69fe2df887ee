"""Dividing patients into training, development and test sets, so that no patient is in two."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from chronocas.engine.column import Indices
from chronocas.engine.errors import ChronocasError

PAPER_FOLDS = 4  # Half for training, and a quarter each for development and test.


class Split(NamedTuple):
    """The numbers of the pairs in each set."""

    training: Indices
    development: Indices
    test: Indices


def deal(patients: Sequence[str], folds: int) -> Indices:
    """The fold of each entry. The patients are dealt out in order of id."""
    numbers: Indices = np.unique(patients, return_inverse=True)[1]
    return numbers % folds


def split_at(folds: Indices, development: int, test: int) -> Split:
    is_training = (folds != development) & (folds != test)
    return Split(*map(np.flatnonzero, (is_training, folds == development, folds == test)))


def rotations(folds: Indices, count: int) -> list[Split]:
    """Each fold is the test set once, with the fold before it for development. The last is the paper's split."""
    return [split_at(folds, (test - 1) % count, test) for test in range(count)]


def check(splits: Sequence[Split], patients: Sequence[str]) -> None:
    for split in splits:
        sets = [{patients[number] for number in part} for part in split]
        if not all(sets):
            problem = "A training, development or test set has no pair of a time and an event"
            raise ChronocasError("too-few-patients", f"{problem}. Give more patients, or fewer folds.")
        if shared := sorted((sets[0] & sets[1]) | (sets[0] & sets[2]) | (sets[1] & sets[2])):
            raise ChronocasError("shared-patient", f'"{shared[0]}" is in two of the sets. Keep each patient in one.')
