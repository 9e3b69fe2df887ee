"""The mentions in a note that belong on a timeline, with what merging needs to know about each."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from chronocas.engine.notes import Event, Note, Time, certainty
from chronocas.engine.statuses import OCCURRED, PLANNED, SUSPECTED, mention_status
from chronocas.engine.timeline.routine import is_routine
from chronocas.engine.timeline.wording import Words, plain_words, written_words

STATUSES = (OCCURRED, SUSPECTED, PLANNED)  # Those that a timeline shows, from the surest down.

# A mention that has only these words says that something happened, but not what.
_VAGUE = frozenset(
    plain_words(
        "medication medicine med drug prescription regimen dose treatment therapy management intervention care "
        "procedure operation surgery symptom sign complaint problem issue condition illness disease episode finding "
        "abnormality change complication result test study lab exam examination evaluation assessment workup history "
        "diagnosis vital physical medical surgical clinical home current present other further additional all any "
        "same similar usual routine new this these"
    )
)
_STANDING_LISTS = frozenset({"PAST_HISTORY", "SOCIAL_HISTORY", "MEDICATIONS", "ALLERGIES"})
_ALLERGIC_TO = re.compile(r"(?:allerg(?:y|ies|ic)|intoleran(?:t|ce)) (?:to|of) (?:[\w-]+(?:,|,? and|,? or) )*$")
_DATING_LINKS = frozenset({"CONTAINS", "BEGINS-ON", "OVERLAP"})


@dataclass(slots=True, eq=False)
class Mention:
    note: Note
    note_number: int  # Its note's place among the patient's, by date.
    event: Event
    status: str
    words: Words
    time: Time | None  # The phrase that says when, even if it could not be resolved.
    listed: bool  # In a list of history or home drugs, which does not speak of the present episode.
    date: str | None
    earliest: str | None
    latest: str | None
    basis: str | None
    original: "Mention | None" = None  # The mention from which it was copied forward.

    def before(self, reach: int) -> str:
        return self.note.text[max(self.event.begin - reach, 0) : self.event.begin].lower()

    def after(self, reach: int) -> str:
        return self.note.text[self.event.end : self.event.end + reach].lower()


def timeline_mentions(note: Note, note_number: int) -> list[Mention]:
    """What happened to the patient, is suspected or is planned, in text order."""
    times = dating_times(note)
    sections = sorted(note.sections or (), key=lambda section: section.begin)
    section_begins = [section.begin for section in sections]
    mentions = []
    for event in sorted(note.events or (), key=lambda event: event.begin):
        if event.category == "EVIDENTIAL" or event.thyme_type in ("EVIDENTIAL", "ASPECTUAL"):
            continue
        if (status := mention_status(event)) not in STATUSES or is_routine(event, note.text):
            continue
        place = bisect_right(section_begins, event.begin) - 1
        label = sections[place].label if place >= 0 and event.begin < sections[place].end else None
        # A summary may bear the date of the admission, so the course of the stay can be after it.
        if status == OCCURRED and label != "HOSPITAL_COURSE" and _is_ahead(event, note):
            status = PLANNED
        mention = Mention(
            note,
            note_number,
            event,
            status,
            written_words(event, note.text),
            times.get(event.id),
            label in _STANDING_LISTS,
            event.date[:10] if event.date else None,
            event.earliest,
            event.latest,
            event.date_basis,
        )
        if not _says_too_little(mention) and not _is_allergen(mention, label):
            mentions.append(mention)
    return mentions


def dating_times(note: Note) -> dict[str, Time]:
    """By event id, the time with the surest link to the event, or else to the event that holds it."""
    times = {time.id: time for time in note.times or () if time.kind not in ("FREQUENCY", "QUANTIFIER")}
    links = [link for link in note.links or () if link.relation in _DATING_LINKS]
    best: dict[str, tuple[tuple[bool, float], Time]] = {}
    for link in links:
        time, event = (
            (times[link.source], link.target) if link.source in times else (times.get(link.target), link.source)
        )
        if time:
            rank = time.kind != "DURATION", certainty(link.confidence)
            if event not in best or rank > best[event][0]:
                best[event] = rank, time
    dating = {event: time for event, (_, time) in best.items()}
    for link in links:
        if link.relation == "CONTAINS" and link.source in dating:
            dating.setdefault(link.target, dating[link.source])
    return dating


def _is_ahead(event: Event, note: Note) -> bool:
    """A test or a visit that is dated after its note has not happened yet, even if no word calls it a plan."""
    if event.category == "PROBLEM" or not (event.date and note.note_date):
        return False
    return event.date[:10] > max(note.note_date, note.discharge_date or "")


def _says_too_little(mention: Mention) -> bool:
    """A department, or "her symptoms", is worth a row only for the date that it brings."""
    if mention.event.category == "CLINICAL_DEPT":
        return not mention.date
    return _VAGUE.issuperset(mention.words) and not (mention.date and mention.time)


def _is_allergen(mention: Mention, section: str | None) -> bool:
    """A drug that the patient must not have. One that a phrase dates was given, and caused the reaction."""
    if mention.event.category not in ("TREATMENT", None) or (mention.date and mention.time):
        return False
    if section == "ALLERGIES" or mention.after(7) == " allerg":
        return True
    before = mention.before(80)
    return ("allerg" in before or "intoleran" in before) and bool(_ALLERGIC_TO.search(before))
