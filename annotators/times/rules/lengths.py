"""Durations and counts."""

from chronocas.annotators.times.calendar import Period
from chronocas.annotators.times.lookalikes import periods
from chronocas.annotators.times.meanings import Count, Duration, Meaning, Vague
from chronocas.annotators.times.rule import rule
from chronocas.annotators.times.vocabulary import (
    ANY_UNIT,
    BRITISH_LENGTH,
    LENGTH,
    NUMBER,
    NUMBERS,
    UNIT,
    count,
    length,
    period,
)

_STRETCH = "(?:past|last|next|first|previous|preceding|following|ensuing|coming)"


@rule(
    rf"(?:the {_STRETCH} |past |last |next |another )?(?P<written>{LENGTH})(?:(?<=s)'(?!\w))?",
    trigger=ANY_UNIT,
    guard=periods.duration,
    examples={
        "x[3 days]": "P3D",
        "the past two weeks": "P2W",
        "several hours": "PT3H",
        "half an hour": "PT30M",
        "a six-week": "P6W",
        "twenty-four hours": "PT24H",
        "for [5d]": "P5D",
        "7-10 days": "P7D",
        "two and a half years": "P30M",
    },
)
def duration(written: str) -> Meaning:
    return Duration(length(written).whole())


@rule(
    rf"the {_STRETCH} (?P<unit>week|fortnight|month|year|decade|hour|day(?= or))"
    r"(?P<half> and a half)?(?: or (?:so|two))?",
    r"(?P<unit>hour|day|week|month|year)-?long",
    r"all (?P<unit>day|week|month)",
    trigger=rf"{UNIT}|\w+long",
    guard=lambda place: not place.precedes("of (?!life)"),
    examples={"over [the past month]": "P1M"},
)
def one_unit(unit: str, half: str = "") -> Meaning:
    return Duration(period(1.5 if half else 1, unit).whole())


@rule(
    rf"(?P<hours>{NUMBER}) ?(?:hours?|hrs?|h),? ?(?:and )?(?P<minutes>{NUMBER}) ?(?:minutes?|mins?|m)",
    trigger="hours?|hrs?|h",
    examples={"2 hours and 15 minutes": "PT135M"},
)
def hours_and_minutes(hours: str, minutes: str) -> Meaning:
    return Duration(Period(count(hours) * 60 + count(minutes), "minute"))


@rule(
    rf"(?P<written>{BRITISH_LENGTH})",
    trigger=BRITISH_LENGTH,
    guard=periods.british_length,
    examples={"[3/7] history of cough": "P3D", "for [6/52]": "P6W"},
)
def british_shorthand(written: str) -> Meaning:
    return Duration(length(written))


@rule(
    r"(?:many|some|a number of) (?:hours|days|weeks|months|years)",
    r"(?<=for\s)(?:hours|days|weeks|months|years|decades)",
    trigger="hours|days|weeks|months|years|decades",
    examples={"many years": None, "for [months]": None},
)
def long_while() -> Meaning:
    return Vague("DURATION")


@rule(
    rf"(?P<times>{NUMBERS}) (?:times|occasions)",
    r"(?P<times>once|twice|thrice)",
    rf"(?:x ?|times )(?P<times>\d\d?|(?<=\s){NUMBER})",
    r"(?P<times>\d)x",
    trigger="times|occasions|once|twice|thrice|x",
    guard=periods.repetition,
    examples={"three times": "R3", "twice": "R2", "emesis [x2]": "R2"},
)
def repetitions(times: str) -> Meaning:
    return Count(count(times))
