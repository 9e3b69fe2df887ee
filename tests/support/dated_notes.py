"""Annotated notes written inline, for tests of timelines."""

from chronocas.engine.formats.marked import _parse_note
from chronocas.engine.notes import Concept, Section


def note(day, marked, note_id=None, person="p", section=None, concepts=None):
    """A marked note whose events are dated by their links. `concepts` maps terms to their preferred names."""
    made = _parse_note(note_id or day or "undated", "", marked)
    made.person_id, made.note_date = person, day
    made.sections = [Section(0, len(made.text), section)]
    for mention in (*made.events, *made.times):
        mention.text = made.text[mention.begin : mention.end]
    times = {time.id: time for time in made.times}
    for event in made.events:
        ends = [end for k in made.links if event.id in (k.source, k.target) for end in (k.source, k.target)]
        if time := next((times[end] for end in ends if end in times and times[end].kind == "DATE"), None):
            event.date, event.date_basis = time.value, f'within "{time.text}"'
        elif event.encounter == "VISIT":
            event.date, event.date_basis = day, "at the visit"
        if event.date:
            event.earliest = f"{event.date}-01-01"[:10]
            event.latest = {4: f"{event.date}-12-31", 7: f"{event.date}-30"}.get(len(event.date), event.date)
        else:
            setattr(event, "earliest" if event.modality == "PROPOSED" else "latest", day)
        for term, name in (concepts or {}).items():
            if (begin := made.text.find(term, event.begin, event.end)) >= 0:
                event.concepts.append(Concept(begin, begin + len(term), name=name))
    return made


def on(day, event, note_day=None, **more):
    """A note that puts one event, such as "CT|Tb", on a day."""
    return note(note_day or day, f"[{event} @1] on {{{day}|1 D {day}}}.", **more)
