"""From meanings to values.

As in Roberts, Rink and Harabagiu (2013), this is a loop: an expression that needs another is skipped, and tried again.
"""

from dataclasses import replace

from chronocas.annotators.times import recurring
from chronocas.annotators.times.calendar import Grain, Moment
from chronocas.annotators.times.candidates import whole_note
from chronocas.annotators.times.landmarks import Landmarks, Waiting
from chronocas.annotators.times.meanings import (
    Anchor,
    CalendarDate,
    Clock,
    Count,
    CountedDay,
    Duration,
    Frequency,
    Holiday,
    Lean,
    Named,
    Origin,
    Recurring,
    Shift,
    Weekday,
    days,
    is_dated,
    kind_of,
)
from chronocas.annotators.times.mentions import Mention, read_mentions
from chronocas.annotators.times.roles import Evidence
from chronocas.annotators.times.story import Story
from chronocas.engine.document import Document
from chronocas.typesystem.access import metadata
from chronocas.typesystem.names import SECTION, TIMEX

_WAITING_ROUNDS = 4  # Those still waiting after this wait for each other, and go on without.
_AHEAD = {"PLAN", "INSTRUCTIONS", "DISCHARGE_MEDICATIONS"}
# A discharge summary often copies these from the admission note, "yesterday" and all.
_WRITTEN_ON_ADMISSION = {"PRESENT_ILLNESS", "CHIEF_COMPLAINT", "REVIEW_OF_SYSTEMS", "EMERGENCY_COURSE"}
# A log of the night that has passed is dated by its morning.
_INTO_THE_SMALL_HOURS = r"(?:(?!due|next|will|until|tomorrow)[\s\S])*?(?<![\d/:.-])0[0-6]:?[0-5]\d(?!\d)"
_BEDTIME = r"(?:went to (?:bed|sleep)|fell asleep)(?: [a-z]+){0,3}"
_RECENT = 60  # Days.
_SEQUEL = 200  # The most days by which a month with no year follows the date before it in a story.


class Resolution:
    """The values of one note's times. A value that came with the input is kept, and serves as an anchor."""

    def __init__(self, document: Document, day_first: bool = False) -> None:
        self.mentions = read_mentions(document)
        self.by_annotation = {id(mention.annotation): mention for mention in self.mentions}
        sections = {section.label for section in document.cas.select(SECTION)}
        self.landmarks = Landmarks(whole_note(document), self.mentions, metadata(document.cas), sections)
        self._story = Story(self.mentions, self.landmarks)
        meanings = (mention.meaning for mention in self.mentions)
        shown = recurring.is_day_first(meanings, [*self.landmarks.given.values()], whole_note(document).folded)
        self._day_first = day_first if shown is None else shown

        waiting = [mention for mention in self.mentions if is_dated(mention.meaning)]
        for _ in range(_WAITING_ROUNDS):
            waiting = [mention for mention in waiting if not self._settle(mention)]
        self.landmarks.waits = False
        for mention in waiting:
            self._settle(mention)

    @classmethod
    def of(cls, document: Document, day_first: bool = False) -> "Resolution":
        """The normalizer's own work, when it has run on this document."""
        return document.cached(Resolution.of, {TIMEX, f"{TIMEX}:timexType", SECTION}, lambda: cls(document, day_first))

    def value(self, mention: Mention) -> str | None:
        match mention.meaning:
            case Duration(length):
                return str(length)
            case Frequency(gap):
                return f"R{gap}"
            case Count(times):
                return f"R{times}"
        return str(mention.moment) if mention.moment else None

    def _settle(self, mention: Mention) -> bool:
        given = mention.annotation.value
        try:
            moment = self._moment(mention.meaning, mention)
        except Waiting:
            if not given:
                return False
            moment = None
        if given and given != str(moment):
            moment, mention.basis = Moment.parse(given), None
        mention.moment, mention.settled = moment, True
        return True

    def _moment(self, origin: Origin, mention: Mention) -> Moment | None:
        match origin:
            case Anchor():
                return self._anchor(origin, mention)
            case Named(word):
                mention.basis = f'counted from the date of "{word}"'
                return self._story.date_of(origin, mention)
            case Recurring():
                return self._recurring(origin, mention)
            case Shift(anchor, by):
                start = self._moment(anchor, mention)
                if start is None and anchor is Anchor.ADMISSION and self._is_just_before_arrival(origin, mention):
                    start = self._anchor(Anchor.VISIT, mention)
                if start is None or by is None:
                    return start and (start.cut(Grain.DAY) or start)
                return start.plus(by)
            case CountedDay():
                return self._counted_day(origin, mention)
            case Clock():
                return self._clock(origin, mention)
        return None

    def _is_just_before_arrival(self, shift: Shift, mention: Mention) -> bool:
        """With no admission, "an hour PTA" counts from the visit, and so does "two days PTA" on the day of arrival."""
        if not shift.by or shift.by.amount >= 0 or self.landmarks.is_summary:
            return False
        return kind_of(shift) == "TIME" or self.landmarks.is_emergency or mention.place.clause_has("presents")

    def _anchor(self, anchor: Anchor, mention: Mention) -> Moment | None:
        landmarks = self.landmarks
        if anchor is Anchor.NARRATIVE:
            moment, words = self._story.reached(mention)
            mention.basis = f"counted from {words}"
            return moment
        if anchor is Anchor.NIGHT:
            return self._night(mention)
        if anchor is Anchor.NOTE and self._is_written_on_admission(mention):
            anchor = Anchor.ADMISSION
        elif anchor is Anchor.PLAN:
            anchor = Anchor.VISIT if landmarks.is_summary or landmarks.is_operative else Anchor.NOTE
        mention.basis = f"counted from {anchor.value}"
        return {
            Anchor.NOTE: landmarks.note,
            Anchor.VISIT: landmarks.visit,
            Anchor.ADMISSION: landmarks.admission,
            Anchor.DISCHARGE: landmarks.discharge,
            Anchor.OPERATION: landmarks.operation,
            Anchor.BIRTH: landmarks.birth,
            Anchor.DELIVERY: landmarks.delivery,
        }[anchor](mention)

    def _is_written_on_admission(self, mention: Mention) -> bool:
        """A history with no heading after it may run on into the stay, and is then written at the end of it."""
        if not self.landmarks.is_summary or mention.section not in _WRITTEN_ON_ADMISSION:
            return False
        last = next(self._story.told_before(mention), None)
        told, admission = last and self.landmarks.value(last), self.landmarks.admission(mention)
        return not (told and admission and told.days_after(admission) > 1)

    def _tense(self, mention: Mention) -> Lean | None:
        return mention.place.tense() or (Lean.FUTURE if mention.section in _AHEAD else None)

    def _night(self, mention: Mention) -> Moment | None:
        if self.landmarks.is_summary or self._story.is_recalled_night(mention):
            return self._anchor(Anchor.NARRATIVE, mention)
        today = self._anchor(Anchor.NOTE, mention)
        return today and today.plus(days(0 if self._tense(mention) == Lean.FUTURE else -1))

    def _recurring(self, meaning: Recurring, mention: Mention) -> Moment | None:
        if isinstance(meaning, CalendarDate):
            meaning = recurring.in_order(meaning, self._day_first)
        if isinstance(meaning, CalendarDate | Holiday) and meaning.year is not None:
            year = meaning.year
            if year < 100:
                is_birth = any(role.anchor is Anchor.BIRTH for role in mention.roles)
                tense = Lean.PAST if is_birth else self._tense(mention)
                is_header = any(role.evidence < Evidence.STORY for role in mention.roles) and not is_birth
                reference = self.landmarks.given.get(Anchor.NOTE) if is_header else self.landmarks.note(mention)
                year = recurring.with_century(year, reference, tense)
            return recurring.in_year(meaning, year)
        tense = self._tense(mention)
        if tense is None and isinstance(meaning, Weekday) and mention.place.text.startswith("this"):
            meaning = replace(meaning, lean=meaning.lean or Lean.SAME)
        elif tense is None and isinstance(meaning, Weekday) and mention.section == "ASSESSMENT":
            tense = Lean.FUTURE
        if meaning.anchor is Anchor.NOTE and meaning.lean is None:
            return self._unleaning(meaning, mention, tense)
        if mention.previous and meaning.anchor is mention.previous.meaning:  # The opening of a range has its own tense.
            mention.basis = f"placed by {mention.previous.quoted}"
            anchor = self.landmarks.value(mention.previous)
        else:
            anchor = self._moment(meaning.anchor, mention)
        return anchor and recurring.choose(meaning, anchor, tense)

    def _unleaning(self, meaning: Recurring, mention: Mention, tense: Lean | None) -> Moment | None:
        """A bare "June 3" or "Monday" is placed by the note's date, unless it carries on a story of long before."""
        is_yearly = recurring.is_yearly(meaning)
        if tense and (entry := self._story.entry_date(mention)) and (written := self.landmarks.value(entry)):
            mention.basis = f"placed by {entry.quoted}"
            return recurring.choose(meaning, written, tense)
        note = self.landmarks.note(mention) if is_yearly else self._anchor(Anchor.NOTE, mention)
        by_note = note and recurring.choose(meaning, note, tense)
        mention.basis = f"placed by {Anchor.NOTE.value}" if is_yearly else mention.basis
        last = next(self._story.told_before(mention), None)
        told = last and self.landmarks.value(last)
        if (
            last
            and told
            and not mention.place.text.startswith("this")
            and told.grain >= (Grain.MONTH if is_yearly else Grain.DAY)
        ):
            by_story = recurring.following(meaning, told, either_side=not note and tense != Lean.FUTURE)
            if note and by_note and by_story:
                carries_on = tense != Lean.FUTURE and by_story.days_after(note) <= 0
                if is_yearly:
                    carries_on &= last.place.shares_paragraph(mention.place) and by_story.days_after(told) <= _SEQUEL
                    is_one_clause = last.place.end > mention.place.clause_begin()
                    carries_on &= not -_RECENT <= by_note.days_after(note) <= 0 or is_one_clause
                else:
                    carries_on &= self.landmarks.is_summary and by_story.days_after(told) <= 10
                    carries_on &= told.days_after(note) > -_RECENT
                by_story = by_story if carries_on else None
            if by_story and by_story != by_note:
                mention.basis = f"placed by {last.quoted}"
                return by_story
        if not note and is_yearly and (admission := self.landmarks.admission(mention)):
            mention.basis = f"placed by {Anchor.ADMISSION.value}"
            return recurring.choose(meaning, admission, tense if tense == Lean.FUTURE else None)
        return by_note

    def _counted_day(self, day: CountedDay, mention: Mention) -> Moment | None:
        if day.anchor is Anchor.COURSE:
            if (self.landmarks.is_current(mention) and not self.landmarks.is_summary) or mention.place.follows(
                "today is"
            ):
                return self._anchor(Anchor.NOTE, mention)
            place = mention.place
            if (
                place.precedes("of")
                or place.follows(r"post-?\w+")
                or place.clause_has(r"cycles?|c\d+|chemo\w*|illness")
            ):
                return None
            day = replace(day, anchor=Anchor.ADMISSION)
        start = self._anchor(day.anchor, mention)
        counted = start and start.plus(days(self.landmarks.days_in(day)))
        note = self.landmarks.note(mention)
        # What has already happened cannot be after the note, so the count began on some other day.
        return (
            None if counted and note and counted.days_after(note) > 0 and self._tense(mention) == Lean.PAST else counted
        )

    def _clock(self, clock: Clock, mention: Mention) -> Moment | None:
        tense = self._tense(mention)
        if clock.twelve_hour and clock.hour < 6 and tense == Lean.FUTURE:  # Nobody is booked for the small hours.
            clock = Clock(clock.hour + 12, clock.minute, clock.day)
        if clock.day:
            day = self._moment(clock.day, mention)
            return day and day.at(clock.hour, clock.minute)
        if told := self._story.clock_time(clock, mention, tense):
            mention.basis = "on the day that the story has reached"
            return told
        if self.landmarks.is_summary and tense != Lean.FUTURE and mention.section not in _WRITTEN_ON_ADMISSION:
            return None
        is_today = self.landmarks.is_summary or tense == Lean.FUTURE
        day = self._anchor(Anchor.NOTE if is_today else Anchor.VISIT, mention)
        is_last_night = mention.place.follows(_BEDTIME) or mention.place.precedes(_INTO_THE_SMALL_HOURS)
        if day and not is_today and 18 <= clock.hour < 24 and is_last_night:
            day = day.plus(days(-1))
        if day and clock.hour == 24 and tense == Lean.PAST:
            return day.at(0, clock.minute)
        return day and day.at(clock.hour, clock.minute)
