"""Choosing among the returns of a date that the calendar repeats: which March, which Monday, which 19th."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from chronocas.annotators.times.calendar import Grain, Moment, Period, holiday
from chronocas.annotators.times.meanings import (
    CalendarDate,
    Clock,
    Holiday,
    Lean,
    Meaning,
    Recurring,
    Season,
    Shift,
    Weekday,
    days,
)
from chronocas.annotators.times.vocabulary import BRITISH_WORDS

# How many days on the wrong side of the anchor a date may lie, before the tense is believed and it moves by a year.
_YEARLY_SLACK = {Lean.PAST: 30, None: 75, Lean.FUTURE: 45}
_YEARS_AHEAD = 10  # A two-digit year that would be further ahead than this is of the century before.
_UNANCHORED_PIVOT = 2040
_HALF_A_SEASON = 45  # Days.


def with_century(year: int, reference: Moment | None, tense: Lean | None) -> int:
    if year >= 100:
        return year
    latest = reference.start.year + (1 if tense == Lean.PAST else _YEARS_AHEAD) if reference else _UNANCHORED_PIVOT
    return latest - (latest - year) % 100


def in_year(meaning: Recurring, year: int) -> Moment | None:
    match meaning:
        case CalendarDate():
            return Moment.of(year, meaning.month, meaning.day)
        case Holiday():
            return holiday(meaning.name, year)
        case Season():
            return Moment.of(year, meaning.month)
    return None


def is_yearly(meaning: Recurring) -> bool:
    return not isinstance(meaning, Weekday) and not (isinstance(meaning, CalendarDate) and meaning.month is None)


def following(meaning: Recurring, told: Moment, either_side: bool) -> Moment | None:
    """Its next return after a date in the story. With `either_side`, its last if that is nearer."""
    later = choose(meaning, told, Lean.FUTURE)
    return choose(meaning, told, Lean.PAST) if either_side and later and later.days_after(told) > 183 else later


def choose(meaning: Recurring, anchor: Moment, tense: Lean | None) -> Moment | None:
    """The return that the phrase's own lean picks, or else the tense."""
    if isinstance(meaning, Weekday):
        return _weekday(meaning, anchor, tense)
    if isinstance(meaning, CalendarDate) and meaning.month is None:
        return _day_of_month(meaning, anchor, tense)
    year = anchor.start.year
    if meaning.lean == Lean.SAME:
        chosen = in_year(meaning, year)
    else:
        returns = [in_year(meaning, year + step) for step in (-2, -1, 0, 1)]
        if isinstance(meaning, Season) and meaning.lean:  # In August, "last summer" is not this one.
            returns = [middle for middle in returns if middle and abs(middle.days_after(anchor)) > _HALF_A_SEASON]
        is_day = all(moment.grain == Grain.DAY for moment in returns if moment)
        chosen = _pick(returns, anchor, meaning.lean, tense, _YEARLY_SLACK[tense] if is_day or not tense else 0)
    return chosen.cut(Grain.YEAR) if chosen and isinstance(meaning, Season) else chosen


def _pick(
    returns: Iterable[Moment | None], anchor: Moment, lean: Lean | None, tense: Lean | None, slack: int
) -> Moment | None:
    gaps = [(moment.days_after(anchor), moment) for moment in returns if moment]
    if lean == Lean.FUTURE or (lean is None and tense == Lean.FUTURE):
        return next((moment for gap, moment in gaps if gap >= (1 if lean else -slack)), None)
    return next((moment for gap, moment in reversed(gaps) if gap <= (-1 if lean else slack)), None)


def _day_of_month(meaning: CalendarDate, anchor: Moment, tense: Lean | None) -> Moment | None:
    months = [anchor.plus(Period(step, "month")) for step in (-1, 0, 1)]
    returns = [month and Moment.of(month.start.year, month.start.month, meaning.day) for month in months]
    return _pick(returns, anchor, meaning.lean, tense, slack=0)


def _weekday(meaning: Weekday, anchor: Moment, tense: Lean | None) -> Moment | None:
    ahead = meaning.number - anchor.start.weekday()
    if meaning.lean == Lean.SAME:
        return anchor.plus(days(ahead))
    if (meaning.lean or tense) == Lean.FUTURE:
        return anchor.plus(days(ahead % 7 or 7))
    is_today = ahead == 0 and meaning.lean is None and tense is None
    return anchor.plus(days(0 if is_today else -(-ahead % 7 or 7) - 7 * meaning.weeks_back))


def in_order(date: CalendarDate, day_first: bool) -> CalendarDate:
    """A date that can be read only one way is read that way, whatever the note's habit."""
    if not date.swappable or date.month is None or date.day is None:
        return date
    is_swapped = date.month > 12 or (day_first and date.day <= 12)
    return replace(date, month=date.day, day=date.month, swappable=False) if is_swapped else date


def is_day_first(meanings: Iterable[Meaning], known_days: Sequence[Moment], folded: str) -> bool | None:
    """What a note's own dates show: 23/04 can only be day-first, and 02/06/2016 is if the note is of 2 June.

    When they show nothing, British spelling does.
    """
    known = {(day.start.year % 100, day.start.month, day.start.day) for day in known_days}
    votes, is_unclear = 0, False
    for meaning in meanings:
        date = meaning.day if isinstance(meaning, Clock) else meaning.anchor if isinstance(meaning, Shift) else meaning
        if isinstance(date, CalendarDate) and date.swappable and date.month and date.day:
            if max(date.month, date.day) > 12:
                if min(date.month, date.day) <= 12:
                    votes += (1 if date.year is None else 3) * (1 if date.month > 12 else -1)
                continue
            is_unclear = True
            if date.year is not None:
                year = date.year % 100
                votes += 2 * (((year, date.day, date.month) in known) - ((year, date.month, date.day) in known))
    if votes:
        return votes > 0
    return True if is_unclear and re.search(BRITISH_WORDS, folded) else None
