"""The link models of the `i2b2` pipeline. They learn from gold events and times, and so need no model of those."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from chronocas.annotators.links.section_time import section_pairs
from chronocas.engine.conversion import to_cas
from chronocas.engine.document import Document
from chronocas.engine.formats.base import NoteSource
from chronocas.engine.formats.i2b2 import write_i2b2
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.engine.pipeline import Pipeline
from chronocas.engine.plan import make_plan
from chronocas.engine.section_times import section_times
from chronocas.engine.training.train import Provenance, train_models
from chronocas.resources.recipes import corpus, maccrobat
from chronocas.typesystem.access import default_typesystem

GIVEN_MENTIONS = "chronocas.descriptors.i2b2.GivenMentions"
DISCOURSE_TASKS = ("within-ranker", "within-types", "across-ranker", "across-types")
_FROM_WRITING = {"BEFORE": "BEFORE", "BEFORE/OVERLAP": "BEFORE", "OVERLAP": "OVERLAP", "AFTER": "AFTER"}


def build(data: Path) -> None:
    plan = make_plan(GIVEN_MENTIONS)
    reports = read_inputs([data / "maccrobat" / "train"], plan.registry)
    train_models(plan, reports, Provenance([maccrobat.CREDIT], "CC BY 4.0"), DISCOURSE_TASKS)
    notes = map(NoteSource, with_section_links(corpus.labelled_notes(None)))
    train_models(
        plan, notes, Provenance(["chronocas corpus: invented, model-labelled notes"], "Apache-2.0"), ["section-time"]
    )


def export(notes: Iterable[Note], out: Path) -> None:
    """Write our notes to `out`/i2b2 in i2b2's format, to select and score section-time features on."""
    typesystem = default_typesystem()
    for note in with_section_links(notes):
        write_i2b2(to_cas(note, typesystem), out, note.note_id)


def with_section_links(notes: Iterable[Note]) -> Iterator[Note]:
    """Our dated notes as i2b2 would have them: headed by both dates, and with each event linked to one of the two.

    The note's own date stands in for a missing one, so that a visit is a stay of one day.
    """
    segmenter = Pipeline(make_plan("chronocas.descriptors.Segmentation"))
    rule = make_plan(GIVEN_MENTIONS).step("section-time").config
    for note in (_headed(note) for note in notes if note.note_date):
        cas = to_cas(note, segmenter.plan.typesystem)
        segmenter.process(cas)
        events, days = {event.id: event for event in note.events or ()}, _days(note)
        section_links = []
        for pair in section_pairs(Document(cas), rule):
            event, time = events[pair.source.annotation.mentionId], pair.target.annotation
            if relation := _relation(event, days.get(event.id), time.value[:10], note):
                section_links.append(Link(event.id, relation, time.mentionId))
        # The other attributes gave the labels, and must not be there for a feature to read.
        bare = [Event(e.id, e.begin, e.end, e.category, e.polarity, e.modality) for e in events.values()]
        yield replace(note, events=bare, links=[*(note.links or ()), *section_links])


def _headed(note: Note) -> Note:
    stated = section_times(note.text, note.times or [], None, None)
    admitted, discharged = (stated[name].value if name in stated else None for name in ("ADMISSION", "DISCHARGE"))
    admitted = (admitted or note.admission_date or note.note_date or "")[:10]
    discharged = (discharged or note.discharge_date or note.note_date or "")[:10]
    header = f"Admission Date: {admitted}\nDischarge Date: {discharged}\n\n"
    dates = [Time("admitted", 16, 26, "DATE", "NA", admitted), Time("discharged", 43, 53, "DATE", "NA", discharged)]
    moved = len(header)
    return replace(
        note,
        text=header + note.text,
        admission_date=admitted,
        discharge_date=discharged,
        events=[replace(event, begin=event.begin + moved, end=event.end + moved) for event in note.events or ()],
        times=dates + [replace(time, begin=time.begin + moved, end=time.end + moved) for time in note.times or ()],
    )


def _days(note: Note) -> dict[str, str | None]:
    """The day, month or year on which each event happened or began, as far as its labels say."""
    encounters = {"VISIT": note.note_date, "ADMISSION": note.admission_date, "DISCHARGE": note.discharge_date}
    days = {event.id: event.date or encounters.get(event.encounter or "") for event in note.events or ()}
    dates = {time.id: time.value for time in note.times or () if time.value and time.kind in ("DATE", "TIME")}
    for link in note.links or ():
        if link.relation == "CONTAINS" and link.source in dates:
            days[link.target] = dates[link.source]
        elif link.relation == "BEGINS-ON" and link.target in dates:
            days[link.source] = dates[link.target]
    return days


def _relation(event: Event, day: str | None, anchor: str, note: Note) -> str | None:
    """As in i2b2, what began earlier and goes on is BEFORE. None when the labels do not settle it."""
    if day and (day := day[:10]) != anchor[: len(day)]:
        return "BEFORE" if day < anchor else "AFTER"
    if day == anchor:
        return "OVERLAP"
    # Only the relation to the time of writing is left, which says nothing of what is true now and an earlier anchor.
    if event.doc_time_rel == "OVERLAP" and anchor != (note.note_date or "")[:10]:
        return None
    return _FROM_WRITING.get(event.doc_time_rel or "")
