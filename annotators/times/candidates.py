"""The rule-based time tagger."""

from dataclasses import dataclass
from pathlib import Path

from cassis import Cas

from chronocas.annotators.times.calendar import Moment
from chronocas.annotators.times.compounds import read_phrases
from chronocas.annotators.times.context import Place, fold
from chronocas.annotators.times.meanings import kind_of
from chronocas.annotators.times.phrases import Phrase
from chronocas.annotators.times.site_rules import apply_site_rules, read_site_rules
from chronocas.engine.document import Document
from chronocas.typesystem.access import add, metadata
from chronocas.typesystem.names import TIME_CANDIDATE


def whole_note(document: Document) -> Place:
    def read() -> Place:
        text = document.text
        return Place(text, fold(text), 0, len(text), Moment.parse(metadata(document.cas).noteDate))

    return document.cached(whole_note, frozenset(), read)


def note_phrases(document: Document) -> list[Phrase]:
    """What the built-in rules find. The normalizer reads the same list, so a note is matched once."""
    return document.cached(note_phrases, frozenset(), lambda: read_phrases(whole_note(document)))


class TimeRules:
    """Mark the phrases that the time rules match: "3 days PTA" and "q6h", but not "120/80" or "7/10 pain"."""

    requires: frozenset[str] = frozenset()
    provides = frozenset({TIME_CANDIDATE, f"{TIME_CANDIDATE}:kind", f"{TIME_CANDIDATE}:rule"})

    @dataclass(frozen=True)
    class Config:
        site_rules: Path | None = None

    def __init__(self, config: Config) -> None:
        self._site_rules = read_site_rules(config.site_rules) if config.site_rules else []

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        for phrase in apply_site_rules(self._site_rules, whole_note(document), note_phrases(document)):
            place = phrase.place
            add(cas, TIME_CANDIDATE, place.begin, place.end, kind=kind_of(phrase.meaning), rule=phrase.rule)
