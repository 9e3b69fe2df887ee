"""From notes to the entries of their patients' timelines."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from chronocas.engine.notes import Note
from chronocas.engine.statuses import main_cui
from chronocas.engine.timeline.copies import CopyFinder
from chronocas.engine.timeline.mentions import STATUSES, Mention, timeline_mentions
from chronocas.engine.timeline.merging import Group, merge
from chronocas.engine.timeline.wording import Words, concept_words, sides


@dataclass(slots=True)
class EntrySource:
    """One mention of an event. `copied_from` is the id of the note that first held its text."""

    note_id: str
    event_id: str
    begin: int
    end: int
    copied_from: str | None = None

    def __str__(self) -> str:
        return f"{self.note_id}:{self.begin}-{self.end}"


@dataclass(slots=True)
class Entry:
    """One event in a patient's life. Its first source gave it its text and date, and the rest are in note order."""

    person_id: str | None
    date: str | None
    earliest: str | None
    latest: str | None
    text: str
    category: str | None
    status: str
    cui: str | None
    date_basis: str | None
    date_confidence: float | None
    sources: list[EntrySource]


def timeline(notes: Note | Iterable[Note]) -> list[Entry]:
    """What happened to each patient in these annotated notes, or is planned, in date order. Undated ones are last."""
    return [entry for patient in by_patient(notes) for entry in patient_timeline(patient)]


def by_patient(notes: Note | Iterable[Note]) -> list[list[Note]]:
    """Patients as they first appear, and each one's notes by date. A note with no person_id is a patient of its own."""
    patients: dict[object, list[Note]] = defaultdict(list)
    for note in [notes] if isinstance(notes, Note) else notes:
        patients[note.person_id or object()].append(note)
    return [sorted(own, key=lambda note: (note.note_date or "~", note.note_id)) for own in patients.values()]


def patient_timeline(notes: Sequence[Note]) -> list[Entry]:
    """The timeline of one patient, whose notes are in date order."""
    return [as_entry(group) for group in patient_events(notes)]


def patient_events(notes: Sequence[Note]) -> list[Group]:
    """The mentions of each event on the timeline, in the order of its entry's sources."""
    finder = CopyFinder()
    originals: list[Mention] = []
    copies: dict[Mention, list[Mention]] = defaultdict(list)
    for number, note in enumerate(notes):
        mentions = timeline_mentions(note, number)
        if len(notes) > 1:
            finder.mark_copies(note, mentions)
        for mention in mentions:
            (copies[mention.original] if mention.original else originals).append(mention)
    groups = [group for alike in _by_name(originals) for group in merge(alike)]
    for group in groups:
        group += [copy for mention in group for copy in copies.get(mention, ())]
        if len(group) > 2:
            group[1:] = sorted(group[1:], key=_place)
    return sorted(groups, key=lambda group: (group[0].date or "~", _place(group[0])))


def _place(mention: Mention) -> tuple[int, int]:
    return mention.note_number, mention.event.begin


def _by_name(mentions: list[Mention]) -> Iterable[list[Mention]]:
    """Gather the mentions that have the same concept or the same words, and the same category and side."""
    concepts = [concept_words(m.event, m.note.text) if m.event.concepts else None for m in mentions]
    # A lexicon may know "rash" and miss "rashes".
    known: dict[Words, Words] = {m.words: concept for m, concept in zip(mentions, concepts, strict=True) if concept}
    alike: dict[object, list[Mention]] = defaultdict(list)
    for mention, concept in zip(mentions, concepts, strict=True):
        name = concept or known.get(mention.words, mention.words)
        alike[name, mention.event.category, sides(mention.event, mention.note.text, mention.words)].append(mention)
    return alike.values()


def as_entry(group: Group) -> Entry:
    first, event = group[0], group[0].event
    status, earliest, latest = first.status, first.earliest, first.latest
    if len(group) > 1:
        originals = [mention for mention in group if not mention.original]
        status = min((mention.status for mention in originals), key=STATUSES.index)
        if not first.date:
            # These bounds hold for the first time that it happened, even if the mentions mean several.
            earliest = min(mention.earliest or "" for mention in originals) or None
            latest = min((mention.latest for mention in originals if mention.latest), default=None)
    return Entry(
        first.note.person_id,
        first.date,
        earliest,
        latest,
        " ".join(first.note.text[event.begin : event.end].split()),
        event.category,
        status,
        next(filter(None, (main_cui(mention.event) for mention in group if mention.event.concepts)), None),
        first.basis,
        event.date_confidence if first.date else None,
        [
            EntrySource(
                m.note.note_id, m.event.id, m.event.begin, m.event.end, m.original.note.note_id if m.original else None
            )
            for m in group
        ],
    )
