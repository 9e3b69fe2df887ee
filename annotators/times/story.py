"""Where a note's story has got to, for phrases such as "the next day", and when it says that things happened."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from chronocas.annotators.times.calendar import Grain, Moment
from chronocas.annotators.times.context import words_pattern
from chronocas.annotators.times.landmarks import Landmarks
from chronocas.annotators.times.meanings import Anchor, Clock, Lean, Named, Shift, is_dated, root
from chronocas.annotators.times.mentions import Mention
from chronocas.annotators.times.roles import OPERATIONS, Evidence

_FURTHEST = 700  # Characters back to a date that can still be meant.
_FURTHEST_COARSE = 250  # A month or a year is more often a passing remark on the history.
_ASIDES = 4  # How many dates that are not part of the story are skipped.
_STEM = 6  # Letters, so that "extubated" finds "extubation".
_ADMITTED = r"admitted|presented|on arrival|in the (?:ed|er|emergency (?:room|department))"
_KEPT = r"stayed|kept|(?:was|were) (?:observed|monitored|watched|admitted)|had planned[a-z\s]+ stay"
_WORD = re.compile(r"[a-z]{3,}")


class Story:
    def __init__(self, mentions: list[Mention], landmarks: Landmarks) -> None:
        self._mentions = mentions
        self._landmarks = landmarks

    def told_before(self, mention: Mention) -> Iterator[Mention]:
        """The dates before it in its section that move the story on, nearest first."""
        earlier = mention.previous
        for _ in range(_ASIDES):
            if not earlier or earlier.place.begin < max(mention.section_begin, mention.place.begin - _FURTHEST):
                return
            is_header = any(role.evidence < Evidence.STORY for role in earlier.roles)
            if not _is_aside(earlier, mention) and not (is_header and self._landmarks.is_summary):
                yield earlier
            earlier = earlier.previous

    def reached(self, mention: Mention) -> tuple[Moment | None, str | None]:
        """The moment that the story has reached, and some words for it."""
        landmarks, place = self._landmarks, mention.place
        last = next((told for told in self.told_before(mention) if not self._is_empty(told)), None)
        moment = landmarks.value(last) if last else None
        since = last.place.end if last else max(mention.section_begin, place.begin - _FURTHEST)
        is_new_start = not last or not last.place.shares_paragraph(place)
        is_admitted = words_pattern(_ADMITTED).search(place.folded, since, place.begin)
        is_early = place.begin - mention.section_begin <= _FURTHEST
        if is_admitted or (landmarks.is_summary and is_new_start and is_early and mention.section != "PAST_HISTORY"):
            admission = landmarks.admission(mention)
            if admission and (not last or (moment and moment.days_after(admission) < 0)):
                is_long_before = moment and moment.grain >= Grain.MONTH and moment.days_after(admission) < -30
                if not (is_long_before and not is_new_start) and (is_admitted or _counts_days(mention)):
                    return admission, Anchor.ADMISSION.value
        if last and moment and moment.grain <= Grain.MONTH and place.begin - since > _FURTHEST_COARSE:
            return None, None
        if last:
            return moment, last.quoted
        if landmarks.is_operative and _counts_days(mention):
            return landmarks.visit(mention), Anchor.OPERATION.value
        return None, None

    def _is_empty(self, told: Mention) -> bool:
        """Whether it is a "that day" that could not be placed. Such a phrase leaves the story where it was."""
        meaning = told.meaning
        is_echo = (
            isinstance(meaning, Shift) and meaning.anchor is Anchor.NARRATIVE and not (meaning.by and meaning.by.amount)
        )
        return is_echo and self._landmarks.value(told) is None

    def is_recalled_night(self, mention: Mention) -> bool:
        """Whether "was kept overnight" goes with a date just told, and not with the night before the note."""
        last, place = next(self.told_before(mention), None), mention.place
        is_over = place.follows(_KEPT, 60) and not place.follows(r"be \w+", 16)
        return bool(is_over and last and last.place.shares_paragraph(place))

    def entry_date(self, mention: Mention) -> Mention | None:
        """The date that heads its paragraph in a review of records: "May 4, 2015: He had fallen in March"."""
        last = next(self.told_before(mention), None)
        is_heading = last and last.place.opens_line() and last.place.precedes(":") and root(last.meaning) is None
        return last if last and is_heading and last.place.shares_paragraph(mention.place) else None

    def clock_time(self, clock: Clock, mention: Mention, tense: Lean | None) -> Moment | None:
        """A clock time on the story's day. None when the story has left that day, as it does in passing remarks."""
        landmarks, place = self._landmarks, mention.place
        last = next(self.told_before(mention), None)
        if landmarks.is_summary and tense != Lean.FUTURE:
            told, _ = self.reached(mention)
        elif last and (told := landmarks.value(last)) and last.place.end < place.clause_begin():
            note = landmarks.note(mention)
            age = -told.days_after(note) if note else 0
            is_running = isinstance(last.meaning, Clock) and 0 <= age <= 1
            is_next_sentence = last.place.clause_end() + 4 >= place.clause_begin()
            is_told = last.place.shares_paragraph(place) and (is_next_sentence or (tense == Lean.PAST and age > 2))
            is_passing = last.place.follows(r"since|from|until|\(", 8) or tense == Lean.FUTURE or age < 0
            told = told if is_running or (is_told and not is_passing) else None
        elif not last:
            told = None
        moment = told and told.at(clock.hour, clock.minute)
        if not told or not moment:
            return None
        if told.grain == Grain.MINUTE and moment.start < told.start:
            # A log runs forwards: 1:30 after 8:55 is in the afternoon, and 0130 after 2200 is on the next day.
            afternoon = told.at(clock.hour + 12, clock.minute)
            if (
                clock.twelve_hour
                and (clock.hour < 7 or told.start.hour >= 18)
                and afternoon
                and afternoon.start > told.start
            ):
                return afternoon
            is_next_day = told.start.hour - clock.hour >= 12
        else:
            is_next_day = clock.hour < 6 and not clock.twelve_hour and bool(last and _is_evening(last, mention))
        later = told.at(clock.hour + 24, clock.minute) if is_next_day else moment
        note = landmarks.note(mention)
        return moment if later and note and tense != Lean.FUTURE and later.days_after(note) > 0 else later

    @cached_property
    def _by_stem(self) -> dict[str, list[Mention]]:
        """The mentions that each word shares a clause with, when no other date comes between them."""
        found = defaultdict(list)
        dated = [mention for mention in self._mentions if is_dated(mention.meaning)]
        for mention, following in zip(dated, [*dated[1:], None], strict=True):
            place = mention.place
            if isinstance(mention.meaning, Shift) and isinstance(mention.meaning.anchor, Named):
                continue
            begin = max(place.clause_begin(), mention.previous.place.end if mention.previous else 0)
            end = place.clause_end()
            end = place.end if following and following.place.begin < end else end
            for stem in {word[:_STEM] for word in _WORD.findall(place.folded, begin, end)}:
                found[stem].append(mention)
        return found

    def date_of(self, event: Named, asker: Mention) -> Moment | None:
        """Only when the note dates that word once, or always alike."""
        if words_pattern(OPERATIONS).fullmatch(event.word) and self._landmarks.is_summary:
            return self._landmarks.operation(asker)
        mentions = self._by_stem.get(event.word[:_STEM], [])
        if len(mentions) > _ASIDES:
            return None
        moments = {
            moment.cut(Grain.DAY) or moment
            for mention in mentions
            if mention is not asker and (moment := self._landmarks.value(mention))
        }
        return moments.pop() if len(moments) == 1 else None


def _is_aside(earlier: Mention, asker: Mention) -> bool:
    """A date of birth, a date compared with, and a step back ("the previous day") leave the story where it was."""
    if (Anchor.BIRTH, Evidence.LABEL) in earlier.roles:
        return True
    if (Anchor.DISCHARGE, Evidence.STORY) in earlier.roles and not earlier.place.shares_paragraph(asker.place):
        return True
    meaning = earlier.meaning
    if isinstance(meaning, Shift) and meaning.anchor is Anchor.NARRATIVE and meaning.by and meaning.by.amount < 0:
        return not (isinstance(asker.meaning, Shift) and asker.meaning.by and asker.meaning.by.amount <= 0)
    return bool(earlier.place.follows(r"compared (?:with|to)[\w\s]{0,24}", 40))


def _counts_days(mention: Mention) -> bool:
    meaning = mention.meaning
    return isinstance(meaning, Clock) or (isinstance(meaning, Shift) and bool(meaning.by and meaning.by.unit == "day"))


def _is_evening(told: Mention, clock: Mention) -> bool:
    """Whether the small hours that come after it in the story belong to the next day."""
    is_other_sentence = told.place.end < clock.place.clause_begin()
    return bool(re.search("night|evening", told.place.text)) or (is_other_sentence and told.place.text == "yesterday")
