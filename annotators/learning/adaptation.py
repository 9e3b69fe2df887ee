"""Teaching a linear model a few more notes, without the notes that it first learned from.

The model's own loss is minimised on the new notes, with a penalty on how far each weight moves. So what the model
already gets right changes little, and the weights of values that the notes never have do not change at all.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning import crf, svm
from chronocas.annotators.learning.fitted import PREVIOUS_LABEL, labels_before, unpack_pmi
from chronocas.annotators.learning.instances import Extracted, Instances, design_matrix
from chronocas.annotators.learning.weights import pack_weights, unpack_weights
from chronocas.engine.models import Model, read_manifest, read_model
from chronocas.engine.plan import Step

Array = NDArray[np.float64]
Key = tuple[str, str]

# What a move costs, as a multiple of half its square.
_CRF_PENALTY = 2.0
_HINGE_PENALTY = 30.0
_LOG_ODDS_PENALTY = 4.0
_ITERATIONS = 60
_UNSEEN_LABEL = -3.0  # The score from which a label that the model lacks starts.


def adapted(step: Step, examples: Sequence[Any]) -> Model | None:
    """The step's model, moved towards these examples. None unless it is a CRF or a linear SVM."""
    step.load()  # A model that is missing, or has other features, is reported as it is when annotating.
    kind = read_manifest(step.config.model)["kind"]
    if kind not in (crf.KIND, svm.KIND):
        return None
    model = read_model(step.config.model, kind, step.config.features)
    return (adapt_crf if kind == crf.KIND else adapt_svm)(model, examples, step.config)


def adapt_svm(model: Model, notes: Sequence[Instances], options: svm.SvmOptions) -> Model:
    problem = _Problem(model, [_completed(note, model) for note in notes])
    gold, counts = problem.gold, problem.gold.sum(axis=0)
    importance = np.where(gold, (counts.max() / np.maximum(counts, 1)) ** options.balance, 1)

    def hinge_loss(scores: Array, bias: Array) -> tuple[float, Array, Array]:
        sides = 2 * gold - 1
        shortfall = np.maximum(0, 1 - sides * (scores + bias))
        slopes = -2 * importance * sides * shortfall
        return (importance * shortfall**2).sum(), slopes, slopes.sum(axis=0)

    def log_loss(scores: Array, bias: Array) -> tuple[float, Array, Array]:
        from scipy.special import log_softmax

        logs = log_softmax(scores + bias, axis=1)
        slopes = np.exp(logs) - gold
        return -(logs * gold).sum(), slopes, slopes.sum(axis=0)

    # A calibrated model's scores are log-odds, and must stay so.
    loss, penalty = (log_loss, _LOG_ODDS_PENALTY) if options.calibrated else (hinge_loss, _HINGE_PENALTY)
    return problem.solve("bias", loss, penalty, options.smallest_weight)


def adapt_crf(model: Model, notes: Sequence[crf.Sequences], options: crf.CrfOptions) -> Model:
    problem = _Problem(model, list(map(_token_instances, notes)))
    firsts = np.cumsum([0, *(len(note.labels) for note in notes)])
    sentences = [first + np.array(s) for first, note in zip(firsts, notes, strict=False) for s in note.sentences]
    loss = _ChainLoss(sentences, problem.gold)
    return problem.solve("transitions", loss, _CRF_PENALTY, options.smallest_weight)


def _completed(note: Instances, model: Model) -> Instances:
    """The features that depend on labels, as the model fills them in when it annotates."""
    values = {**note.values, **{pmi.name: pmi.apply(note.values[pmi.name]) for pmi in unpack_pmi(model.parts)}}
    if PREVIOUS_LABEL in values:
        values[PREVIOUS_LABEL] = labels_before(note.labels)
    return Instances(values, note.labels)


def _token_instances(note: crf.Sequences) -> Instances:
    values = {}
    for name, column in note.columns.items():
        by_token = np.atleast_2d(np.array(column.values, object)[column.codes]).T
        values[name] = Extracted(by_token.ravel().tolist(), [by_token.shape[1]] * len(by_token))
    return Instances(values, note.labels)


class _Problem:
    """A model, widened by the values and labels that only the new notes have."""

    def __init__(self, model: Model, notes: Sequence[Instances]) -> None:
        self._model = model
        wanted = [label for note in notes for label in note.labels]
        self._labels = sorted({*model.parts["labels"], *wanted})
        self._old_labels = np.searchsorted(self._labels, model.parts["labels"])
        self.gold: Array = np.eye(len(self._labels))[np.searchsorted(self._labels, wanted)]

        self._matrix, seen = design_matrix(notes, model.features)
        rows, weights = unpack_weights(model)
        self._rows: dict[Key, int] = {(name, value): row - 1 for name in rows for value, row in rows[name].items()}
        self._seen_rows = [self._rows.setdefault(key, len(self._rows)) for key in seen]
        self._weights = np.zeros((len(self._rows), len(self._labels)))
        self._weights[: len(weights) - 1, self._old_labels] = weights[1:]

    def solve(
        self, part: str, loss: Callable[[Array, Array], tuple[float, Array, Array]], penalty: float, smallest: float
    ) -> Model:
        """`part` names the model's other parameters. `loss` takes the scores and those, and gives its slope in each."""
        from scipy.optimize import minimize

        old = self._model.parts[part]
        others = np.full([len(self._labels)] * old.ndim, _UNSEEN_LABEL)
        others[np.ix_(*[self._old_labels] * old.ndim)] = old
        scores = self._matrix @ self._weights[self._seen_rows]

        def split(moves: Array) -> tuple[Array, Array]:
            return moves[others.size :].reshape(-1, len(self._labels)), moves[: others.size].reshape(others.shape)

        def objective(moves: Array) -> tuple[float, Array]:
            of_weights, of_others = split(moves)
            value, by_score, by_others = loss(scores + self._matrix @ of_weights, others + of_others)
            slopes = np.concatenate([by_others.ravel(), (self._matrix.T @ by_score).ravel()])
            return value + penalty / 2 * float(moves @ moves), slopes + penalty * moves

        still = np.zeros(others.size + len(self._seen_rows) * len(self._labels))
        best = minimize(objective, still, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS, "maxcor": 5})
        of_weights, of_others = split(best.x)
        self._weights[self._seen_rows] += of_weights
        parts = pack_weights(list(self._rows), self._weights, self._model.features, smallest)
        parts |= {"labels": self._labels, part: (others + of_others).astype(np.float32)}
        return replace(self._model, parts=self._model.parts | parts)


class _ChainLoss:
    """A CRF's negative log-likelihood, by the forward-backward algorithm on all sentences at once."""

    def __init__(self, sentences: Sequence[NDArray[np.intp]], gold: Array) -> None:
        self._gold = gold
        self._starts = np.array([sentence[0] for sentence in sentences])
        lengths = np.array([len(sentence) for sentence in sentences])
        # The second tokens of the sentences, then the third, and so on.
        self._steps = [self._starts[lengths > step] + step for step in range(1, lengths.max())]
        self._later = np.concatenate([self._starts[:0], *self._steps])
        self._gold_moves = gold[self._later - 1].T @ gold[self._later]

    def __call__(self, scores: Array, transitions: Array) -> tuple[float, Array, Array]:
        scores = scores - scores.max(axis=1, keepdims=True)
        odds, moves = np.exp(scores), np.exp(transitions)
        # Each token's row is scaled to sum to one, so that long sentences do not underflow.
        scales = odds.sum(axis=1, keepdims=True)
        forward, backward = odds / scales, np.ones_like(odds)
        for here in self._steps:
            reached = forward[here - 1] @ moves * odds[here]
            scales[here] = reached.sum(axis=1, keepdims=True)
            forward[here] = reached / scales[here]
        onward = odds / scales
        for here in reversed(self._steps):
            onward[here] *= backward[here]
            backward[here - 1] = onward[here] @ moves.T
        expected_moves = forward[self._later - 1].T @ onward[self._later] * moves
        loss = np.log(scales).sum() - (scores * self._gold).sum() - (transitions * self._gold_moves).sum()
        return loss, forward * backward - self._gold, expected_moves - self._gold_moves
