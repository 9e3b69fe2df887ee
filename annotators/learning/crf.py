"""Linear-chain CRFs. sklearn-crfsuite trains them, and only their weights are kept.

CRFsuite's own files crash the process when damaged, and its tagger wants a string for every feature of every token.
Decoding from the weights looks each distinct value up once, and takes all of a note's sentences together.
"""

import ctypes
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np

from chronocas.annotators.learning.weights import Scores, pack_weights, unpack_weights
from chronocas.engine.column import Column, Indices
from chronocas.engine.models import Model

KIND = "crf"
_SENTENCES_AT_ONCE = 256


@dataclass(frozen=True, kw_only=True)
class CrfOptions:
    algorithm: str = "lbfgs"  # Or the much quicker "ap" (averaged perceptron) or "pa" (passive-aggressive).
    iterations: int = 100
    l1: float = 0.1
    l2: float = 0.1
    smallest_weight: float = 0.0  # A value whose weights are all smaller is left out of the model.


@dataclass
class Sequences:
    """One note's feature columns by name, its sentences, and a label for each token."""

    columns: Mapping[str, Column]
    sentences: Sequence[range]
    labels: Sequence[str]


def train_crf(notes: Sequence[Sequences], features: Sequence[str], options: CrfOptions) -> Model:
    from sklearn_crfsuite import CRF

    # CRFsuite sees numbers only, because NUL and lone surrogates break its strings.
    numbers: dict[tuple[str, str], str] = {}
    labels = sorted({label for note in notes for label in note.labels})
    label_numbers = {label: str(number) for number, label in enumerate(labels)}
    penalties = {"c1": options.l1, "c2": options.l2} if options.algorithm == "lbfgs" else {}
    crf = CRF(options.algorithm, max_iterations=options.iterations, all_possible_transitions=True, **penalties)
    # Its online algorithms shuffle with C's rand(), so a second fit in one process would differ from the first.
    ctypes.CDLL("ucrtbase" if os.name == "nt" else None).srand(1)
    crf.fit(
        (sentence for note in notes for sentence in _attributes(note, features, numbers)),
        ([label_numbers[label] for label in note.labels[s.start : s.stop]] for note in notes for s in note.sentences),
    )

    weights = np.zeros((len(numbers), len(labels)), np.float16)
    for (number, label), weight in crf.state_features_.items():
        weights[int(number), int(label)] = weight
    transitions = np.zeros((len(labels), len(labels)), np.float32)
    for (first, second), weight in crf.transition_features_.items():
        transitions[int(first), int(second)] = weight
    parts = pack_weights(list(numbers), weights, features, options.smallest_weight)
    return Model(KIND, list(features), {**parts, "labels": labels, "transitions": transitions})


def _attributes(
    note: Sequences, features: Sequence[str], numbers: dict[tuple[str, str], str]
) -> Iterator[list[list[str]]]:
    rows = []
    for name in features:
        column = note.columns[name]
        named = np.array([numbers.setdefault((name, value), str(len(numbers))) for value in column.values], object)
        rows.append(np.atleast_2d(named[column.codes]))
    by_token = np.concatenate(rows).T
    return (by_token[sentence.start : sentence.stop].tolist() for sentence in note.sentences)


def token_indicators(feature: str, notes: Sequence[Sequences]) -> Any:
    """A sparse matrix with a row for each token, and a column for each of the feature's values."""
    from scipy.sparse import csr_matrix

    numbers: dict[str, int] = {}
    by_note = []
    for column in (note.columns[feature] for note in notes):
        numbered = np.array([numbers.setdefault(value, len(numbers)) for value in column.values], np.int32)
        by_note.append(np.atleast_2d(numbered[column.codes]).T)
    width = np.repeat([codes.shape[1] for codes in by_note], [len(codes) for codes in by_note])
    places = np.concatenate([codes.ravel() for codes in by_note])
    return csr_matrix((np.ones(len(places)), places, np.cumsum([0, *width.tolist()])))


class Crf:
    def __init__(self, model: Model) -> None:
        self.labels: list[str] = model.parts["labels"]
        self.transitions: Scores = model.parts["transitions"]
        self._rows, self._weights = unpack_weights(model)

    def scores(self, columns: Mapping[str, Column], length: int) -> Scores:
        """Each token's score for each label."""
        total = np.zeros((length, len(self.labels)), np.float32)
        for name, row_of in self._rows.items():
            column = columns[name]
            rows = np.fromiter(map(row_of.get, column.values, repeat(0)), np.intp, len(column.values))
            by_value = self._weights.take(rows, axis=0)
            for codes in np.atleast_2d(column.codes):
                total += by_value.take(codes, axis=0)
        return total

    def decode(self, scores: Scores, sentences: Sequence[range], otherwise: str = "O") -> list[str]:
        """The best labels. Tokens outside these sentences get `otherwise`."""
        best = np.full(len(scores), len(self.labels))
        longest_first = sorted(sentences, key=len, reverse=True)
        for first in range(0, len(sentences), _SENTENCES_AT_ONCE):
            positions, chosen = _viterbi(scores, self.transitions, longest_first[first : first + _SENTENCES_AT_ONCE])
            best[positions] = chosen
        return list(map([*self.labels, otherwise].__getitem__, best.tolist()))

    def chances(self, scores: Scores, tags: Sequence[str]) -> Scores:
        """Each token's probability of each label, given its neighbours' tags. Sentence ends are ignored."""
        chosen = np.searchsorted(self.labels, tags)
        local = scores.copy()
        local[1:] += self.transitions[chosen[:-1]]
        local[:-1] += self.transitions.T[chosen[1:]]
        odds = np.exp(local - local.max(axis=1, keepdims=True))
        chances: Scores = odds / odds.sum(axis=1, keepdims=True)
        return chances


def _viterbi(scores: Scores, transitions: Scores, sentences: Sequence[range]) -> tuple[Indices, Indices]:
    """Step through all sentences at once. They come longest first, so those still running are always the first ones."""
    steps = np.arange(len(sentences[0]))[:, None]
    running = steps < np.array([len(sentence) for sentence in sentences])
    positions = (steps + np.array([sentence.start for sentence in sentences]))[running]
    counts = running.sum(axis=1).tolist()
    starts = np.cumsum([0, *counts]).tolist()
    moves = list(zip(starts, starts[1:], counts[1:], strict=False))

    best = scores[positions]
    leaving = transitions[:, None, :]
    for before, here, count in moves:
        best[here : here + count] += np.maximum.reduce(best[before : before + count].T[:, :, None] + leaving)
    chosen = best.argmax(axis=1)
    arriving = np.ascontiguousarray(transitions.T)
    for before, here, count in reversed(moves):
        onward = arriving.take(chosen[here : here + count], axis=0)
        chosen[before : before + count] = (best[before : before + count] + onward).argmax(axis=1)
    return positions, chosen
