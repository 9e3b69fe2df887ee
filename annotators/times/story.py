"""Where a note's story has got to, for phrases such as "the next day", and when it says that things happened."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from chronocas.annotators.times.calendar import Grain, Moment
from chronocas.annotators.times.context import words_pattern
from chronocas.annotators.times.landmarks import Landmarks
from chronocas.annotators.times.meanings import Anchor, Named, Shift, is_dated
from chronocas.annotators.times.mentions import Mention
from chronocas.annotators.times.roles import OPERATIONS, Evidence

_FURTHEST = 700  # Characters back to a date that can still be meant.
_ASIDES = 4  # How many dates that are not part of the story are skipped.
_STEM = 6  # Letters, so that "extubated" finds "extubation".
_ADMITTED = r"admitted|on arrival|in the (?:ed|er|emergency (?:room|department))"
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
            if not _is_aside(earlier, mention):
                yield earlier
            earlier = earlier.previous

    def reached(self, mention: Mention) -> tuple[Moment | None, str | None]:
        """The moment that the story has reached, and some words for it."""
        last = next(self.told_before(mention), None)
        since = last.place.end if last else max(mention.section_begin, mention.place.begin - _FURTHEST)
        starts_course = not last and mention.section == "HOSPITAL_COURSE"
        if starts_course or words_pattern(_ADMITTED).search(mention.place.folded, since, mention.place.begin):
            admission = self._landmarks.admission(mention)
            moment = last and self._landmarks.value(last)
            is_this_stay = not last or not moment or not admission or -30 <= moment.days_after(admission) < 0
            if admission and is_this_stay:
                return admission, Anchor.ADMISSION.value
        if last:
            return self._landmarks.value(last), f'"{" ".join(last.place.as_typed.split())}"'
        return None, None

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
        mentions = self._by_stem.get(event.word[:_STEM], [])
        if len(mentions) > _ASIDES:
            return None
        moments = {
            moment.cut(Grain.DAY) or moment
            for mention in mentions
            if mention is not asker and (moment := self._landmarks.value(mention))
        }
        if not moments and words_pattern(OPERATIONS).fullmatch(event.word):
            return self._landmarks.operation(asker)
        return moments.pop() if len(moments) == 1 else None


def _is_aside(earlier: Mention, asker: Mention) -> bool:
    """A date of birth, a date compared with, and a step back ("the previous day") leave the story where it was."""
    if (Anchor.BIRTH, Evidence.LABEL) in earlier.roles or (Anchor.DISCHARGE, Evidence.LABEL) in earlier.roles:
        return True
    meaning = earlier.meaning
    if isinstance(meaning, Shift) and meaning.anchor is Anchor.NARRATIVE and meaning.by and meaning.by.amount < 0:
        return not (isinstance(asker.meaning, Shift) and asker.meaning.by and asker.meaning.by.amount <= 0)
    return bool(earlier.place.follows(r"compared (?:with|to)[\w\s]{0,24}", 40))
