"""i2b2's section-time links: a rule ties each event to the admission or the discharge, and an SVM says how."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from cassis import Cas

from chronocas.annotators.learning.token_features import section
from chronocas.annotators.links.three_way import ThreeWayConfig, ThreeWayLinker
from chronocas.engine.document import Document, Pair, Span
from chronocas.engine.features import pair_feature
from chronocas.engine.section_times import ADMISSION, DISCHARGE, section_times
from chronocas.typesystem.access import metadata
from chronocas.typesystem.names import EVENT, LINK, SECTION, TIMEX

_SECTION = section()
_NEEDS = frozenset({TIMEX, f"{TIMEX}:value"})


def _anchors(document: Document) -> dict[str, Span]:
    def find() -> dict[str, Span]:
        about = metadata(document.cas)
        spans = {id(span.annotation): span for span in document.spans(TIMEX)}
        times = [span.annotation for span in spans.values()]
        found = section_times(document.text, times, about.admissionDate, about.dischargeDate)
        return {name: spans[id(time)] for name, time in found.items()}

    return document.cached(_anchors, _NEEDS, find)


@pair_feature(_NEEDS)
def section_time(pair: Pair) -> Iterable[str]:
    """ADMISSION or DISCHARGE, if the target states that date."""
    return [name for name, time in _anchors(pair.document).items() if time.annotation is pair.target.annotation]


def section_pairs(document: Document, config: Any) -> Iterator[Pair]:
    """Each event with its section's time. A section that is in neither list goes with the one before it."""
    anchors, sections = _anchors(document), document.column(_SECTION).per_token
    rule = dict.fromkeys(config.admission_sections, ADMISSION) | dict.fromkeys(config.discharge_sections, DISCHARGE)
    anchor, done = ADMISSION, 0
    for event in document.spans(EVENT) if anchors else ():
        for label in dict.fromkeys(sections[done : event.start + 1]):
            anchor = rule.get(label, anchor)
        done = event.start
        if anchor in anchors:
            yield Pair(event, anchors[anchor])


class SectionTimeLinker(ThreeWayLinker):
    """Link each event to the date of admission or discharge, when the note states that date."""

    requires = ThreeWayLinker.requires | {SECTION} | _NEEDS

    @dataclass(frozen=True, kw_only=True)
    class Config(ThreeWayConfig):
        admission_sections: tuple[str, ...] = (
            *("CHIEF_COMPLAINT", "PRESENT_ILLNESS", "PAST_HISTORY", "FAMILY_HISTORY", "SOCIAL_HISTORY"),
            *("ALLERGIES", "REVIEW_OF_SYSTEMS", "EMERGENCY_COURSE"),
        )
        discharge_sections: tuple[str, ...] = (
            *("HOSPITAL_COURSE", "DIAGNOSES", "PROCEDURES", "ASSESSMENT", "PLAN"),
            *("DISCHARGE_EXAM", "DISCHARGE_MEDICATIONS", "INSTRUCTIONS"),
        )

    pairs = staticmethod(section_pairs)

    def process(self, cas: Cas) -> None:
        linked = {frozenset((id(link.Governor), id(link.Dependent))) for link in cas.select(LINK)}
        pairs = [
            pair
            for pair in section_pairs(Document.of(cas), self._config)
            if frozenset((id(pair.source.annotation), id(pair.target.annotation))) not in linked
        ]
        self._link(cas, pairs)
