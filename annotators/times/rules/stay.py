"""Dates counted from an admission, a discharge, an operation or a birth."""

import re

from chronocas.annotators.times.lookalikes import neighbours, periods
from chronocas.annotators.times.meanings import Anchor, CountedDay, Lean, Meaning, Shift, Vague, Weekday, days
from chronocas.annotators.times.rule import rule
from chronocas.annotators.times.rules.relative import EARLIER, LATER, signed
from chronocas.annotators.times.vocabulary import (
    DETERMINER,
    LENGTH,
    LENGTH_END,
    NUMBER,
    ORDINAL,
    WEEKDAY,
    count,
    length,
    period,
    weekday_number,
)

_LANDMARKS = {
    Anchor.ADMISSION: r"admission|admit|presentation|presenting|arrival|hospitali[sz]ation|being admitted|coming in"
    r"|stay"
    r"|(?:s?he|you|they|the patient) (?:came in|arrived|presented|(?:was|were) admitted)",
    Anchor.DISCHARGE: r"discharge|d/c|(?:s?he|you|they|the patient) (?:went home|(?:was|were) discharged)",
    Anchor.OPERATION: r"surgery|operation|procedure|transplant(?:ation)?",
    Anchor.DELIVERY: r"delivery|giving birth",
    Anchor.BIRTH: r"birth",
    Anchor.VISIT: r"(?:this|today's) (?:visit|consultation|evaluation|appointment)",
}
_LANDMARK = rf"(?:{DETERMINER} )?(?:current |hospital )?(?P<landmark>{'|'.join(_LANDMARKS.values())})"
_NUMBERED = rf" ?(?:#|no\.|number|-|:(?=\d))? ?(?P<number>{NUMBER})"
_POSTOPERATIVE = r"post[\s-]*(?:op(?:erative)?|surgical|procedur(?:e|al)|transplant)\.?"
_POSTPARTUM = r"post[\s-]*(?:partum|natal|delivery)"
_PART = "day|date|morning|afternoon|evening|night"


def _anchor(landmark: str) -> Anchor:
    return next((anchor for anchor, words in _LANDMARKS.items() if re.fullmatch(words, landmark)), Anchor.VISIT)


@rule(
    rf"(?:{_POSTOPERATIVE}[\s-]days?|pods?|p\.o\.d\.?|po day){_NUMBERED}",
    rf"(?:the |his |her )?(?P<number>{ORDINAL}) (?:{_POSTOPERATIVE} (?:day|morning|night)|pod)",
    rf"(?:the )?(?P<number>{ORDINAL}) day (?:{_POSTOPERATIVE}|(?:{LATER}) (?:{DETERMINER} )?(?:surgery|operation))",
    rf"(?:day{_NUMBERED}) (?:{_POSTOPERATIVE}|postoperatively|(?:{LATER}) (?:{DETERMINER} )?(?:surgery|operation))",
    r"(?:day ?|d)\+ ?(?P<number>\d{1,3})",
    trigger=r"days?|d|pods?|p\.o\.d|morning|night",
    examples={
        "POD #3": "2021-03-12",
        "postoperative day one": "2021-03-10",
        "the second post-op day": "2021-03-11",
        "the third day after surgery": "2021-03-12",
        "day 2 post op": "2021-03-11",
        "on [day +4]": "2021-03-13",
    },
)
def postoperative_day(number: str) -> Meaning:
    """Surgeons count the day of the operation as day zero. A transplant counts the same way."""
    return CountedDay(Anchor.OPERATION, count(number), first=0)


@rule(
    rf"(?:{_POSTPARTUM}[\s-]day|ppd){_NUMBERED}",
    rf"(?:the |her )?(?P<number>{ORDINAL}) (?:{_POSTPARTUM} day|day {_POSTPARTUM})",
    rf"day{_NUMBERED} {_POSTPARTUM}",
    trigger="day|ppd",
    guard=lambda place: (
        not re.fullmatch(r"ppd[\s:-]*\w+", place.text) or place.follows("on", 4) or place.precedes("s/p")
    ),
    examples={"on [postpartum day 2]": "2021-02-22", "by [PPD#1]": "2021-02-21"},
)
def postpartum_day(number: str) -> Meaning:
    """A PPD is also a skin test, and packs per day."""
    return CountedDay(Anchor.DELIVERY, count(number), first=0)


@rule(
    rf"(?:(?:hospital|hosp\.?|admission|inpatient)[\s-]day|(?<=on\s)hospital days|hd){_NUMBERED}",
    rf"(?:the |his |her )?(?P<number>{ORDINAL}) (?:hospital|inpatient) (?:day|night)",
    rf"(?:(?:the |his |her )?(?P<number>{ORDINAL}) day|day ?#? ?(?P<plain>{NUMBER})) (?:of|in) (?:{DETERMINER} )?"
    r"(?:admission|hospitali[sz]ation|(?:hospital )?stay|hospital)",
    trigger="days?|hd|night",
    guard=lambda place: not place.precedes(r"x|times|days|hours|/"),
    examples={"HD#3": "2021-03-10", "the second hospital day": "2021-03-09", "day 4 of this admission": "2021-03-11"},
)
def hospital_day(number: str = "", plain: str = "") -> Meaning:
    """The day of admission is day one."""
    return CountedDay(Anchor.ADMISSION, count(number or plain), first=1)


@rule(
    rf"(?:day[\s-]of[\s-]life|dol){_NUMBERED}",
    rf"(?:the |his |her )?(?P<number>{ORDINAL}) day of life",
    rf"day{_NUMBERED} of life",
    trigger="life|dol",
    examples={"day of life 3": "2021-02-22", "DOL #1": "2021-02-20", "the second day of life": "2021-02-21"},
)
def day_of_life(number: str) -> Meaning:
    """The day of birth is day one, unless the note speaks of a day zero."""
    return CountedDay(Anchor.BIRTH, count(number), first=1)


@rule(rf"(?P<by>{LENGTH}) of life", trigger="life", examples={"two weeks of life": "2021-03-06"})
def time_of_life(by: str) -> Meaning:
    return Shift(Anchor.BIRTH, length(by))


@rule(
    rf"(?:icu )?day ?#? ?(?P<number>{NUMBER})",
    rf"the (?P<number>{ORDINAL}) day",
    trigger="day",
    guard=lambda place: (
        neighbours.unmeasured(place)
        and not place.follows(r"an?|per|every|each|/|next|that|same|other|one|\d-?", 8)
        and not place.precedes(r"times|weeks?|days?|months?|of (?:her|the) (?:last|menstrual)")
    ),
    examples={"This is [day 5] of cefazolin.": "2021-03-16", "On [day 2] he rested.": "2021-03-09"},
)
def numbered_day(number: str) -> Meaning:
    return CountedDay(Anchor.COURSE, count(number), first=1)


@rule(
    rf"(?P<by>{LENGTH}) (?P<direction>{EARLIER}|{LATER}|from|into)[\s-]{_LANDMARK}",
    rf"(?:the )?(?P<unit>{_PART}|week|month|year) (?P<direction>{EARLIER}|{LATER}) {_LANDMARK}",
    trigger=f"before|prior|preceding|ahead|{LATER}|from|into",
    behind=f"{LENGTH_END}|{_PART}",
    guard=periods.point_in_time,
    examples={
        "two days before admission": "2021-03-06",
        "the night prior to presentation": "2021-03-07",
        "one week after discharge": "2021-03-22",
        "the day after surgery": "2021-03-10",
    },
)
def from_landmark(direction: str, landmark: str, by: str = "", unit: str = "") -> Meaning:
    distance = length(by) if by else period(1, unit)
    return Shift(_anchor(landmark), distance if signed(direction) > 0 else -distance)


@rule(
    rf"(?:the )?(?P<name>{WEEKDAY}) (?P<direction>{EARLIER}|{LATER}) {_LANDMARK}",
    trigger=WEEKDAY,
    examples={"the Friday before admission": "2021-03-05"},
)
def weekday_from_landmark(name: str, direction: str, landmark: str) -> Meaning:
    return Weekday(weekday_number(name), anchor=_anchor(landmark), lean=Lean(signed(direction)))


@rule(
    rf"(?P<by>{LENGTH}) ?(?:pta|p\.t\.a\.?)",
    r"the (?:day|night|evening) pta",
    trigger=r"pta|p\.t\.a",
    guard=periods.point_in_time,
    examples={"3 days PTA": "2021-03-05", "the night PTA": "2021-03-07"},
)
def prior_to_admission(by: str = "1 day") -> Meaning:
    return Shift(Anchor.ADMISSION, -length(by))


@rule(
    rf"(?P<by>{LENGTH}) (?:post[\s-]?op(?:eratively)?|(?P<delivery>post[\s-]?partum))",
    trigger="post|postop|postoperatively|postpartum",
    guard=lambda place: periods.point_in_time(place) and not place.follows("is|now|she's|he's", 8),
    examples={"at [two weeks postoperatively]": "2021-03-23"},
)
def after_operation(by: str, delivery: str = "") -> Meaning:
    return Shift(Anchor.DELIVERY if delivery else Anchor.OPERATION, length(by))


@rule(
    rf"(?:the )?(?:{_PART}|time) of {_LANDMARK}",
    r"the day (?P<landmark>(?:s?he|you|they) "
    r"(?:came in|arrived|presented|went home|(?:was|were) (?:admitted|discharged)))",
    trigger=f"{_PART}|time",
    guard=lambda place: (
        not place.precedes(r":|\d+[/.-]\d+[/.-]|\d\d?/\d\d?(?!\d)")
        and not re.match("date|time|the time of (?!adm|dis|pres)", place.text)
    ),
    examples={"the day of discharge": "2021-03-15", "the morning of surgery": "2021-03-09"},
)
def day_of_landmark(landmark: str) -> Meaning:
    return Shift(_anchor(landmark), days(0))


@rule(
    r"(?P<landmark>admission|discharge|presentation)",
    trigger="admission|discharge|presentation",
    guard=lambda place: place.follows("on|at|upon|by", 6) and not place.precedes(":"),
    examples={"on [admission]": "2021-03-08", "at [discharge]": "2021-03-15"},
)
def at_landmark(landmark: str) -> Meaning:
    return Shift(_anchor(landmark), days(0))


@rule(
    r"(?:pre|post|intra|peri)[\s-]?op(?:eratively)?",
    trigger="(?:pre|post|intra|peri)?op(?:eratively)?|operatively",
    guard=lambda place: not place.precedes("diagnos[ie]s|dx|note|plan|:"),
    examples={"postoperatively": None, "pre-op": None},
)
def perioperative() -> Meaning:
    return Vague("PREPOSTEXP")
