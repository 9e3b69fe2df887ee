"""Frequencies, in words and as sigs."""

import re

from chronocas.annotators.times.calendar import Period
from chronocas.annotators.times.lookalikes import periods
from chronocas.annotators.times.meanings import Frequency, Meaning, Vague, days
from chronocas.annotators.times.rule import rule
from chronocas.annotators.times.vocabulary import (
    ANY_UNIT,
    DAY_WORD,
    LENGTH,
    NUMBER,
    NUMBERS,
    PART_OF_DAY,
    UNIT,
    WEEKDAY,
    YEAR,
    length,
    number,
    period,
)

_SIGS = {
    "qd|qday|qdaily|od|qhs|hs|qam|qpm|qn|om|nocte|mane|everyday": days(1),
    "bid|bd|bds": Period(12, "hour"),
    "tid|tds|qac": Period(8, "hour"),
    "qid|qds|achs": Period(6, "hour"),
    "qh|qhr": Period(1, "hour"),
    "qod": days(2),
    "qw|qwk|qweek|qweekly": Period(1, "week"),
    "biw": days(3.5),
    "tiw|mwf|tts": days(7 / 3),
    "qmo|qmonth|qmonthly": Period(1, "month"),
}
_GAP_OF_SIG = {sig: gap for sigs, gap in _SIGS.items() for sig in sigs.split("|")}
# Any letter may have its full stop.
_SIG = "|".join(r"\.?".join(sig) for sig in _GAP_OF_SIG)
_ADVERBS = {
    "hourly": Period(1, "hour"),
    "daily": days(1),
    "nightly": days(1),
    "weekly": Period(1, "week"),
    "biweekly": Period(2, "week"),
    "fortnightly": Period(2, "week"),
    "monthly": Period(1, "month"),
    "quarterly": Period(3, "month"),
    "semiannually": Period(6, "month"),
    "yearly": Period(1, "year"),
    "annually": Period(1, "year"),
}
_ADVERB = "|".join(_ADVERBS)
_TIMES = rf"(?P<times>(?:once|twice|thrice)(?: or twice)?|(?:{NUMBERS}|several|a few|a couple of) ?(?:times?|x))"
_EVERY = r"(?:every |each |q\.? ?)"
_AT_NIGHT = r"(?: (?:at bedtime|at night|in the (?:morning|evening)))?"


@rule(
    rf"(?P<sig>{_SIG})(?:(?<=\.[a-z])\.)?",
    r"(?P<sig>q\.? (?:h\.?s|a\.?m|p\.?m|d))(?:(?<=\.[a-z])\.)?",
    trigger=f"{_SIG}|q",
    guard=periods.sig,
    examples={"b.i.d.": "RPT12H", "TID": "RPT8H", "qhs": "RP1D", "QOD": "RP2D", "q hs": "RP1D", "5 mg [od]": "RP1D"},
)
def sig(sig: str) -> Meaning:
    return Frequency(_GAP_OF_SIG[re.sub("[. ]", "", sig)])


@rule(
    rf"{_EVERY}(?P<gap>{LENGTH})(?:(?<=\d[\s.]h)\.|(?<=\dh)\.(?=\s[a-z]))?",
    r"q\.? ?(?P<hours>\d\d?(?:-\d\d?)?)(?:\.h\.?|°)?",
    rf"(?P<hours>{NUMBERS})[\s-]?(?:hourly|hrly)",
    trigger="every|each|q|hourly|hrly",
    guard=lambda place: (
        not re.fullmatch(r"q\.? ?\d+", place.text)
        or (
            place.text.lstrip("q. ") in ("2", "4", "6", "8", "12", "24")
            and not place.follows(r"\d(?!\s)|\(|;", 2)
            and not place.precedes(YEAR)
        )
    ),
    examples={
        "q6h": "RPT6H",
        "every four to six hours": "RPT4H",
        "q.12": "RPT12H",
        "q 3 months": "RP3M",
        "8-hourly": "RPT8H",
    },
)
def every_so_long(gap: str = "", hours: str = "") -> Meaning:
    return Frequency(length(gap).whole() if gap else Period(number(hours), "hour"))


@rule(
    rf"{_EVERY}(?:(?P<skip>other|second|third|fourth) )?"
    rf"(?P<unit>{UNIT}|{PART_OF_DAY}|{WEEKDAY}(?: {PART_OF_DAY})?){_AT_NIGHT}",
    r"(?P<skip>alternate) (?P<unit>days|nights|weeks)",
    r"(?P<unit>(?:mon|tues|wednes|thurs|fri|satur|sun)days)",
    trigger=r"every|each|q|alternate|\w+days",
    examples={"every morning": "RP1D", "every other day": "RP2D", "every Monday": "RP1W", "alternate days": "RP2D"},
)
def every_unit(unit: str, skip: str = "") -> Meaning:
    amount = 2 if skip == "alternate" else number(skip)
    return Frequency(period(amount, "week" if re.match(rf"{WEEKDAY}s?\b", unit) else unit))


@rule(
    rf"{_TIMES}(?: (?:an?|per|each|every) | ?/ ?)(?P<unit>{ANY_UNIT}){_AT_NIGHT}",
    rf"{_TIMES}[\s-](?P<adverb>{_ADVERB}){_AT_NIGHT}",
    rf"{_TIMES} every (?P<within>{LENGTH})",
    rf"x ?(?P<times>\d)(?: ?/ ?| (?:a|per) )(?P<unit>{ANY_UNIT})",
    rf"(?P<times>{NUMBERS}) (?:days|nights) (?:a|per|each) (?P<unit>week|month)",
    trigger="once|twice|thrice|times?|x|days|nights",
    examples={"twice daily": "RPT12H", "three times a day": "RPT8H", "2x/week": "RP3.5D", "twice a year": "RP6M"},
)
def times_per(times: str, unit: str = "", adverb: str = "", within: str = "") -> Meaning:
    whole = length(within) if within else _ADVERBS[adverb] if adverb else period(1, unit)
    return Frequency(whole.divided(number(times) or 1))


@rule(
    rf"(?:(?P<amount>{NUMBER})-(?=weekly|monthly|yearly))?(?P<adverb>{_ADVERB}){_AT_NIGHT}",
    trigger=_ADVERB,
    guard=periods.habit,
    examples={"daily": "RP1D", "monthly": "RP1M", "3-monthly": "RP3M"},
)
def adverb(adverb: str, amount: str = "") -> Meaning:
    gap = _ADVERBS[adverb]
    return Frequency(Period(gap.amount * number(amount), gap.unit))


@rule(r"(?:at|before) (?:bedtime|h\.s\.?)", trigger=r"bedtime|h\.s", examples={"at bedtime": "RP1D"})
def at_bedtime() -> Meaning:
    return Frequency(days(1))


@rule(
    r"(?:an?|per) (?P<unit>day|night|week|month|year)",
    r"at night|in the (?:morning|evening)s?|(?:with|before) (?:breakfast|dinner|supper|bed)",
    trigger=f"{DAY_WORD}|mornings|evenings|week|month|year|breakfast|dinner|supper|bed",
    guard=periods.per_dose,
    examples={"10 mg [a day]": "RP1D", "one tablet [at night]": "RP1D"},
)
def per_dose(unit: str = "day") -> Meaning:
    return Frequency(period(1, unit))


@rule(
    r"(?P<twice>morning and (?:night|evening))",
    r"(?:with|before|after) (?:each|every) meal",
    trigger="morning|meal",
    examples={"morning and night": "RPT12H", "with each meal": "RPT8H"},
)
def by_routine(twice: str = "") -> Meaning:
    return Frequency(days(1).divided(2 if twice else 3))


@rule(
    r"q?ac ?(?:&|and|/|\+) ?q?hs|(?:before|with) meals and at bedtime",
    trigger="q?ac|meals",
    examples={"AC & HS": "RPT6H"},
)
def meals_and_bedtime() -> Meaning:
    return Frequency(_GAP_OF_SIG["achs"])


@rule(rf"{_EVERY}shift", trigger="shift|qshift", examples={"q shift": None})
def every_shift() -> Meaning:
    """A shift may be eight hours or twelve."""
    return Vague("FREQUENCY")


@rule(
    r"m[/-]w[/-]f|tu?[/-]th[/-]sa?t?",
    trigger="w|th",
    examples={"M/W/F": "RP2.33D"},
)
def weekday_letters() -> Meaning:
    return Frequency(_GAP_OF_SIG["mwf"])


@rule(
    rf"(?:every )?(?P<names>{WEEKDAY}s?(?:(?:[/,-] ?|,? and ){WEEKDAY}s?){{1,4}})",
    trigger=rf"{WEEKDAY}s?",
    guard=lambda place: re.search(r"every|days|/|-.*-", place.text) or place.clause_has(r"\w*dialysis|hd|mg"),
    examples={"Mon/Wed/Fri": "RP2.33D", "every Monday and Thursday": "RP3.5D"},
)
def on_weekdays(names: str) -> Meaning:
    return Frequency(days(7 / len(re.findall(WEEKDAY, names))))
