"""Clock times. The day that one belongs to is joined to it later."""

from dataclasses import replace

from chronocas.annotators.times.lookalikes import clocks, neighbours
from chronocas.annotators.times.meanings import Clock, Meaning
from chronocas.annotators.times.rule import rule
from chronocas.annotators.times.vocabulary import MERIDIEM, count

_HOUR = r"(?:1[0-2]|0?[1-9]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_ZONE = r"(?:z|[+-](?:0\d|1[0-4]):?[03]0(?!:))"
_IN_PART = r"(?: in the (?P<part>morning|afternoon|evening)| at (?P<night>night))?"


def in_part_of_day(hour: int, part: str) -> int:
    """The hour out of 24, given "pm", "evening" or the like. The small hours of a night run on to 24 and beyond."""
    if "night" in part:
        return hour % 12 + (24 if hour % 12 < 6 else 12)
    return hour % 12 + (12 if part.startswith(("p", "af", "e")) else 0)


def _clock(hour: str, minute: str, part: str) -> Clock:
    if part and count(hour) <= 12:
        return Clock(in_part_of_day(count(hour), part), int(minute))
    return Clock(count(hour), int(minute), twelve_hour=not hour.startswith("0") and count(hour) < 12)


@rule(
    rf"(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d)(?::[0-5]\d(?:\.\d+)?{_ZONE}?|z)?"
    rf"(?: ?(?P<meridiem>{MERIDIEM}|(?<=\d)[ap])| ?(?:hours|hrs?|h))?{_IN_PART}",
    trigger=r"\d\d?:\d\d(?::[\d.]+)?-?",
    guard=clocks.with_colon,
    examples={"14:30": "2021-03-16T14:30", "4:20 PM": "2021-03-16T16:20", "12:05 a.m.": "2021-03-16T00:05"},
)
def colon_time(hour: str, minute: str, meridiem: str = "", part: str = "", night: str = "") -> Meaning:
    return _clock(hour, minute, meridiem or part or night)


@rule(
    rf"(?P<hour>{_HOUR})(?:\.?(?P<minute>[0-5]\d))? ?(?:o'clock )?(?P<meridiem>{MERIDIEM})",
    r"(?<=at\s)(?P<hour>1[0-2]|[1-9])(?P<meridiem>[ap])",
    rf"(?P<hour>{_HOUR}) ?o'?clock{_IN_PART}",
    trigger=r"[ap]\.?m|[ap]|o|oclock",
    behind=rf"[\d.]+|{_HOUR}",
    guard=clocks.on_the_hour,
    examples={"7pm": "2021-03-16T19:00", "6.30 am": "2021-03-16T06:30", "4 o'clock in the morning": "2021-03-16T04:00"},
)
def hour_time(hour: str, minute: str = "0", meridiem: str = "", part: str = "", night: str = "") -> Meaning:
    return _clock(hour, minute, meridiem or part or night)


@rule(
    rf"(?:a )?(?P<share>half past|quarter (?:past|after|to)) (?P<hour>{_HOUR})"
    rf"(?: ?(?P<meridiem>{MERIDIEM}))?{_IN_PART}",
    trigger="half|quarter",
    guard=neighbours.unmeasured,
    examples={"half past three pm": "2021-03-16T15:30", "a quarter to nine": "2021-03-16T08:45"},
)
def spoken_time(share: str, hour: str, meridiem: str = "", part: str = "", night: str = "") -> Meaning:
    clock = _clock(hour, "30" if share == "half past" else "15", meridiem or part or night)
    return replace(clock, hour=(clock.hour - 1) % 24, minute=45) if share.endswith("to") else clock


@rule(
    rf"(?P<hour>{_HOUR})(?= (?:{clocks.DAY_AFTER_CLOCK}|in the (?:morning|afternoon|evening))){_IN_PART}",
    trigger="morning|afternoon|evening|night|tonight",
    guard=lambda place: (
        place.follows("at|at about|around|by") and not place.clause_has("rates?|stable|peaked|was at|level")
    ),
    examples={"woke at [4 in the morning]": "2021-03-16T04:00", "ate at [9 last night]": "2021-03-15T21:00"},
)
def bare_hour(hour: str, part: str = "", night: str = "") -> Meaning:
    return _clock(hour, "0", part or night)


@rule(
    r"(?P<hour>[01]\d|2[0-4])(?P<minute>[0-5]\d)(?: ?(?:hours|hrs?|h))?",
    trigger=r"[0-2]\d[0-5]\d-?",
    guard=clocks.military,
    examples={"at [1430]": "2021-03-16T14:30", "0340 hours": "2021-03-16T03:40"},
)
def military_time(hour: str, minute: str) -> Meaning:
    return Clock(int(hour), int(minute))


@rule(
    r"(?P<hour>[01]\d|2[0-3])\.(?P<minute>[0-5]\d)",
    trigger=r"[0-2]\d\.[0-5]\d",
    guard=lambda place: place.follows(r"at|time:?|\d\.\d{2,4}", 10) and neighbours.unmeasured(place),
    examples={"seen at [13.30]": "2021-03-16T13:30"},
)
def dotted_time(hour: str, minute: str) -> Meaning:
    return Clock(int(hour), int(minute))


@rule(
    r"(?:12(?::00)? ?)?(?P<name>noon|midday|midnight|mn)",
    trigger="noon|midday|midnight|mn",
    guard=lambda place: place.text != "mn" or place.follows("after|at|@|since|npo|p", 8),
    examples={"noon": "2021-03-16T12:00", "midnight": "2021-03-17T00:00"},
)
def named_time(name: str) -> Meaning:
    """Midnight is the one that ends the day."""
    return Clock(12 if name in ("noon", "midday") else 24)
