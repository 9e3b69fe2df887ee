"""Matching and scoring spans, as the i2b2 2012 task did."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from chronocas.engine.evaluation.scores import Score
from chronocas.engine.notes import Event, Time

Mention = TypeVar("Mention", Event, Time)
_PERIOD = re.compile(r"(R\d*)?P(T?)(\d*\.?\d+)([SMHDWY])")
# The i2b2 scorer's month is four weeks, and its year 48.
_HOURS = {"TS": 1 / 3600, "TM": 1 / 60, "TH": 1, "H": 1, "D": 24, "TD": 24, "W": 168, "M": 672, "Y": 8064}


def match(these: Sequence[Mention], those: Sequence[Mention]) -> list[Mention | None]:
    """For each of these, the one of those that shares the most text with it, if any does."""
    ordered = sorted(those, key=lambda mention: mention.begin)
    begins = [mention.begin for mention in ordered]
    furthest = list(accumulate((mention.end for mention in ordered), max))
    matches = []
    for this in these:
        nearby = ordered[bisect_left(furthest, this.begin + 1) : bisect_left(begins, this.end)]
        touching = [that for that in nearby if that.end > this.begin]
        matches.append(min(touching, key=lambda t: abs(t.begin - this.begin) + abs(t.end - this.end), default=None))
    return matches


def is_exact(this: Mention, that: Mention | None) -> bool:
    """Punctuation at either end does not count."""
    return that is not None and re.findall(r"\w+", this.text) == re.findall(r"\w+", that.text)


def span_scores(found: Sequence[Mention], gold: Sequence[Mention]) -> dict[str, Score]:
    """An overlap that is not exact earns nothing, half, or all."""
    sides = [list(zip(these, match(these, those), strict=True)) for these, those in ((found, gold), (gold, found))]
    exact = [sum(is_exact(this, that) for this, that in side) for side in sides]
    inexact = [sum(that is not None and not is_exact(this, that) for this, that in side) for side in sides]
    return {
        scheme: Score(exact[0] + credit * inexact[0], len(found), exact[1] + credit * inexact[1], len(gold))
        for scheme, credit in (("exact", 0), ("partial", 0.5), ("overlap", 1))
    }


def same_value(found: str | None, gold: str | None) -> bool:
    """Case does not matter, and equal periods are equal in any unit: P2W is P14D."""
    return _comparable(found) == _comparable(gold)


def _comparable(value: str | None) -> object:
    period = _PERIOD.fullmatch((value or "").upper())
    if period and (hours := _HOURS.get(period[2] + period[4])):
        return period[1], round(float(period[3]) * hours, 3)
    return value and value.upper()
