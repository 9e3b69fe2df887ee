"""Scoring sets of features by cross-validation, in parallel, and each only once."""

import multiprocessing
import signal
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from itertools import chain
from statistics import harmonic_mean
from typing import Any

import numpy as np
from tqdm import tqdm

from chronocas.engine.errors import ChronocasError
from chronocas.engine.training.selection.journal import Journal
from chronocas.engine.training.selection.protocol import Outcome, Residuals, Screenable, Selectable
from chronocas.engine.training.selection.screening import Screen
from chronocas.engine.training.selection.search import FeatureSet, OutOfTimeError

Job = tuple[FeatureSet, int]  # The features, and the fold to hold out.
_inherited: "Trials"  # Set only in a worker.


class Trials:
    """`folds` holds each fold's examples. `deadline` is on the clock of `time.monotonic`."""

    def __init__(
        self, task: Selectable, folds: Sequence[Sequence[Any]], journal: Journal, workers: int, deadline: float
    ) -> None:
        self.fits = 0
        self._task = task
        self._folds = folds
        self._journal = journal
        self._deadline = deadline
        self._indicators: dict[str, Any] = {}
        # The best set so far is the one that the next screening builds on.
        self._best: tuple[float, FeatureSet | None, list[Outcome]] = (-1.0, None, [])
        self._workers = None
        # Forked workers share the columns. Features are closures, which could not be sent to any other kind.
        if workers > 1 and "fork" in multiprocessing.get_all_start_methods():
            self._workers = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _inherit, (self,))

    def close(self) -> None:
        if self._workers:
            self._workers.shutdown(cancel_futures=True)

    def scores(self, sets: Sequence[FeatureSet]) -> list[float]:
        waiting = [features for features in sets if self._journal.get("folds", features) is None]
        numbers = range(len(self._folds))
        with closing(self._run([(features, fold) for features in waiting for fold in numbers])) as results:
            for features in waiting:
                outcomes = [next(results) for _ in numbers]
                self._journal.put("folds", features, [float(outcome.score) for outcome in outcomes])
                if (score := self._score(features)) > self._best[0]:
                    self._best = score, features, outcomes
        return [self._score(features) for features in sets]

    def promise(self, chosen: FeatureSet, candidates: Sequence[str]) -> list[float]:
        known = self._journal.get("promise", chosen) or {}
        if not known.keys() >= set(candidates):
            known = dict(zip(candidates, self._estimate(chosen, candidates), strict=True))
            self._journal.put("promise", chosen, known)
        return [known[name] for name in candidates]

    def test(self, job: Job) -> Outcome:
        features, fold = job
        training = [example for number, examples in enumerate(self._folds) if number != fold for example in examples]
        return self._task.test(sorted(features), training, self._folds[fold])

    def _score(self, features: FeatureSet) -> float:
        return float(harmonic_mean(self._journal.get("folds", features)))

    def _estimate(self, chosen: FeatureSet, candidates: Sequence[str]) -> list[float]:
        if not isinstance(self._task, Screenable):
            # One fold in place of all. Only the order matters, so the least useful candidate gets zero.
            scores = [float(outcome.score) for outcome in self._run([(chosen | {name}, 0) for name in candidates])]
            return [score - min(scores) for score in scores]
        _, best, outcomes = self._best
        if best != chosen:
            outcomes = list(self._run([(chosen, fold) for fold in range(len(self._folds))]))
        residuals: list[Residuals] = [outcome.residuals for outcome in outcomes if outcome.residuals is not None]
        screen, examples = Screen(residuals), list(chain.from_iterable(self._folds))
        promise = []
        for name in tqdm(candidates, "screening", disable=None, leave=False):
            self._check_time()
            if name not in self._indicators:
                self._indicators[name] = self._task.indicators(name, examples).astype(np.int8)
            promise.append(screen.promise(self._indicators[name]))
        return promise

    def _run(self, jobs: Sequence[Job]) -> Generator[Outcome, None, None]:
        outcomes: Iterator[Outcome] = self._workers.map(_test, jobs) if self._workers else map(self.test, jobs)
        try:
            for _ in tqdm(jobs, "fitting", disable=None, leave=False):
                self._check_time()
                self.fits += 1
                yield next(outcomes)
        except BrokenProcessPool:
            remedy = "Run the command again to resume, with fewer --workers if memory is short."
            raise ChronocasError("worker-died", f"A worker was stopped by the system. {remedy}") from None

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTimeError


def _inherit(trials: Trials) -> None:
    global _inherited
    _inherited = trials
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C then ends a fit at once, and without a traceback.


def _test(job: Job) -> Outcome:
    return _inherited.test(job)
