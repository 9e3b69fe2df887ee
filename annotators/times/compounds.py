"""Phrases that are made of others: a day with its clock time, a date with its modifier, and the ends of a range."""

import re
from dataclasses import replace

from chronocas.annotators.times.context import Place
from chronocas.annotators.times.lookalikes import names
from chronocas.annotators.times.meanings import (
    Anchor,
    CalendarDate,
    Clock,
    CountedDay,
    Duration,
    Lean,
    Meaning,
    Named,
    Recurring,
    Season,
    Shift,
    Weekday,
    is_dated,
    kind_of,
)
from chronocas.annotators.times.phrases import Phrase, match_phrases
from chronocas.annotators.times.roles import RESTATED
from chronocas.annotators.times.rules.clock import in_part_of_day
from chronocas.annotators.times.vocabulary import DAY, MERIDIEM, YEAR, count

_LONGEST_GAP = 30  # Characters between two phrases that may be one.
_ROUGHLY = (
    r"about|approximately|approx\.?|around|roughly|nearly|almost|some|perhaps|~|at least|more than|less than|up to"
    r"|no (?:more|less) than|just (?:over|under)|a (?:minimum|maximum) of|upwards of|close to|a good"
)
_PART_OF = (
    r"(?:early|mid|late)(?:-| in)?|the (?:end|beginning|start|middle) of"
    r"|the (?:first|second|third|last|latter|early) (?:week|half|part) of"
    r"|(?:the )?(?:early )?(?:morning|afternoon|evening|night) of"
)
_RANGE = re.compile(r"-|to|through|thru|until|till|and")
_PART_OF_DAY = re.compile(rf"morning|afternoon|evening|night|\b{MERIDIEM}")


def read_phrases(stretch: Place, guarded: bool = True) -> list[Phrase]:
    phrases: list[Phrase] = []
    for phrase in _with_range_ends(match_phrases(stretch, guarded)):
        while phrases and (meaning := _joined(phrases[-1], phrase)):
            first = phrases.pop()
            rule = phrase.rule if meaning is phrase.meaning or isinstance(phrase.meaning, Clock) else first.rule
            phrase = Phrase(replace(first.place, end=phrase.place.end), rule, meaning)
        if phrases:
            _share_parts(phrases[-1], phrase)
        _take_modifier(phrase, phrases[-1].place.end if phrases else stretch.begin)
        phrases.append(phrase)
    return phrases


def _gap(first: Phrase, second: Phrase) -> str | None:
    begin, end = first.place.end, second.place.begin
    return " ".join(first.place.folded[begin:end].split()) if end - begin <= _LONGEST_GAP else None


def _joined(first: Phrase, second: Phrase) -> Meaning | None:
    """The meaning of two neighbours together, if they make one phrase."""
    gap = _gap(first, second)
    if gap is None or not is_dated(second.meaning):
        return None
    left, right = first.meaning, second.meaning
    match left, right:
        case Clock(day=None), _ if _is_day(right) and re.fullmatch(r",?|(?:on|of)?(?: ?the \w+ of)?", gap):
            return _on_day(left, right, gap + second.place.text)
        case _, Clock(day=None) if _is_day(left) and re.fullmatch(rf",? ?(?:at|@|-|t)? ?(?:{_ROUGHLY})?", gap):
            return _on_day(right, left, first.place.text)
        case Weekday(), CalendarDate(day=int()) if gap in ("", ",") or (
            gap in (".", ".,") and "day" not in first.place.text
        ):
            return right
        case Clock(day=Weekday()), CalendarDate(day=int()) if gap in ("", ","):
            return replace(left, day=right)
        case Shift(anchor=Anchor.NARRATIVE | Named()), _ if not gap and re.search(
            r"(?:after|before|to|following)$", first.place.text
        ):
            return replace(left, anchor=right)
        case Duration(), _ if gap == "from" and isinstance(right, Weekday | Shift):
            return Shift(right, left.length)
        case Shift(anchor=Anchor.PLAN), _ if gap == "from":
            return replace(left, anchor=right)
        case CalendarDate(year=None) | Season(), Shift(by=by) if by and by.unit == "year" and gap in ("", "of"):
            return replace(left, anchor=right, lean=Lean.SAME)
        case Weekday(), Shift(by=by) if by and by.unit == "week" and gap in ("", "of"):
            return replace(left, anchor=right, lean=Lean.SAME)
        case Shift(by=by), Weekday() if (
            by and by.unit == "week" and gap in ("", "on") and first.rule == "this_last_or_next"
        ):
            return replace(right, anchor=left, lean=Lean.SAME)
        case Shift(by=by), Weekday(lean=None) if by and by.unit == "week" and not gap and first.rule == "ago":
            return Shift(replace(right, lean=Lean.PAST), by)
    return None


def _is_day(meaning: Meaning) -> bool:
    if isinstance(meaning, CalendarDate):
        return meaning.day is not None
    if isinstance(meaning, Shift):
        return meaning.by is not None and meaning.by.unit == "day"
    return (
        kind_of(meaning) == "DATE" and isinstance(meaning, Recurring | CountedDay) and not isinstance(meaning, Season)
    )


def _on_day(clock: Clock, day: Meaning, day_words: str) -> Clock:
    """ "This evening" settles what "6:30" means, and "2 am last night" falls on the morning after."""
    part = _PART_OF_DAY.search(day_words)
    if part and (clock.twelve_hour or (part[0] == "night" and clock.hour < 6)):
        return Clock(in_part_of_day(clock.hour, part[0]), clock.minute, day)
    return replace(clock, day=day)


def _take_modifier(phrase: Phrase, earliest: int) -> None:
    place = phrase.place
    pattern = rf"(?:(?:{_ROUGHLY}) )?(?:{_PART_OF})|{_ROUGHLY}" if is_dated(phrase.meaning) else _ROUGHLY
    modifier = place.follows(pattern, min(32, place.begin - earliest))
    if modifier and not (phrase.rule == "this_last_or_next" and modifier[0].startswith("about")):
        place.begin = modifier.start()


def _with_range_ends(phrases: list[Phrase]) -> list[Phrase]:
    """Add the bare numbers of "March 3-5", "3-5 March" and "POD 2-4", which no rule matches alone."""
    found: list[Phrase] = []
    for position, phrase in enumerate(phrases):
        place, meaning = phrase.place, phrase.meaning
        opening = closing = None
        if isinstance(meaning, CalendarDate) and meaning.day and phrase.rule in ("named_day", "numeric_day"):
            if place.text[0].isdigit() and not meaning.swappable:
                opening = place.follows(rf"(?<![\d/:.-])(?P<day>{DAY}) ?(?:{_RANGE.pattern})", 16)
            elif meaning.year is None:
                closing = place.precedes(
                    rf"(?:{_RANGE.pattern}) ?(?P<end>(?P<day>{DAY})(?:,? (?P<year>{YEAR}))?)(?![\d/:]|\.\d)"
                )
        elif isinstance(meaning, CountedDay):
            closing = place.precedes(r"(?:-|to|through) ?#?(?P<end>(?P<day>\d\d?))(?![\d/:]|\.\d)")
        if opening and isinstance(meaning, CalendarDate) and (not found or found[-1].place.end <= opening.start()):
            first = replace(meaning, day=count(opening["day"]))
            if count(opening["day"]) < (meaning.day or 0):
                found.append(Phrase(replace(place, begin=opening.start(), end=opening.end("day")), "range_end", first))
        found.append(phrase)
        following = phrases[position + 1].place.begin if position + 1 < len(phrases) else len(place.folded)
        if closing and (last := _closing_end(phrase, closing)):
            if last.place.end <= following:
                found.append(last)
            elif closing.groupdict().get("year") and phrases[position + 1].rule == "year_alone":
                phrases[position + 1] = last
    return found


def _closing_end(first: Phrase, closing: re.Match[str]) -> Phrase | None:
    place, number = replace(first.place, begin=closing.start("end"), end=closing.end("end")), count(closing["day"])
    if not names.named_day(place):
        return None
    match first.meaning:
        case CountedDay() as day if number > day.number:
            return Phrase(place, "range_end", replace(day, number=number))
        case CalendarDate(day=int(start)) as day if start < number <= 31:
            year = int(closing["year"]) if closing["year"] else None
            return Phrase(place, "range_end", CalendarDate(year, day.month, number))
    return None


def _is_restated(first: Phrase, second: Phrase) -> bool:
    """In "at discharge on 6/14", the date says which day that was."""
    words = second.place.follows(RESTATED, 16)
    is_day = isinstance(second.meaning, CalendarDate) and second.meaning.day is not None
    return is_day and bool(words and words.start() < first.place.end)


def _share_parts(first: Phrase, second: Phrase) -> None:
    """In "March 3 to April 5, 2020", the end that has no year takes it from the other."""
    left, right = first.meaning, second.meaning
    if first.rule in ("at_landmark", "day_of_landmark") and _is_restated(first, second):
        first.meaning = right
    if not isinstance(left, CalendarDate) or not isinstance(right, CalendarDate):
        return
    gap = _gap(first, second)
    if gap is None or not _RANGE.fullmatch(gap) or not left.month or (left.month, left.day) == (right.month, right.day):
        return
    if left.lean is not None or left.anchor is not Anchor.NOTE or re.match("this|the|last|next", second.place.text):
        return
    if left.year is None and right.month and (right.year is not None or right.lean == Lean.SAME):
        first.meaning = replace(left, anchor=right, lean=Lean.PAST)
    elif right.year is None and right.anchor is Anchor.NOTE and gap != "and":
        second.meaning = replace(right, anchor=left, lean=Lean.FUTURE)
