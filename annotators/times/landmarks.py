"""The dates of a note, its visit, and the patient's admission, discharge, operations and birth.

They come from the metadata, or else from the mentions that state them. Asking for one that is stated by a mention
that has no value yet raises Waiting.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from chronocas.annotators.times.calendar import Grain, Moment
from chronocas.annotators.times.context import Place, words_pattern
from chronocas.annotators.times.meanings import Anchor, CountedDay, Lean, days
from chronocas.annotators.times.mentions import Mention
from chronocas.annotators.times.roles import Evidence
from chronocas.typesystem.access import Annotation

_NEAREST = 6  # How many statements on each side of a mention are weighed. This keeps long notes linear.
_LONGEST_STAY = 120  # Days.
_RECENT_STAY = 45
_INFANCY = 366
_AT_HOME = r"was discharged|went home|since (?:his |her )?discharge|(?:office|clinic) (?:visit|note)"
_COUNTS_FROM = r",? ?(?:s/p|status post|from|after|following|of)"
_TITLE = 300  # Characters.
_SUMMARY = r"(?:discharge|death|transfer|interim|narrative) (?:summary|note|letter)|discharge diagnos[ie]s"
_ADMITTING = (
    r"admission (?:h ?& ?p|note|history)|admit note|will (?:be )?admit(?:ted)?|admit (?:to|for)"
    r"|(?:is|are) (?:being |now )?admitt(?:ed|ing)"
)
_EMERGENCY = (
    r"(?:emergency(?: \w+){1,2}|e[dr](?: \w+)?|urgent care|triage) (?:note|visit|report|record)"
    r"|presents (?:today )?(?:to|in) (?:the |our )?(?:e[dr]|emergency|urgent care)|biba"
)
_OPERATIVE = (
    r"(?:operative|operation|procedure|delivery) (?:report|note)|report of operation|postoperative diagnos[ie]s"
)


class Waiting(Exception):  # noqa: N818
    """An expression needs another that has not been resolved yet."""


class Landmarks:
    def __init__(self, note: Place, mentions: list[Mention], metadata: Annotation, sections: set[str]) -> None:
        self.waits = True  # When False, a mention that has no value yet is passed over.
        self._note = note
        self._sections = sections
        self.given = {
            anchor: day
            for anchor, value in (
                (Anchor.NOTE, metadata.noteDate),
                (Anchor.ADMISSION, metadata.admissionDate),
                (Anchor.DISCHARGE, metadata.dischargeDate),
                (Anchor.BIRTH, metadata.birthDate),
            )
            if (day := Moment.parse(value and value[: Grain.DAY]))
        }
        self._stated: dict[tuple[Anchor, Evidence], list[Mention]] = defaultdict(list)
        self._current: dict[Anchor, Mention] = {}
        self._counts_from_zero = set()
        for mention in mentions:
            for role in mention.roles:
                self._stated[role].append(mention)
            if isinstance(day_count := mention.meaning, CountedDay):
                if day_count.number == 0:
                    self._counts_from_zero.add(day_count.anchor)
                if day_count.anchor not in self._current and self.is_current(mention):
                    self._current[day_count.anchor] = mention

    @cached_property
    def is_summary(self) -> bool:
        """Whether the note looks back over a whole stay."""
        return (
            ("HOSPITAL_COURSE" in self._sections and not self._is_titled(f"{_EMERGENCY}|progress note"))
            or Anchor.DISCHARGE in self.given
            or bool(self._stated[Anchor.DISCHARGE, Evidence.LABEL])
            or self._is_titled(_SUMMARY)
        )

    @cached_property
    def is_emergency(self) -> bool:
        """Whether it was written on the day on which the patient arrived."""
        return not self.is_summary and self._is_titled(_EMERGENCY, 2 * _TITLE)

    def _is_titled(self, pattern: str, reach: int = _TITLE) -> bool:
        return bool(words_pattern(pattern).search(self._note.folded, 0, reach))

    def is_current(self, mention: Mention) -> bool:
        """Whether a numbered day is the day of writing, as in a heading or "she is now POD 3"."""
        place = mention.place
        if place.follows(r"today(?: is|,)?|now|currently|is", 12) or place.precedes(r"\(?today"):
            return True
        if place.follows(
            r"on|by|until|since|through|from|of|at|to|for|and|after|before|was|as|\w{3,}(?<!e)ed|out|home", 16
        ):
            return False
        return place.begin < _TITLE or bool(place.precedes(_COUNTS_FROM))

    def value(self, mention: Mention) -> Moment | None:
        if not mention.settled and self.waits:
            raise Waiting
        return mention.moment

    def days_in(self, day: CountedDay) -> int:
        return day.number - (0 if day.anchor in self._counts_from_zero else day.first)

    def _days(self, anchor: Anchor, evidence: Evidence, asker: Mention | None) -> Iterator[Moment]:
        """The stated days: the nearest before the asker first, and then those after it."""
        stated = self._stated[anchor, evidence]
        is_story = asker is not None and evidence >= Evidence.STORY
        split = bisect_left(stated, asker.place.begin, key=lambda other: other.place.begin) if asker and is_story else 0
        for mention in (*reversed(stated[max(0, split - _NEAREST) : split]), *stated[split : split + _NEAREST]):
            if mention is not asker and (moment := self.value(mention)) and (day := moment.cut(Grain.DAY)):
                yield day

    def _labelled(self, anchor: Anchor, asker: Mention | None) -> Moment | None:
        return self.given.get(anchor) or next(self._days(anchor, Evidence.LABEL, asker), None)

    def note(self, asker: Mention | None = None) -> Moment | None:
        return (
            self._labelled(Anchor.NOTE, asker)
            or self._labelled(Anchor.DISCHARGE, asker)
            or self._labelled(Anchor.VISIT, asker)
            or next(self._days(Anchor.NOTE, Evidence.HEADING, asker), None)
            or (self._labelled(Anchor.OPERATION, asker) if self.is_operative else None)
            or (self._labelled(Anchor.ADMISSION, asker) if self._is_admitting else None)
            or next((day for day in self._titled(Anchor.DISCHARGE, asker)), None)
        )

    def _titled(self, anchor: Anchor, asker: Mention | None) -> Iterator[Moment]:
        """ "Admitted 7/15/10; discharged 7/21/10" at the head of a summary is as good as a label."""
        for mention in self._stated[anchor, Evidence.STORY][:1]:
            if self.is_summary and mention is not asker and not mention.section and (moment := self.value(mention)):
                yield from filter(None, [moment.cut(Grain.DAY)])

    @cached_property
    def is_operative(self) -> bool:
        if self.is_summary:
            return False
        return "PROCEDURE" in self._sections or self._is_titled(_OPERATIVE, 2 * _TITLE)

    @cached_property
    def _is_admitting(self) -> bool:
        return (
            not self.is_summary
            and "admi" in self._note.folded
            and bool(words_pattern(_ADMITTING).search(self._note.folded))
        )

    def visit(self, asker: Mention | None = None) -> Moment | None:
        """A report may be written some days after the operation or study that it records."""
        note = self.note(asker)
        if self.is_summary:
            return self.discharge(asker) or note
        recorded = (self.is_operative and self._labelled(Anchor.OPERATION, asker)) or self._labelled(
            Anchor.VISIT, asker
        )
        if not recorded and self.is_operative:
            recorded = next(self._days(Anchor.NOTE, Evidence.HEADING, asker), None)
        return recorded if recorded and (not note or -30 <= recorded.days_after(note) <= 0) else note

    def admission(self, asker: Mention | None = None) -> Moment | None:
        if labelled := self._labelled(Anchor.ADMISSION, asker):
            return labelled
        note = self.note(asker)
        if counted := self._counted_back(Anchor.ADMISSION, note, asker):
            return counted
        for evidence in (Evidence.STORY, Evidence.HINT):
            if evidence == Evidence.HINT and note and self._is_admitting:
                return note
            for day in self._days(Anchor.ADMISSION, evidence, asker):
                if (
                    not (self.is_summary or self._is_admitting)
                    or not note
                    or -_LONGEST_STAY <= day.days_after(note) <= 0
                ):
                    return note if self._is_admitting and note and day.days_after(note) < -2 else day
        return None

    def is_of_stay(self) -> bool:
        """Whether the note was written in the stay whose admission it gives, or about it."""
        if self.is_summary or self._is_admitting or self._labelled(Anchor.ADMISSION, None):
            return True
        if Anchor.ADMISSION in self._current:
            return True
        note, admission = self.note(), next(self._days(Anchor.ADMISSION, Evidence.STORY, None), None)
        is_recent = admission and (not note or -_RECENT_STAY <= admission.days_after(note) <= 0)
        return bool(is_recent) and not words_pattern(_AT_HOME).search(self._note.folded)

    def discharge(self, asker: Mention | None = None) -> Moment | None:
        if labelled := self._labelled(Anchor.DISCHARGE, asker):
            return labelled
        note = self.note(asker)
        stated = self._days(Anchor.DISCHARGE, Evidence.STORY, asker)
        if not self.is_summary:
            return next(stated, None)
        # A summary may be dictated late, but it also tells of the discharges from earlier stays.
        admission = self._labelled(Anchor.ADMISSION, asker)
        for day in stated:
            if not note or abs(day.days_after(note)) <= 3 or (admission and day.days_after(admission) > 0):
                return day
        return note

    def birth(self, asker: Mention | None = None) -> Moment | None:
        return (
            self._labelled(Anchor.BIRTH, asker)
            or next(self._days(Anchor.BIRTH, Evidence.STORY, asker), None)
            or self._counted_back(Anchor.BIRTH, self.note(asker), asker)
        )

    def delivery(self, asker: Mention | None = None) -> Moment | None:
        """A mother's latest delivery, or an infant's birth."""
        if labelled := self._labelled(Anchor.DELIVERY, asker):
            return labelled
        note = self.note(asker)
        if counted := self._counted_back(Anchor.DELIVERY, note, asker):
            return counted
        told = self._days(Anchor.DELIVERY, Evidence.STORY, asker)
        if not note:
            return next(told, None)
        known = filter(None, (*told, self.birth(asker)))
        return next((day for day in known if day.days_after(note) > -_INFANCY), None)

    def operation(self, asker: Mention | None = None) -> Moment | None:
        """The operation that the asker most likely counts from: the last one told before it that fits the stay."""
        note = self.note(asker)
        if counted := self._counted_back(Anchor.OPERATION, note, asker):
            return counted
        admission = self._labelled(Anchor.ADMISSION, asker) if self.is_summary else None
        passed = asker.meaning.number if asker and isinstance(asker.meaning, CountedDay) else 0
        is_ahead = asker is not None and asker.place.tense() == Lean.FUTURE

        def fits(day: Moment) -> bool:
            if admission and day.days_after(admission) + passed < 0:
                return False
            gap = day.days_after(note) + passed if note else 0
            return gap >= -_LONGEST_STAY if is_ahead else gap <= 0

        def first(evidence: Evidence) -> Moment | None:
            return next(filter(fits, self._days(Anchor.OPERATION, evidence, asker)), None)

        labelled, told = first(Evidence.LABEL), first(Evidence.STORY)
        if labelled and told:
            # The story can tell of a later operation than the header's, but its earlier ones are history.
            is_only = len(self._stated[Anchor.OPERATION, Evidence.LABEL]) == 1
            return labelled if is_only and told.days_after(labelled) < 0 else told
        return labelled or told or first(Evidence.HINT) or self._operation_of_note(asker)

    def _operation_of_note(self, asker: Mention | None) -> Moment | None:
        return self._labelled(Anchor.DELIVERY, asker) or (self.visit(asker) if self.is_operative else None)

    def _counted_back(self, anchor: Anchor, note: Moment | None, asker: Mention | None) -> Moment | None:
        """The day that "POD 3" or "hospital day 7" counts from, when that is the day of writing."""
        current = self._current.get(anchor)
        if not current or not note or self.is_summary or not isinstance(current.meaning, CountedDay):
            return None
        counted = note.plus(days(-self.days_in(current.meaning)))
        # A date that is told before the count overrules it, unless it is plainly of an older stay.
        # So does a header's, unless the count names what it counts from.
        labelled = [] if current.place.precedes(_COUNTS_FROM) else self._stated[anchor, Evidence.LABEL]
        for mention in (*labelled[:_NEAREST], *self._stated[anchor, Evidence.STORY][:_NEAREST]):
            if (
                mention is not asker
                and mention.place.begin < current.place.begin
                and not current.place.follows("today is|now")
            ):
                told = self.value(mention)
                if told and counted and told.grain >= Grain.DAY and abs(told.days_after(counted)) < _LONGEST_STAY:
                    return None
        return counted
