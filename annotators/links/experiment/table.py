"""The six rows, each with an interval from resampling the patients."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from chronocas.annotators.learning.instances import Instances
from chronocas.annotators.learning.kernels.composite import KernelOptions
from chronocas.annotators.learning.kernels.svm import feature_gram, tree_gram
from chronocas.annotators.links.closest import closest
from chronocas.annotators.links.experiment.search import DECAYS, Flags, Search, score
from chronocas.annotators.links.experiment.splits import Split
from chronocas.annotators.links.kernel import sentence_pairs
from chronocas.annotators.links.labels import gold_labels
from chronocas.annotators.links.views import VIEWS, tree
from chronocas.engine.document import Document
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.features import Feature
from chronocas.typesystem.access import metadata

BASELINES = {"CLOSEST-P": "time", "CLOSEST-R": "event"}
FLAT = "Flat Features (FF)"
_BAGS = ("bag-of-words", "bag-of-tags")
SYSTEMS = {
    FLAT: (),
    "FF+Bag Trees (BT)": _BAGS,
    "FF+BT+PET+PT": (*_BAGS, "path-enclosed", "path"),
    "FF+BT+FT": (*_BAGS, "feature"),
}
_RESAMPLES = 2000


@dataclass
class Pairs:
    """A corpus's pairs of a time and an event in one sentence."""

    features: Sequence[Feature]
    notes: list[Instances] = field(default_factory=list)
    patients: list[str] = field(default_factory=list)
    baselines: dict[str, list[bool]] = field(default_factory=lambda: {name: [] for name in BASELINES})

    def add(self, cas: Cas) -> None:
        pairs = list(sentence_pairs(Document(cas)))
        self.notes.append(Instances.of([*self.features, *map(tree, VIEWS)], pairs, gold_labels(cas, pairs)))
        self.patients += [metadata(cas).personId or metadata(cas).noteId] * len(pairs)
        for name, for_each in BASELINES.items():
            self.baselines[name] += closest(pairs, for_each)

    @property
    def gold(self) -> Flags:
        return np.array([label == "CONTAINS" for note in self.notes for label in note.labels], np.bool_)


@dataclass(frozen=True)
class Row:
    system: str
    score: Score
    interval: list[float]  # 95%, of the F1.
    gain_interval: list[float]  # 95%, of the F1 less that of the flat features on the same patients.
    settings: list[KernelOptions]  # What the search chose in each split.


def predictions(pairs: Pairs, splits: Sequence[Split]) -> Iterator[tuple[str, Flags, list[KernelOptions]]]:
    """Each system's answers for the test sets, end to end."""
    for name, flags in pairs.baselines.items():
        yield name, np.array(flags)[np.concatenate([split.test for split in splits])], []
    cosines = feature_gram(pairs.notes, [feature.name for feature in pairs.features])
    for name, views in SYSTEMS.items():
        grams = {decay: tree_gram(pairs.notes, [tree(view).name for view in views], decay) for decay in DECAYS}
        search = Search(cosines, {decay: gram for decay, gram in grams.items() if gram is not None}, pairs.gold)
        settings, found = zip(*map(search.run, splits), strict=True)
        del grams, search  # Before the next system's matrices are made.
        yield name, np.concatenate(found), list(settings)


def rows(pairs: Pairs, splits: Sequence[Split], answers: Sequence[tuple[str, Flags, list[KernelOptions]]]) -> list[Row]:
    tested = np.concatenate([split.test for split in splits])
    gold = pairs.gold[tested]
    names, patients = np.unique(np.array(pairs.patients)[tested], return_inverse=True)
    draws = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)

    def resampled_f1(found: Flags) -> NDArray[np.float64]:
        right, said, meant = (draws @ np.bincount(patients, flags) for flags in (found & gold, found, gold))
        f1: NDArray[np.float64] = 2 * right / np.maximum(said + meant, 1)
        return f1

    f1s = {name: resampled_f1(found) for name, found, _ in answers}
    return [
        Row(name, score(found, gold), _interval(f1s[name]), _interval(f1s[name] - f1s[FLAT]), settings)
        for name, found, settings in answers
    ]


def _interval(samples: NDArray[np.float64]) -> list[float]:
    return [float(end) for end in np.percentile(samples, [2.5, 97.5])]
