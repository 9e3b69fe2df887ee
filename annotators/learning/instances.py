"""The feature values of spans or pairs, as the SVM learners take them."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

import numpy as np

from chronocas.engine.features import Feature


@dataclass(slots=True)
class Extracted:
    """One feature's values for a run of instances, end to end, and how many each instance has."""

    values: list[str]
    counts: list[int]

    @classmethod
    def of(cls, feature: Feature, subjects: Sequence[Any]) -> "Extracted":
        each = list(map(tuple, map(feature.extract, subjects)))
        return cls(list(chain.from_iterable(each)), list(map(len, each)))


@dataclass
class Instances:
    """One note's feature values by name, and a label for each instance."""

    values: Mapping[str, Extracted]
    labels: Sequence[str]

    @classmethod
    def of(cls, features: Iterable[Feature], subjects: Sequence[Any], labels: Sequence[str]) -> "Instances":
        """Equal values are stored once, because a whole corpus of them is held in memory."""
        values = {feature.name: Extracted.of(feature, subjects) for feature in features}
        for extracted in values.values():
            extracted.values = list(map(sys.intern, map(str, extracted.values)))
        return cls(values, labels)


def design_matrix(notes: Sequence[Instances], features: Sequence[str]) -> tuple[Any, list[tuple[str, str]]]:
    """A sparse matrix with a row for each instance, and the feature and value that each column stands for."""
    from scipy.sparse import csr_matrix

    size = sum(len(note.labels) for note in notes)
    keys: list[tuple[str, str]] = []
    rows, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    for name in features:
        values = list(chain.from_iterable(note.values[name].values for note in notes))
        column_of = {value: len(keys) + number for number, value in enumerate(dict.fromkeys(values))}
        keys += zip(repeat(name), column_of)
        counts = np.fromiter(chain.from_iterable(note.values[name].counts for note in notes), np.intp, size)
        rows.append(np.repeat(np.arange(size, dtype=np.int32), counts))
        columns.append(np.fromiter(map(column_of.__getitem__, values), np.int32, len(values)))
    places = np.concatenate(rows), np.concatenate(columns)
    return csr_matrix((np.ones(len(places[0])), places), shape=(size, len(keys))), keys
