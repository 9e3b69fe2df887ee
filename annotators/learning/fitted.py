"""Features that depend on labels. A feature function never sees one, so the SVM learner completes these itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning.instances import Extracted, Instances, design_matrix
from chronocas.engine.document import Span
from chronocas.engine.errors import ChronocasError
from chronocas.engine.features import Feature, FeatureFunction, Scope, span_feature

_PMI_FOLDS = 4
_RAREST = 2  # A value that is seen less often has no PMI.


@span_feature()
def previous_label(span: Span) -> Iterable[str]:
    """The label that this classifier gave to the span before it. Spans are then decoded from left to right."""
    return ()


def _check_pmi(feature: Feature, threshold: float = 0) -> Iterable[str]:
    if not isinstance(feature, Feature) or feature.scope == Scope.TOKEN or not isinstance(threshold, int | float):
        raise ValueError("PMI is taken of a span feature or a pair feature, as in pmi_above(inside(lower), 0).")
    return ()


@partial(FeatureFunction, scope=None, requires=_check_pmi)
def pmi_above(subject: Any, feature: Feature, threshold: float) -> Iterable[str]:
    """The labels with which one of the feature's values has a pointwise mutual information above the threshold."""
    values: Iterable[str] = feature.extract(subject)
    return values


@partial(FeatureFunction, scope=None, requires=_check_pmi)
def pmi_strongest(subject: Any, feature: Feature) -> Iterable[str]:
    """The label for which the pointwise mutual information of the feature's values has the highest sum."""
    values: Iterable[str] = feature.extract(subject)
    return values


PREVIOUS_LABEL = previous_label.name
_PMI = (f"{pmi_above.name}(", f"{pmi_strongest.name}(")


@dataclass
class PmiTable:
    """For the feature `name`: each value's PMI, in bits, with each label. Row 0 is for unknown values."""

    name: str
    rows: Mapping[str, int]
    table: NDArray[np.float32]

    @classmethod
    def fit(cls, name: str, notes: Sequence[Instances], labels: Sequence[str]) -> "PmiTable":
        matrix, keys = design_matrix(notes, [name])
        is_label = np.array([label for note in notes for label in note.labels], str)[:, None] == np.array(labels)
        counts = matrix.T @ is_label.astype(float)
        kept = np.flatnonzero(counts.sum(axis=1) >= _RAREST)
        prior = (counts.sum(axis=0) + 1) / (counts.sum() + len(labels))
        # One imagined occurrence, shared out as the labels are, keeps the logarithm finite.
        chances = (counts[kept] + prior) / (counts[kept].sum(axis=1, keepdims=True) + 1)
        table = np.pad(np.log2(chances / prior), ((1, 0), (0, 0))).astype(np.float32)
        return cls(name, {keys[column][1]: row for row, column in enumerate(kept.tolist(), start=1)}, table)

    def apply(self, raw: Extracted) -> Extracted:
        """The numbers of the labels that each instance's values point to."""
        size = len(raw.counts)
        found = self.table.take(list(map(self.rows.get, raw.values, repeat(0))), axis=0)
        owners = np.repeat(np.arange(size), raw.counts)
        totals = np.zeros((size, self.table.shape[1]))
        if self.name.startswith(_PMI[0]):
            np.add.at(totals, owners, found > float(self.name[:-1].rpartition(",")[2]))
            marked = totals > 0
        else:
            np.add.at(totals, owners, found)
            marked = (totals > 0) & (totals == totals.max(axis=1, keepdims=True))
        return Extracted(list(map(str, marked.nonzero()[1].tolist())), marked.sum(axis=1).tolist())


def completed(notes: Sequence[Instances], features: Sequence[str]) -> list[Instances]:
    """Training notes with these features filled in. A note's PMI comes from other notes, as it will when annotating."""
    labels = sorted({label for note in notes for label in note.labels})
    values = [{name: note.values[name] for name in features} for note in notes]
    for name in features:
        if any(f"{opening}{inner}" in name for opening in ("(", " ") for inner in (*_PMI, PREVIOUS_LABEL)):
            problem = f'"{name}" has a PMI feature or {PREVIOUS_LABEL} inside another feature'
            raise ChronocasError("bad-feature", f"{problem}. List it on its own.")
        if name == PREVIOUS_LABEL:
            for note, own in zip(notes, values, strict=True):
                own[name] = labels_before(note.labels)
        for fold in range(_PMI_FOLDS) if name.startswith(_PMI) else ():
            table = PmiTable.fit(name, [note for n, note in enumerate(notes) if n % _PMI_FOLDS != fold], labels)
            for own in values[fold::_PMI_FOLDS]:
                own[name] = table.apply(own[name])
    return [Instances(own, note.labels) for own, note in zip(values, notes, strict=True)]


def labels_before(labels: Sequence[str | None]) -> Extracted:
    """The values of `previous_label`, as far as the labels are known."""
    before = [None, *labels][:-1]
    return Extracted([label for label in before if label], [int(bool(label)) for label in before])


def pack_pmi(notes: Sequence[Instances], features: Sequence[str], labels: Sequence[str]) -> dict[str, Any]:
    """A model's parts for its PMI features, if it has any."""
    tables = [PmiTable.fit(name, notes, labels) for name in features if name.startswith(_PMI)]
    if not tables:
        return {}
    values = {table.name: list(table.rows) for table in tables}
    return {"pmi_values": values, "pmi": np.concatenate([table.table for table in tables]).astype(np.float16)}


def unpack_pmi(parts: Mapping[str, Any]) -> list[PmiTable]:
    tables, first = [], 0
    for name, values in parts.get("pmi_values", {}).items():
        rows = {value: row for row, value in enumerate(values, start=1)}
        tables.append(PmiTable(name, rows, parts["pmi"][first : first + len(rows) + 1].astype(np.float32)))
        first += len(rows) + 1
    return tables
