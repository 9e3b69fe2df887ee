"""A note's times as the resolver sees them: each with its meaning, its section and the anchor that it states."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise

from chronocas.annotators.times.calendar import Moment
from chronocas.annotators.times.candidates import note_phrases, whole_note
from chronocas.annotators.times.context import Place
from chronocas.annotators.times.meanings import Anchor, Duration, Lean, Meaning, Shift, Vague, is_dated, kind_of
from chronocas.annotators.times.roles import Role, stated_roles
from chronocas.annotators.times.site_rules import SITE, meaning_of
from chronocas.engine.document import Document
from chronocas.typesystem.access import Annotation, select
from chronocas.typesystem.names import SECTION, TIME_CANDIDATE, TIMEX

_LONGEST_PHRASE = 200  # Characters.


@dataclass(slots=True, eq=False)
class Mention:
    annotation: Annotation
    place: Place
    meaning: Meaning
    section: str
    section_begin: int
    previous: "Mention | None" = None  # The nearest date or clock time before it.
    roles: tuple[Role, ...] = ()
    settled: bool = False
    moment: Moment | None = None
    basis: str | None = None

    @property
    def quoted(self) -> str:
        return f'"{" ".join(self.place.as_typed.split())}"'


def read_mentions(document: Document) -> list[Mention]:
    """One for each Timex, in text order."""
    sections = select(document.cas, SECTION)
    section_begins = [section.begin for section in sections]
    mentions = []
    for timex, place, meaning in _meanings(document):
        number = bisect_right(section_begins, timex.begin) - 1
        label, begin = (sections[number].label or "", section_begins[number]) if number >= 0 else ("", 0)
        mentions.append(Mention(timex, place, _as_kind(meaning, timex.timexType, place), label, begin))
    dated = [mention for mention in mentions if is_dated(mention.meaning)]
    for earlier, later in pairwise(dated):
        later.previous = earlier
    for mention, following in pairwise([*dated, None]):
        assert mention
        begin = mention.previous.place.end if mention.previous else 0
        end = following.place.begin if following else len(document.text)
        mention.roles = stated_roles(mention.place, mention.meaning, begin, end)
    return mentions


def _meanings(document: Document) -> list[tuple[Annotation, Place, Meaning]]:
    """A span takes the meaning of the phrase that it shares most with, so it may be cut differently from the rules."""
    note, phrases = whole_note(document), note_phrases(document)
    begins, ends = [phrase.place.begin for phrase in phrases], [phrase.place.end for phrase in phrases]
    rewritten = {
        (candidate.begin, candidate.end): candidate.rule.removeprefix(SITE)
        for candidate in document.cas.select(TIME_CANDIDATE)
        if (candidate.rule or "").startswith(SITE)
    }
    found = []
    for timex in select(document.cas, TIMEX):
        begin, end = timex.begin, timex.end
        overlapping = phrases[bisect_right(ends, begin) : bisect_left(begins, end)]
        if overlapping and (begin, end) not in rewritten:
            best = max(
                overlapping,
                key=lambda phrase: (
                    kind_of(phrase.meaning) == timex.timexType,
                    min(end, phrase.place.end) - max(begin, phrase.place.begin),
                ),
            )
            found.append((timex, best.place, best.meaning))
        else:
            meaning = meaning_of(rewritten.get((begin, end)) or document.text[begin:end][:_LONGEST_PHRASE])
            found.append((timex, replace(note, begin=begin, end=end), meaning or Vague(timex.timexType or "DURATION")))
    return found


def _as_kind(meaning: Meaning, kind: str | None, place: Place) -> Meaning:
    """ "Two weeks" is a length or a date. Where the span's kind disagrees with the rules, the kind decides."""
    if kind == "DURATION" and isinstance(meaning, Shift) and meaning.by and meaning.by.amount:
        return Duration(replace(meaning.by, amount=abs(meaning.by.amount)).whole())
    if kind in ("DATE", "TIME") and isinstance(meaning, Duration):
        return Shift(Anchor.PLAN, meaning.length) if place.tense() == Lean.FUTURE else Vague(kind)
    return meaning
