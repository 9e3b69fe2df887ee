"""A date for each event, from its links or from the encounter in which it happened."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cassis import Cas

from chronocas.annotators.learning.token_features import section
from chronocas.annotators.links.bounds import set_bounds
from chronocas.annotators.links.candidates import by_sentence, is_point
from chronocas.annotators.links.labels import check_threshold
from chronocas.annotators.times.anchors import basis, note_anchors
from chronocas.annotators.times.calendar import before, bounds
from chronocas.engine.document import Document, Span
from chronocas.engine.notes import certainty
from chronocas.typesystem.access import Annotation
from chronocas.typesystem.names import EVENT, LINK, SECTION, TIMEX

_SECTION = section()
_BEFORE_ADMISSION = {"PRESENT_ILLNESS", "CHIEF_COMPLAINT", "HOSPITAL_COURSE", "INDICATION"}
_ARRIVAL = re.compile(r"\b(?:present(?:ed|ing)|admitted|admission|came|brought|seen)\b", re.IGNORECASE)
_PAST_TENSE = re.compile(r"(?<!has )(?<!have )\b(?:had|was|were|took|underwent|received)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Dating:
    """One way to date an event. The date is None when the time that holds the event could not be resolved."""

    date: str | None
    confidence: float
    basis: str


class EventDater:
    """Give each event the date that its surest link supports, or none, and bounds that the other links support."""

    requires = frozenset({EVENT, TIMEX, SECTION, f"{TIMEX}:value"})
    provides = frozenset(f"{EVENT}:{name}" for name in ("date", "earliest", "latest", "dateBasis", "dateConfidence"))

    @dataclass(frozen=True)
    class Config:
        threshold: float = 0.7  # A date that is less sure than this is left out, as a wrong one is worse than none.

        def __post_init__(self) -> None:
            check_threshold(self.threshold)

    def __init__(self, config: Config) -> None:
        self._threshold = config.threshold

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        events = {id(span.annotation): span for span in document.spans(EVENT)}
        links = cas.select(LINK)
        best: dict[int, Dating] = {}
        for event, dating in (*_from_times(document, events, links), *_from_encounters(document)):
            if id(event) not in best or dating.confidence > best[id(event)].confidence:
                best[id(event)] = dating
        # In text order, so that a date passes down a chain of containers.
        for link in sorted(links, key=lambda link: link.begin):
            container, part = id(link.Governor), id(link.Dependent)
            if link.relType == "CONTAINS" and container in best and part in events and part not in best:
                held = best[container]
                reason = f'part of "{events[container].text}", which is {held.basis}'
                best[part] = Dating(held.date, held.confidence * certainty(link.confidence), reason)
        today = note_anchors(document).note
        for key, dating in best.items():
            event = events[key].annotation
            if not event.date and dating.confidence >= self._threshold and _can_be(event, dating.date, today):
                event.date, event.dateBasis = dating.date, dating.basis
                event.dateConfidence = round(dating.confidence, 3)
        set_bounds([span.annotation for span in events.values()], links, today)


def _can_be(event: Annotation, date: str | None, today: str | None) -> bool:
    """What is over cannot lie ahead, as "discharged" would in "was discharged, to follow up in a week"."""
    is_over = event.docTimeRel == "BEFORE" and event.modality == "FACTUAL"
    return date is not None and not (is_over and today and date > today)


def _from_encounters(document: Document) -> Iterator[tuple[Annotation, Dating]]:
    anchors = note_anchors(document)
    days = {
        "VISIT": (anchors.visit, "at the visit or procedure that the note records"),
        "ADMISSION": (anchors.admission, "on the day of admission"),
        "DISCHARGE": (anchors.discharge, "on the day of discharge"),
    }
    for event in (span.annotation for span in document.spans(EVENT)):
        day, reason = days.get(event.encounter, (None, ""))
        if day:
            yield event, Dating(day, certainty(event.encounterConfidence), reason)


def _from_times(
    document: Document, events: dict[int, Span], links: list[Annotation]
) -> Iterator[tuple[Annotation, Dating]]:
    times = {id(span.annotation): span for span in document.spans(TIMEX)}
    for link in links:
        if link.relType == "CONTAINS":
            time, event, verb = times.get(id(link.Governor)), events.get(id(link.Dependent)), "within"
        elif link.relType == "BEGINS-ON":
            time, event, verb = times.get(id(link.Dependent)), events.get(id(link.Governor)), "since"
        elif link.relType == "OVERLAP":  # i2b2 has no CONTAINS, and uses this instead.
            time = times.get(id(link.Governor)) or times.get(id(link.Dependent))
            event, verb = events.get(id(link.Governor)) or events.get(id(link.Dependent)), "at"
        else:
            continue
        if time is None or event is None:
            continue
        value, confidence = time.annotation.value, certainty(link.confidence)
        phrase = " ".join(time.text.split())
        if is_point(time):
            anchor = basis(document, time.annotation)
            reason = f'{verb} "{phrase}"' + (f" ({anchor})" if anchor else "")
            yield event.annotation, Dating(value[:10] if value and bounds(value) else None, confidence, reason)
        elif verb == "since" and value and time.annotation.timexType == "DURATION":
            end, ending = _end_of_duration(time)
            reason = f'lasting "{phrase}" up to {ending}'
            yield event.annotation, Dating(before(end, value) if end else None, confidence, reason)


def _end_of_duration(duration: Span) -> tuple[str | None, str]:
    """The day up to which "a cough for three days" is counted, and what that day is."""
    document = duration.document
    anchors = note_anchors(document)
    dates = document.cached(
        _end_of_duration, {TIMEX}, lambda: by_sentence([time for time in document.spans(TIMEX) if is_point(time)])
    )
    sentence = document.text[slice(*document.layout.offsets(duration.sentence))]
    is_arrival = _ARRIVAL.search(sentence)
    if is_arrival and (nearby := dates.get(duration.sentence_number)):
        nearest = min(nearby, key=lambda time: abs(time.start - duration.start))
        return nearest.annotation.value, f'"{" ".join(nearest.text.split())}"'
    in_history = document.column(_SECTION).per_token[duration.start] in _BEFORE_ADMISSION
    if anchors.admission and (is_arrival or (in_history and anchors.discharge)):
        return anchors.admission, "the admission"
    if anchors.discharge and _PAST_TENSE.search(sentence):
        return None, "some day of the stay"
    return anchors.visit, "the visit"
