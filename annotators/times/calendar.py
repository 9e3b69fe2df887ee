"""Calendar arithmetic on days, months and years, and on the ISO strings that stand for them."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import IntEnum

from dateutil.easter import easter
from dateutil.relativedelta import MO, SU, TH, relativedelta


class Grain(IntEnum):
    """How much of a moment is known. The value is the length of its ISO string."""

    YEAR = 4
    MONTH = 7
    DAY = 10
    MINUTE = 16


# Each unit's ISO designator, the next finer unit, and how many of those it holds.
_UNITS = {
    "year": ("P{}Y", "month", 12),
    "month": ("P{}M", "day", 30),
    "week": ("P{}W", "day", 7),
    "day": ("P{}D", "hour", 24),
    "hour": ("PT{}H", "minute", 60),
    "minute": ("PT{}M", "second", 60),
    "second": ("PT{}S", "second", 1),
}
_UNIT_OF_DESIGNATOR = {written.format(""): unit for unit, (written, _, _) in _UNITS.items()}
_MOMENT = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d):(\d\d)|T.*)?)?)?(?::.*)?", re.ASCII)
_PERIOD = re.compile(r"(PT?)(\d{1,6}(?:\.\d+)?)([A-Z])", re.ASCII)
_SAME_DAY_HOURS = 6  # Without a clock time, a shift of more hours than this may well cross midnight.


@dataclass(frozen=True, slots=True)
class Period:
    amount: float
    unit: str

    @classmethod
    def parse(cls, value: str) -> "Period | None":
        match = _PERIOD.fullmatch(value)
        unit = match and _UNIT_OF_DESIGNATOR.get(match[1] + match[3])
        return cls(float(match[2]), unit) if match and unit else None

    def __str__(self) -> str:
        return _UNITS[self.unit][0].format(f"{round(self.amount, 2):g}")

    def __neg__(self) -> "Period":
        return Period(-self.amount, self.unit)

    def finer(self) -> "Period":
        _, unit, size = _UNITS[self.unit]
        return Period(self.amount * size, unit)

    def whole(self) -> "Period":
        """Half an hour is 30 minutes, and a year and a half is 18 months."""
        return self if self.amount % 1 == 0 or self.unit == "second" else self.finer()

    def divided(self, parts: float) -> "Period":
        """The gap between things that happen `parts` times in this period."""
        gap = Period(self.amount / parts, self.unit)
        return gap.whole() if gap.amount < 1 else gap


@dataclass(frozen=True, slots=True)
class Moment:
    """A year, month, day or minute, held by its start."""

    start: datetime
    grain: Grain = Grain.DAY

    @classmethod
    def of(cls, year: int, month: int | None = None, day: int | None = None) -> "Moment | None":
        """None for a date that the calendar does not have."""
        grain = Grain.YEAR if month is None else Grain.MONTH if day is None else Grain.DAY
        try:
            return cls(datetime(year, 1 if month is None else month, 1 if day is None else day), grain)
        except ValueError:
            return None

    @classmethod
    def parse(cls, value: str | None) -> "Moment | None":
        if not (match := _MOMENT.fullmatch(value or "")):
            return None
        moment = cls.of(*(int(part) for part in match.groups()[:3] if part))
        return moment.at(int(match[4]), int(match[5])) if moment and match[4] else moment

    def __str__(self) -> str:
        return self.start.isoformat()[: self.grain]

    @property
    def last_day(self) -> date:
        if self.grain >= Grain.DAY:
            return self.start.date()
        return self.start.date() + relativedelta(month=12 if self.grain == Grain.YEAR else None, day=31)

    def days_after(self, other: "Moment") -> int:
        """The gap between the two: negative when this one is earlier, and 0 when they overlap."""
        return max((self.start.date() - other.last_day).days, 0) or min((self.last_day - other.start.date()).days, 0)

    def cut(self, grain: Grain) -> "Moment | None":
        """The year, month or day that holds it. None when it is not known that finely."""
        if grain >= self.grain:
            return self if grain == self.grain else None
        return Moment.of(*(self.start.year, self.start.month, self.start.day)[: grain // 3])

    def at(self, hour: int, minute: int) -> "Moment | None":
        """A clock time on this day. Hours from 24 on run into the next."""
        if self.grain < Grain.DAY or hour > 47 or minute > 59:
            return None
        return Moment(datetime.combine(self.start, time()), Grain.MINUTE).plus(Period(hour * 60 + minute, "minute"))

    def plus(self, period: Period) -> "Moment | None":
        """Days and weeks give a day, months a month and years a year. None when this moment is too coarse for that."""
        try:
            return self._plus(period)
        except (OverflowError, ValueError):
            return None

    def _plus(self, period: Period) -> "Moment | None":
        amount, unit = period.amount, period.unit
        if unit == "year" and amount % 1 == 0:
            return Moment.of(self.start.year + int(amount))
        if unit in ("year", "month"):
            year, month = divmod(self.start.month - 1 + round(amount * 12 if unit == "year" else amount), 12)
            return Moment.of(self.start.year + year, month + 1) if self.grain >= Grain.MONTH else None
        shift = timedelta(**{f"{unit}s": amount})
        if unit not in ("week", "day"):
            if self.grain == Grain.MINUTE:
                return Moment((self.start + shift).replace(second=0, microsecond=0), Grain.MINUTE)
            if shift.seconds and abs(shift) > timedelta(hours=_SAME_DAY_HOURS):
                return None
        day = self.cut(Grain.DAY)
        return day and Moment(day.start + timedelta(round(shift / timedelta(1))))


def bounds(value: str | None) -> tuple[date, date] | None:
    """The first and last day of 2021, 2021-03 or 2021-03-08T14:30. None for any other value."""
    moment = Moment.parse(value)
    return (moment.start.date(), moment.last_day) if moment else None


def before(anchor_value: str | None, duration_value: str | None) -> str | None:
    """The day, month or year that lies a duration before a date: P2M before 2021-03-08 is 2021-01."""
    anchor, period = Moment.parse(anchor_value), Period.parse(duration_value or "")
    start = anchor.plus(-period) if anchor and period else None
    return str(start)[: Grain.DAY] if start else None


# From 1 January. The movable days are those of the United States.
HOLIDAYS = {
    "new years eve": relativedelta(month=12, day=31),
    "new years": relativedelta(month=1, day=1),
    "valentines": relativedelta(month=2, day=14),
    "st patricks": relativedelta(month=3, day=17),
    "mothers": relativedelta(month=5, day=1, weekday=SU(2)),
    "memorial": relativedelta(month=5, day=31, weekday=MO(-1)),
    "fathers": relativedelta(month=6, day=1, weekday=SU(3)),
    "independence": relativedelta(month=7, day=4),
    "labor": relativedelta(month=9, day=1, weekday=MO(1)),
    "halloween": relativedelta(month=10, day=31),
    "veterans": relativedelta(month=11, day=11),
    "thanksgiving": relativedelta(month=11, day=1, weekday=TH(4)),
    "christmas eve": relativedelta(month=12, day=24),
    "christmas": relativedelta(month=12, day=25),
    "boxing": relativedelta(month=12, day=26),
}
_AFTER_EASTER = {"good friday": -2, "easter monday": 1, "easter": 0}


def holiday(name: str, year: int) -> Moment | None:
    if not (new_year := Moment.of(year, 1, 1)):
        return None
    if name in _AFTER_EASTER:
        return Moment(datetime.combine(easter(year), time()) + timedelta(_AFTER_EASTER[name]))
    return Moment(new_year.start + HOLIDAYS[name])
