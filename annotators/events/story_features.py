"""Features of a mention's place in the story that its note tells."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from chronocas.annotators.learning.token_features import section
from chronocas.annotators.learning.word_features import lower
from chronocas.annotators.times.anchors import note_anchors
from chronocas.engine.document import Document, Span
from chronocas.engine.features import span_feature
from chronocas.typesystem.access import metadata
from chronocas.typesystem.names import SECTION, TIMEX

_LOWER, _SECTION = lower(), section()
_STORY_NEEDS = _SECTION.requires | {TIMEX, f"{TIMEX}:timexType"}
_VALUE_NEEDS = frozenset({TIMEX, f"{TIMEX}:value"})
_NOTE_KINDS = re.compile(r"discharge|operat|procedure|progress|emergency|consult|admission|pathology|telephone|clinic")
_MOVING_ON = {
    *("subsequently", "later", "eventually", "gradually", "slowly", "ultimately", "finally", "thereafter", "again"),
    *("then", "postoperatively", "overnight", "throughout", "course", "repeat", "remained", "continued", "improved"),
    *("resolved", "weaned", "tapered", "advanced", "transferred", "discharged", "extubated", "discontinued"),
    *("switched", "transitioned"),
}
_BANDS = (0, 1, 2, 4, 7, 12)


@span_feature(_STORY_NEEDS)
def story_place(span: Span) -> Iterable[str]:
    """How far the story has gone since its latest date or header, in sentences and in words such as "eventually"."""
    document = span.document
    return document.cached(story_place, _STORY_NEEDS, lambda: _story_places(document))[span.sentence_number]


def _story_places(document: Document) -> list[tuple[str, str]]:
    words, sections = document.column(_LOWER).per_token, document.column(_SECTION).per_token
    dated = _dated_sentences(document)
    places = []
    origin, sentences, moves = "start", 0, 0
    for number, sentence in enumerate(document.layout.sentences):
        moves += not _MOVING_ON.isdisjoint(words[sentence.start : sentence.stop])
        if number in dated:
            origin, sentences, moves = "date", 0, 0
        elif sentence.start and sections[sentence.start] != sections[sentence.start - 1]:
            origin, sentences, moves = "header", 0, 0
        places.append((f"{origin} {bisect_left(_BANDS, sentences)}", f"{origin} moves {min(moves, 3)}"))
        sentences += 1
    return places


@span_feature(_VALUE_NEEDS)
def tense(span: Span) -> Iterable[str]:
    """Whether a time is before, on or after the note's date. For an event, the same of each time in its sentence."""
    document = span.document
    if span.annotation.type.name == TIMEX:
        return (_tense(span),)
    return document.cached(tense, _VALUE_NEEDS, lambda: _tenses_by_sentence(document)).get(span.sentence_number, ("",))


def _tenses_by_sentence(document: Document) -> dict[int, dict[str, None]]:
    tenses: dict[int, dict[str, None]] = defaultdict(dict)
    for time in document.spans(TIMEX):
        tenses[time.sentence_number][_tense(time)] = None
    return tenses


def _tense(time: Span) -> str:
    day, today = (time.annotation.value or "")[:10], note_anchors(time.document).note
    if not (today and day[:1].isdigit()):
        return "unknown"
    if today.startswith(day):
        return "today" if day == today else "about now"
    return "future" if day > today else "past" if day[:4] == today[:4] else "earlier year"


@span_feature({TIMEX, f"{TIMEX}:timexType"})
def last_date(span: Span) -> Iterable[str]:
    """How many sentences back the latest date is, up to four."""
    document = span.document
    return (document.cached(last_date, {TIMEX}, lambda: _sentences_since_date(document))[span.sentence_number],)


def _sentences_since_date(document: Document) -> list[str]:
    dated = _dated_sentences(document)
    distances, distance = [], 4
    for number in range(len(document.layout.sentences)):
        distance = 0 if number in dated else min(distance + 1, 4)
        distances.append(str(distance))
    return distances


def _dated_sentences(document: Document) -> set[int]:
    return {time.sentence_number for time in document.spans(TIMEX) if time.annotation.timexType in ("DATE", "TIME")}


@span_feature({SECTION, f"{SECTION}:label"})
def note_kind(span: Span) -> Iterable[str]:
    """What sort of note this is, judged by its title and its sections: "discharge", "operat" and so on."""
    document = span.document
    return (document.cached(note_kind, {SECTION}, lambda: _note_kind(document)),)


def _note_kind(document: Document) -> str:
    labels = {section.label for section in document.cas.select(SECTION)}
    title = _NOTE_KINDS.search(" ".join(document.text[:400].split())[:80].lower())
    if metadata(document.cas).dischargeDate or labels & {"HOSPITAL_COURSE", "DISCHARGE_MEDICATIONS", "DISCHARGE_EXAM"}:
        return "discharge"
    return title[0] if title else "operat" if "PROCEDURE" in labels else "report" if "FINDINGS" in labels else "other"
