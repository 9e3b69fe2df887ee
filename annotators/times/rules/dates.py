"""Dates by the calendar's own names: digits, months, weekdays, seasons and holidays."""

import re
from typing import Any

from chronocas.annotators.times.context import BREAK
from chronocas.annotators.times.lookalikes import digits, names, neighbours
from chronocas.annotators.times.meanings import Anchor, CalendarDate, Holiday, Lean, Meaning, Season, Vague, Weekday
from chronocas.annotators.times.rule import rule
from chronocas.annotators.times.vocabulary import (
    DAY,
    MONTH,
    NUMBER,
    ORDINAL,
    ORDINAL_ENDING,
    ORDINAL_WORD,
    PART_OF_DAY,
    SEASON,
    WEEKDAY,
    WHICH,
    YEAR,
    count,
    month_number,
    weekday_number,
)

_AND_YEAR = rf"(?:(?:,? |,| of )(?P<year>{YEAR}(?! ?(?:hours|hrs|mg|ml|units)\b)|'\d\d))?"
_MIDDLE_MONTHS = {"spring": 4, "summer": 7, "fall": 10, "autumn": 10, "winter": 1}
_HOLIDAY = (
    r"new year'?s(?: eve)?|christmas(?: eve)?|thanksgiving|halloween|easter(?: monday)?|good friday"
    r"|(?:valentine'?s|st\.? patrick'?s|mother'?s|father'?s|veteran'?s|memorial|independence|labor|boxing)(?= day)"
)


def picked(which: str) -> dict[str, Any]:
    """The anchor and the lean that "last", "that" or "the following" gives."""
    anchor = Anchor.NARRATIVE if which.startswith(("that", "the ")) and "coming" not in which else Anchor.NOTE
    if which.endswith(("last", "past", "previous")):
        return {"anchor": anchor, "lean": Lean.PAST}
    if which.endswith(("next", "following", "coming")):
        return {"anchor": anchor, "lean": Lean.FUTURE}
    return {"anchor": anchor, "lean": Lean.SAME if anchor is Anchor.NARRATIVE else None}


def _year(written: str) -> int | None:
    return int(written.lstrip("'")) if written else None


@rule(
    rf"(?P<year>{YEAR})(?P<_mark>[-/.])(?P<month>\d\d?)(?P=_mark)(?P<day>\d\d?)",
    trigger=r"\d{4}(?:-|[/.].*)",
    guard=digits.full_date,
    examples={"2019-02-26": "2019-02-26", "2018/6/21": "2018-06-21", "2021-02-30": None},
)
def year_first(year: str, month: str, day: str) -> Meaning:
    return CalendarDate(int(year), int(month), int(day))


@rule(
    rf"(?P<year>{YEAR})(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)",
    trigger=r"\d{8}",
    guard=lambda place: place.follows("on|dated?:?|dos:?|dob:?"),
    examples={"on [20190226]": "2019-02-26"},
)
def compact_date(year: str, month: str, day: str) -> Meaning:
    return CalendarDate(int(year), int(month), int(day))


@rule(
    rf"(?P<month>[0-3]?\d)(?P<_mark>[-/.])(?P<day>[0-3]?\d)(?P=_mark)(?P<year>{YEAR}|'?\d\d)",
    rf"(?P<month>[0-3]?\d) ?/ ?(?P<day>[0-3]?\d) ?/ ?(?P<year>{YEAR})",
    trigger=rf"\d\d?(?:-|[/.]\d+[/.]\d+)|'\d\d|{YEAR}",
    guard=digits.full_date,
    examples={"3/8/2021": "2021-03-08", "9-4-97": "1997-09-04", "23.04.2020": "2020-04-23", "2/30/2021": None},
)
def numeric_date(month: str, day: str, year: str) -> Meaning:
    return CalendarDate(_year(year), int(month), int(day), swappable=True)


@rule(
    r"(?P<month>0?[1-9]|1[0-2])/(?P<year>00|3[2-9]|(?!52)[4-9]\d)",
    r"(?:(?<=in\s)|(?<=early\s)|(?<=late\s)|(?<=mid\s))(?P<month>0?[1-9]|1[0-2])/(?P<year>(?!52|12)\d\d)",
    trigger=r"\d\d?/\d\d",
    guard=digits.month_and_short_year,
    examples={"in [3/98]": "1998-03"},
)
def short_numeric_month(month: str, year: str) -> Meaning:
    return CalendarDate(int(year), int(month))


@rule(
    r"(?P<month>\d\d?)/(?P<day>\d\d?)",
    trigger=r"\d\d?/\d\d?-?",
    guard=digits.month_and_day,
    examples={"on [3/10]": "2021-03-10", "began [12/29]": "2020-12-29", "will return on [6/1]": "2021-06-01"},
)
def numeric_day(month: str, day: str) -> Meaning:
    return CalendarDate(None, int(month), int(day), swappable=True)


@rule(
    r"(?P<month>\d\d?)[-.](?P<day>\d\d?)(?!-\d)",
    trigger=r"\d\d?-|\d\d\.\d\d",
    guard=digits.short_day,
    examples={"on [3-14].": "2021-03-14"},
)
def short_day(month: str, day: str) -> Meaning:
    return CalendarDate(None, int(month), int(day), swappable=True)


@rule(
    rf"(?P<month>0?[1-9]|1[0-2])[/-](?P<year>{YEAR}|'\d\d)",
    rf"(?P<month>0[1-9]|1[0-2])\.(?P<year>{YEAR})",
    rf"(?P<year>{YEAR})[/-](?P<month>0[1-9]|1[0-2])(?!-\d)",
    trigger=r"\d\d?[/.]\d{4}-?|\d{4}/\d\d|\d\d?-|\d{4}-|'\d\d",
    guard=digits.month_and_year,
    examples={"06/2019": "2019-06", "2019-06": "2019-06"},
)
def numeric_month(month: str, year: str) -> Meaning:
    return CalendarDate(_year(year), int(month))


@rule(
    rf"(?P<month>{MONTH})\.? ?(?:the )?(?P<day>{DAY}){_AND_YEAR}",
    rf"(?:the )?(?P<day>{DAY})(?: day)?(?: of)? (?P<month>{MONTH})(?! \d\d?\b(?!:))(?:\.(?= \d{{4}}))?{_AND_YEAR}",
    rf"(?P<day>[0-3]?\d)(?P<_mark>[-/.]?)(?P<month>{MONTH})(?:(?P=_mark)(?P<year>{YEAR}|\d\d))?",
    rf"(?P<day>[0-3]?\d) (?P<month>{MONTH}) (?P<year>\d\d)(?=[.,;)]|\s*(?:{BREAK}|\n|\Z))",
    rf"(?P<month>{MONTH})[-/](?P<day>[0-3]?\d)[-/](?P<year>{YEAR}|\d\d)",
    rf"(?P<year>{YEAR})[-/\s](?P<month>{MONTH})[-/\s](?P<day>[0-3]?\d)",
    trigger=MONTH,
    guard=names.named_day,
    examples={
        "Sept. 22nd, 2017": "2017-09-22",
        "the fourth of July": "2020-07-04",
        "27 March 2020": "2020-03-27",
        "07OCT2020": "2020-10-07",
        "29-Mar-12": "2012-03-29",
        "Feb-03-2019": "2019-02-03",
        "2019 Feb 3": "2019-02-03",
        "Dec 18": "2020-12-18",
        "April 31, 2020": None,
    },
)
def named_day(month: str, day: str, year: str = "") -> Meaning:
    return CalendarDate(_year(year), month_number(month), count(day))


@rule(
    rf"(?P<month>{MONTH})\.?(?:,? ?| of |[-/])(?P<year>{YEAR}|'\d\d)",
    rf"(?P<month>{MONTH})(?: of |-)(?P<year>[4-9]\d|0\d)",
    rf"(?P<year>{YEAR})-(?P<month>{MONTH})(?!\.? \d)",
    trigger=MONTH,
    guard=neighbours.unmeasured,
    examples={"May of 2009": "2009-05", "Jan '19": "2019-01", "June of 98": "1998-06"},
)
def month_and_year(month: str, year: str) -> Meaning:
    return CalendarDate(_year(year), month_number(month))


@rule(
    rf"(?P<which>{WHICH}) (?P<month>{MONTH})(?: (?P<day>{DAY}))?",
    trigger=MONTH,
    guard=lambda place: not place.text.endswith(("may", "mar", "oct", "dec")) or place.as_typed[-3:].istitle(),
    examples={"last March": "2020-03", "next May": "2021-05", "that September": "2021-09"},
)
def picked_month(which: str, month: str, day: str = "") -> Meaning:
    return CalendarDate(None, month_number(month), count(day) if day else None, **picked(which))


@rule(
    rf"(?P<month>{MONTH})",
    trigger=MONTH,
    guard=names.month,
    examples={"had it in [November]": "2020-11", "will have it in [November]": "2021-11"},
)
def month_alone(month: str) -> Meaning:
    return CalendarDate(None, month_number(month))


@rule(
    rf"the (?P<day>{ORDINAL})",
    rf"(?<=day\s)(?P<day>\d\d?{ORDINAL_ENDING})",
    trigger=f"{ORDINAL_ENDING}|{ORDINAL_WORD}",
    guard=names.day_of_month,
    examples={"was seen on [the 12th].": "2021-03-12", "will be seen on [the 2nd].": "2021-04-02"},
)
def day_alone(day: str) -> Meaning:
    return CalendarDate(None, None, count(day))


@rule(
    rf"(?:the )?{SEASON}(?: of|,)? (?P<year>{YEAR}|'\d\d)",
    trigger=SEASON,
    guard=lambda place: not place.follows("a|mechanical"),
    examples={"the fall of 2001": "2001"},
)
def season_and_year(year: str) -> Meaning:
    return CalendarDate(_year(year))


@rule(rf"(?P<year>{YEAR})", trigger=r"(?:19|20)\d\d-?", guard=digits.year, examples={"in [2011]": "2011"})
def year_alone(year: str) -> Meaning:
    return CalendarDate(int(year))


@rule(
    r"(?P<year>'\d\d)(?!['\"])",
    trigger=r"'\d\d",
    guard=neighbours.unmeasured,
    examples={"CABG ['98]": "1998"},
)
def short_year(year: str) -> Meaning:
    return CalendarDate(_year(year))


@rule(
    r"(?:the )?(?:early |mid[\s-]|late )?(?:19|20)\d0'?s",
    trigger=r"(?:19|20)\d0",
    guard=lambda place: not place.clause_has("count|level|output"),
    examples={"the 1970s": None},
)
def decade() -> Meaning:
    return Vague("DATE")


@rule(
    rf"(?:(?P<which>{WHICH}) )?(?P<name>{WEEKDAY})(?: {PART_OF_DAY})?",
    trigger=WEEKDAY,
    guard=names.weekday,
    examples={
        "last Tuesday": "2021-03-09",
        "fell on [Friday night]": "2021-03-12",
        "will return on [Friday]": "2021-03-19",
        "the following Monday": "2021-03-15",
    },
)
def weekday(name: str, which: str = "") -> Meaning:
    return Weekday(weekday_number(name), **picked(which))


@rule(rf"(?P<weeks>{NUMBER}) (?P<name>{WEEKDAY})s ago", trigger="ago", examples={"two Sundays ago": "2021-03-07"})
def weekdays_ago(weeks: str, name: str) -> Meaning:
    return Weekday(weekday_number(name), count(weeks) - 1, lean=Lean.PAST)


@rule(
    rf"(?:(?P<which>{WHICH})|the(?: past)?) weekend",
    trigger="weekend",
    guard=lambda place: not place.precedes("of"),
    examples={"last weekend": "2021-03-13"},
)
def weekend(which: str = "") -> Meaning:
    """Its Saturday stands for it."""
    return Weekday(weekday_number("saturday"), **picked(which))


@rule(
    rf"(?:(?P<which>{WHICH})|the) (?P<name>{SEASON})",
    trigger=SEASON,
    guard=names.season,
    examples={"last summer": "2020", "that fall": "2021", "will go in [the spring]": "2021"},
)
def season(name: str, which: str = "") -> Meaning:
    return Season(_MIDDLE_MONTHS[name], **picked(which))


@rule(
    rf"(?:(?P<which>{WHICH}) )?(?P<name>{_HOLIDAY})(?: day| sunday| night| morning)?(?: weekend)?{_AND_YEAR}",
    trigger="year|years|christmas|thanksgiving|halloween|easter|friday|day",
    guard=lambda place: not place.precedes("disease|factor|tree|seals?"),
    examples={"Thanksgiving": "2020-11-26", "Easter 2019": "2019-04-21", "New Year's Eve": "2020-12-31"},
)
def holiday(name: str, which: str = "", year: str = "") -> Meaning:
    return Holiday(re.sub("['.]", "", name), _year(year), **picked(which))
