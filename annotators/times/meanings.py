"""What a phrase means, before any anchor is known. The resolver turns meanings into values."""

from dataclasses import KW_ONLY, dataclass
from enum import Enum, IntEnum
from typing import TypeAlias

from chronocas.annotators.times.calendar import Period


class Anchor(Enum):
    """What a phrase counts from. The values read on from "counted from"."""

    NOTE = "the note's date"
    VISIT = "the visit"
    ADMISSION = "the admission"
    DISCHARGE = "the discharge"
    OPERATION = "the operation"
    BIRTH = "the birth"
    DELIVERY = "the delivery"  # A mother's, or a baby's own birth.
    NARRATIVE = "the last date in the story"
    NIGHT = "the night beside the note's date or the story's"
    PLAN = "the day of the plan"  # The discharge or the operation that the note records, or else its own date.
    COURSE = "the start of the count"  # "Day 3" of a drug, an illness or a stay.


class Lean(IntEnum):
    """Which of its yearly, monthly or weekly returns a phrase picks."""

    PAST = -1
    SAME = 0  # The one in the anchor's own year.
    FUTURE = 1


@dataclass(frozen=True)
class Named:
    """The date that the note gives elsewhere to an event, such as the "biopsy" of "the day after the biopsy"."""

    word: str


@dataclass(frozen=True)
class Recurring:
    """A name that the calendar repeats. With no lean, the tense around the phrase decides."""

    _: KW_ONLY
    anchor: "Origin" = Anchor.NOTE
    lean: Lean | None = None


@dataclass(frozen=True)
class CalendarDate(Recurring):
    """Any of the parts may be missing. A year under 100 lacks its century."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    swappable: bool = False  # Written in digits, so a day-first note means month and day the other way round.


@dataclass(frozen=True)
class Holiday(Recurring):
    name: str
    year: int | None = None


@dataclass(frozen=True)
class Season(Recurring):
    """Its value is the year that holds its middle month."""

    month: int


@dataclass(frozen=True)
class Weekday(Recurring):
    number: int  # Monday is 0.
    weeks_back: int = 0


@dataclass(frozen=True)
class Shift:
    anchor: "Origin"
    by: Period | None = None  # None keeps the anchor, however finely it is known.


@dataclass(frozen=True)
class CountedDay:
    """A numbered day. `first` is the number of the anchor's own day."""

    anchor: Anchor
    number: int
    first: int


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int = 0
    day: "Meaning | None" = None  # None: the day that the story has reached.
    twelve_hour: bool = False  # It might be morning or afternoon.


@dataclass(frozen=True)
class Duration:
    length: Period


@dataclass(frozen=True)
class Frequency:
    gap: Period


@dataclass(frozen=True)
class Count:
    times: int


@dataclass(frozen=True)
class Vague:
    """A time that has no value, such as "postoperatively" or "many years ago"."""

    kind: str


Meaning: TypeAlias = Recurring | Shift | CountedDay | Clock | Duration | Frequency | Count | Vague
Origin: TypeAlias = Anchor | Named | Meaning

_KINDS = {Clock: "TIME", Duration: "DURATION", Frequency: "FREQUENCY", Count: "QUANTIFIER"}


def days(amount: float) -> Period:
    return Period(amount, "day")


def kind_of(meaning: Meaning) -> str:
    if isinstance(meaning, Vague):
        return meaning.kind
    if isinstance(meaning, Shift) and meaning.by and meaning.by.unit in ("hour", "minute", "second"):
        return "TIME" if meaning.by.unit != "hour" or abs(meaning.by.amount) < 24 else "DATE"
    return _KINDS.get(type(meaning), "DATE")


def is_dated(meaning: Meaning) -> bool:
    """Whether it is a place in time, rather than a length or a rate."""
    return kind_of(meaning) in ("DATE", "TIME")


def root(origin: Origin) -> Anchor | Named | None:
    """What it counts from in the end, or None if it needs no anchor."""
    match origin:
        case Anchor() | Named():
            return origin
        case CalendarDate(year=int()) | Holiday(year=int()):
            return None
        case Recurring() | Shift() | CountedDay():
            return root(origin.anchor)
        case Clock():
            return root(origin.day or Anchor.NARRATIVE)
    return None
