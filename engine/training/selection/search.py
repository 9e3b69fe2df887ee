"""Floating forward selection (Pudil et al., 1994), as Roberts, Rink and Harabagiu (2013) use it."""

import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Protocol

log = logging.getLogger(__name__)

EPSILON = 0.0001
_SHORTLISTS = 3  # A screened search ends when this many in a row hold nothing useful.
FeatureSet = frozenset[str]


class OutOfTimeError(Exception):
    """The time budget is spent."""


class Judge(Protocol):
    def scores(self, sets: Sequence[FeatureSet]) -> list[float]:
        """Each set's cross-validated score."""

    def promise(self, chosen: FeatureSet, candidates: Sequence[str]) -> list[float]:
        """A cheap estimate, never negative, of how much each candidate would add."""


class Search:
    """Without a `shortlist` every step tries every feature, which is the published algorithm."""

    def __init__(
        self, judge: Judge, candidates: Sequence[str], shortlist: int | None = None, most: int | None = None
    ) -> None:
        self.chosen: list[str] = []
        self.score = 0.0
        self.finished = False
        self._judge = judge
        self._candidates = candidates
        self._shortlist = shortlist
        self._most = most or len(candidates)
        self._failures: Counter[str] = Counter()
        self._worth: dict[str, float] = {}  # What the score last lost without each chosen feature.

    def run(self, start: Sequence[str] = ()) -> None:
        """When time runs out, `chosen` is the best set so far."""
        with suppress(OutOfTimeError):
            if start:
                [self.score] = self._judge.scores([frozenset(start)])
                self.chosen = list(start)
                log.info("%.4f  the %d current features", self.score, len(start))
                self._prune()
            while len(self.chosen) < self._most and self._add():
                self._prune(spared=self.chosen[-1])
            self.finished = True
        self.chosen = self.chosen if len(self.chosen) <= self._most else []

    def _add(self) -> bool:
        chosen = frozenset(self.chosen)
        for batch in self._batches([name for name in self._candidates if name not in chosen]):
            scores = dict(zip(batch, self._judge.scores([chosen | {name} for name in batch]), strict=True))
            useful = [name for name in batch if scores[name] > self.score + EPSILON]
            self._failures.update(name for name in batch if name not in useful)
            if useful:
                best = max(useful, key=scores.__getitem__)
                self.chosen.append(best)
                self.score = scores[best]
                log.info("%.4f  + %s", self.score, best)
                # Each new feature may make an old one redundant, so old measurements count for less.
                self._worth = {name: worth / 2 for name, worth in self._worth.items()}
                return True
        return False

    def _batches(self, unused: list[str]) -> list[list[str]]:
        if self._shortlist is None or len(unused) <= self._shortlist:
            return [unused]
        promise = dict(zip(unused, self._judge.promise(frozenset(self.chosen), unused), strict=True))
        # A candidate that keeps failing its trials gives way to others.
        ranked = iter(sorted(unused, key=lambda name: -promise[name] / 2 ** self._failures[name]))
        return [list(islice(ranked, self._shortlist)) for _ in range(_SHORTLISTS)]

    def _prune(self, spared: str | None = None) -> None:
        while len(self.chosen) > 1:
            suspects = self._suspects([name for name in self.chosen if name != spared])
            reduced = self._judge.scores([frozenset(self.chosen) - {name} for name in suspects])
            scores = dict(zip(suspects, reduced, strict=True))
            self._worth |= {name: self.score - score for name, score in scores.items()}
            worst = max(suspects, key=scores.__getitem__)
            # At the cap, a feature that adds nothing makes room for one that might.
            floor = self.score - EPSILON if len(self.chosen) == self._most else self.score
            if scores[worst] <= floor and len(self.chosen) <= self._most:
                return
            self.chosen.remove(worst)
            self.score = scores[worst]
            del self._worth[worst]
            log.info("%.4f  - %s", self.score, worst)

    def _suspects(self, names: list[str]) -> list[str]:
        """With screening: those never tried for removal, and the few that were least missed."""
        if self._shortlist is None:
            return names
        measured = sorted((name for name in names if name in self._worth), key=self._worth.__getitem__)
        return [name for name in names if name not in self._worth] + measured[: max(1, self._shortlist // 3)]
