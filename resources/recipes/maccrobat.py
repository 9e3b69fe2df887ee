"""MACCROBAT's case reports, with their head terms widened to the phrases that our guidelines mark."""

import re
from pathlib import Path

from chronocas.engine.formats.brat import BratFile, brat_note, parse_brat
from chronocas.engine.notes import Event, Note

CREDIT = "MACCROBAT, training split (Caufield et al. 2019, CC BY 4.0)"

_MODIFIERS = {
    *("DETAILED_DESCRIPTION", "BIOLOGICAL_STRUCTURE", "SEVERITY", "COLOR", "SHAPE", "TEXTURE", "AREA", "DISTANCE"),
    *("VOLUME", "ADMINISTRATION", "QUALITATIVE_CONCEPT", "BIOLOGICAL_ATTRIBUTE"),
}
_DETERMINER = re.compile(r"\b(?:an?|the|his|her|this|these|some|other|the patient['’]s) \Z", re.IGNORECASE)
_BETWEEN_MODIFIERS = re.compile(r",?[ -]")
_BEFORE_BODY_PART = re.compile(r" (?:of|in|on) (?:the |his |her )?")
_GENERAL_HEAD = re.compile(r" (?:scans?|levels?|tests?|testing|stud(?:y|ies)|examinations?|counts?|therapy|imaging)\b")
# MACCROBAT has no evidentials. Left unmarked, they would teach the tagger to miss them.
_EVIDENTIAL = re.compile(r"\b(?:show|reveal|demonstrat|report|deni|complain|not|disclos|confirm|indicat)ed\b")


def widened_notes(data: Path) -> list[Note]:
    return [_widened(path.stem, parse_brat(path)) for path in sorted((data / "maccrobat" / "train").glob("*.ann"))]


def _widened(note_id: str, brat: BratFile) -> Note:
    heads = brat_note(note_id, brat).events or []
    taken = [False] * len(brat.text)
    for head in heads:
        taken[head.begin : head.end] = [True] * (head.end - head.begin)
    events = []
    for head in heads:
        if head.category in ("PROBLEM", "TEST", "TREATMENT"):
            _widen(head, brat, taken)
        taken[head.begin : head.end] = [True] * (head.end - head.begin)
        events.append(Event(head.id, head.begin, head.end, head.category))
    for verb in _EVIDENTIAL.finditer(brat.text):
        if not taken[verb.start()]:
            events.append(Event(f"v{verb.start()}", *verb.span(), "EVIDENTIAL"))
    return Note(note_id, brat.text, events=events)


def _widen(event: Event, brat: BratFile, taken: list[bool]) -> None:
    text = brat.text
    modifiers = [(kind, begin, end) for kind, begin, end in brat.spans.values() if kind in _MODIFIERS]
    for _, begin, end in sorted(modifiers, key=lambda modifier: -modifier[2]):
        if end < event.begin and _BETWEEN_MODIFIERS.fullmatch(text, end, event.begin):
            is_list_item = text[end] == "," and event.category != "PROBLEM"
            if not is_list_item and not any(taken[begin : event.begin]):
                event.begin = begin
    if (determiner := _DETERMINER.search(text, max(0, event.begin - 15), event.begin)) and not taken[
        determiner.start()
    ]:
        event.begin = determiner.start()
    if (head := _GENERAL_HEAD.match(text, event.end)) and not taken[head.end() - 1]:
        event.end = head.end()
    for kind, begin, end in modifiers:
        is_site = kind == "BIOLOGICAL_STRUCTURE" and begin > event.end
        if is_site and _BEFORE_BODY_PART.fullmatch(text, event.end, begin) and not any(taken[event.end : end + 2]):
            event.end = end
            break
