"""Dates counted from the writing of the note, or from the point that its story has reached."""

from chronocas.annotators.times.lookalikes import periods
from chronocas.annotators.times.meanings import Anchor, Lean, Meaning, Named, Shift, Vague, days
from chronocas.annotators.times.rule import rule
from chronocas.annotators.times.rules.dates import picked
from chronocas.annotators.times.vocabulary import (
    ANY_UNIT,
    BRITISH_LENGTH,
    DAY_WORD,
    DETERMINER,
    LENGTH,
    LENGTH_END,
    PART_OF_DAY,
    length,
    period,
)

EARLIER = "before|prior to|preceding|ahead of"
LATER = "after|following|post"
_NEAR_DAYS = {"yesterday": -1, "yday": -1, "yest": -1, "today": 0, "tonight": 0, "tonite": 0, "tomorrow": 1, "tmrw": 1}
_STEP = rf"(?:day|week|month|year|{PART_OF_DAY})"
_STEP_WORD = f"{DAY_WORD}|week|month|year"
_SHORT_STEP = "wk|yr|noc|nite|eve|morn"
# The event that a phrase counts from is not part of the phrase.
_EVENT = (
    rf"(?= (?:(?:{DETERMINER}|an?|s?he|they|was|were|had|being|first|last|second|initial) )*+"
    r"(?!(?:and|but|it|for|with|when|next|that|because|which|then|there)\b)(?P<event>[a-z]{2,}))"
)


def signed(direction: str) -> int:
    return -1 if direction.startswith(("before", "pr", "ahead", "earlier")) else 1


@rule(
    rf"(?:earlier |later |first thing )?(?P<name>{'|'.join(_NEAR_DAYS)})(?: {PART_OF_DAY})?",
    trigger="|".join(_NEAR_DAYS),
    examples={"yesterday evening": "2021-03-15", "later today": "2021-03-16", "tomorrow": "2021-03-17"},
)
def near_day(name: str) -> Meaning:
    return Shift(Anchor.NOTE, days(_NEAR_DAYS[name]))


@rule(
    r"(?:the )?(?P<unit>night|week|month|year) (?P<direction>before last|after next)",
    trigger="last|next",
    behind="before|after",
    examples={"the night before last": "2021-03-14", "the year before last": "2019"},
)
def two_away(unit: str, direction: str) -> Meaning:
    return Shift(Anchor.NOTE, period(2 * signed(direction), unit))


@rule(
    r"(?:earlier |later |first thing )?(?P<which>this past|this coming|this|last|next) "
    rf"(?P<unit>{_STEP}|{_SHORT_STEP})",
    trigger=f"{_STEP_WORD}|{_SHORT_STEP}",
    behind="this|past|coming|last|next",
    guard=lambda place: (
        not place.follows("the|his|her|their|per", 8) and not place.text.endswith(("last day", "next day"))
    ),
    examples={"this a.m.": "2021-03-16", "last night": "2021-03-15", "next week": "2021-03-23", "last year": "2020"},
)
def this_last_or_next(which: str, unit: str) -> Meaning:
    return Shift(Anchor.NOTE, period(picked(which)["lean"] or 0, unit))


@rule(
    r"the morning|(?:the )?(?:a\.m\.?|am)",
    trigger=r"morning|a\.?m",
    guard=lambda place: (
        place.follows("in", 4)
        and place.tense() != Lean.PAST
        and ("morning" not in place.text or place.tense() or not place.clause_has(r"is|are|has|have|s?he|it"))
        and not place.clause_has(r"mg|mcg|units|worse|stiff\w*|takes?|usually|sometimes|evening|night|daily|every\w*")
    ),
    examples={"will repeat it in [the morning]": "2021-03-17"},
)
def coming_morning() -> Meaning:
    return Shift(Anchor.NOTE, days(1))


@rule(
    "overnight",
    trigger="overnight",
    guard=lambda place: not place.precedes("events|:|oximetry|polysomno\\w+|sleep|fast|stay|observation"),
    examples={"No events [overnight].": "2021-03-15"},
)
def overnight() -> Meaning:
    """The resolver picks the night by tense. It takes the date on which it began."""
    return Shift(Anchor.NIGHT, days(0))


@rule(
    rf"(?P<by>{LENGTH}|{BRITISH_LENGTH}) (?:ago(?: today)?|back)",
    trigger="ago|back",
    guard=lambda place: not place.precedes("pain|to back|brace"),
    examples={
        "three days ago": "2021-03-13",
        "2 wks ago": "2021-03-02",
        "a couple of months ago": "2021-01",
        "a year and a half ago": "2019-09",
        "five years back": "2016",
    },
)
def ago(by: str) -> Meaning:
    return Shift(Anchor.NOTE, -length(by))


@rule(
    r"(?:many |some |a number of )?(?:days|weeks|months|years|decades) (?:ago|later|earlier)",
    trigger="ago|later|earlier",
    examples={"many years ago": None},
)
def long_ago() -> Meaning:
    return Vague("DATE")


@rule(
    rf"(?P<by>{LENGTH})(?: from now| hence|'? time)",
    trigger="from|hence|time",
    behind=LENGTH_END,
    examples={"two weeks from now": "2021-03-30", "in [3 months' time]": "2021-06"},
)
def from_now(by: str) -> Meaning:
    return Shift(Anchor.NOTE, length(by))


@rule(
    rf"(?P<by>{LENGTH}|\d\d?/52)",
    trigger=rf"{ANY_UNIT}|\d\d?/52",
    guard=periods.appointment,
    examples={"Return in [2 weeks].": "2021-03-30", "RTC [6 mos]": "2021-09"},
)
def appointment(by: str) -> Meaning:
    return Shift(Anchor.PLAN, length(by))


@rule(
    rf"(?P<by>{LENGTH}) (?P<direction>{EARLIER}|{LATER}){_EVENT}",
    rf"the (?P<unit>{_STEP}) (?P<direction>{EARLIER}|{LATER}){_EVENT}",
    rf"the (?:day|morning|evening|night)(?: of(?= {DETERMINER} )|(?= (?:s?he|they) )){_EVENT}",
    trigger=f"before|prior|preceding|ahead|{LATER}|day|morning|evening|night",
    behind=f"{LENGTH_END}|{DAY_WORD}|the",
    guard=periods.point_in_time,
    examples={"[The day] he was seen": "2021-03-10", "[two days after] the rash": None},
)
def from_event(event: str, by: str = "", unit: str = "day", direction: str = "") -> Meaning:
    distance = length(by) if by else period(1 if direction else 0, unit)
    return Shift(Named(event), distance if signed(direction) > 0 else -distance)


@rule(
    rf"(?P<by>{LENGTH}) (?P<direction>later|afterwards?|thereafter|earlier|previously|beforehand|prior|before|after)"
    r"(?:(?: to)? (?:that|this|then)(?! [a-z]+(?:ion|ure|ery|sit|ode)\b))?",
    trigger="later|afterwards?|thereafter|earlier|previously|beforehand|prior|before|after",
    behind=LENGTH_END,
    guard=periods.point_in_time,
    examples={"two days later": "2021-03-12", "four days after that": "2021-03-14", "a month earlier": "2021-02"},
)
def later_or_earlier(by: str, direction: str) -> Meaning:
    return Shift(Anchor.NARRATIVE, length(by) if signed(direction) > 0 else -length(by))


@rule(
    rf"(?:the (?:very )?)?(?P<which>next|following|subsequent|previous|preceding|prior) (?P<unit>{_STEP})",
    rf"the (?P<unit>{_STEP}) (?P<which>after|before|prior)(?:(?: to)? that)?",
    trigger=_STEP_WORD,
    behind="next|following|subsequent|previous|preceding|prior|the",
    guard=lambda place: (
        not (place.follows("over|for|during|within|throughout", 12) and place.text.endswith(("week", "month", "year")))
    ),
    examples={"the next morning": "2021-03-11", "the day before": "2021-03-09", "the following year": "2022"},
)
def next_or_previous(which: str, unit: str) -> Meaning:
    return Shift(Anchor.NARRATIVE, period(signed(which), unit))


@rule(
    rf"(?:later |earlier )?(?:that(?: same| very)?|the same) (?P<unit>{_STEP}|date)",
    r"later in the (?P<unit>day|morning|afternoon|evening|month|year)",
    r"same (?P<unit>day)",
    trigger=f"{_STEP_WORD}|date",
    behind="that|same|very|the",
    guard=lambda place: not place.precedes("surgery|sweats?|shift"),
    examples={"that evening": "2021-03-10", "later that month": "2021-03", "the same year": "2021"},
)
def same(unit: str) -> Meaning:
    return Shift(Anchor.NARRATIVE, period(0, unit))


@rule(
    r"that (?:time|point)|the time(?! of| s?he| the| i\b| we| they)|then",
    trigger="time|point|then",
    behind="that|the|since",
    guard=lambda place: place.follows("since" if place.text == "then" else "at|since|by|from|until|around|to", 8),
    examples={"at [that time]": "2021-03-10", "since [then]": "2021-03-10"},
)
def that_time() -> Meaning:
    return Shift(Anchor.NARRATIVE)
