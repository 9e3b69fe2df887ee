"""Precision, recall and accuracy, as counts that add up over notes."""

from collections.abc import Set
from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    """Precision and recall each have their own count of hits, because matches need not be one to one."""

    precise: float = 0
    found: int = 0
    recalled: float = 0
    gold: int = 0

    @classmethod
    def of_sets(cls, found: Set[object], gold: Set[object]) -> "Score":
        return cls(len(found & gold), len(found), len(found & gold), len(gold))

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.precise + other.precise,
            self.found + other.found,
            self.recalled + other.recalled,
            self.gold + other.gold,
        )

    @property
    def precision(self) -> float:
        return self.precise / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.recalled / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0
