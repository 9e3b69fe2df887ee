"""Altered copies of labelled notes, which teach the event tagger what the originals have too little of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from chronocas.engine.notes import Note
from chronocas.resources.recipes.lexicon import everyday_terms

_TYPES = {
    "PROBLEM": ("T184", "T047", "T033", "T046", "T191", "T037", "T048"),
    "TEST": ("T059", "T060"),
    "TREATMENT": ("T121", "T195", "T061", "T074"),
}
_LONGEST_TERM = 3  # Words. Longer phrases stay, so that the tagger still sees modifiers.
_ARTICLE = re.compile(r"(?:(?:an?|the|his|her) )?", re.IGNORECASE)


def in_capitals(notes: Iterable[Note]) -> list[Note]:
    return [replace(note, text=note.text.upper()) for note in notes if len(note.text.upper()) == len(note.text)]


def with_other_terms(notes: Iterable[Note]) -> Iterator[Note]:
    """The notes with each short event swapped for a lexicon term of its category. Only the events' labels are kept."""
    by_type: dict[str | None, list[str]] = defaultdict(list)
    for entry in everyday_terms():
        by_type[entry.tui] += entry.terms
    terms = {category: [term for tui in types for term in by_type[tui]] for category, types in _TYPES.items()}
    random = Random(0)
    for note in notes:
        text, done, events = "", 0, []
        for event in sorted(note.events or (), key=lambda event: event.begin):
            phrase = note.text[event.begin : event.end]
            if event.category in terms and len(phrase.split()) <= _LONGEST_TERM:
                phrase = _in_place_of(phrase, random.choice(terms[event.category]))
            text += note.text[done : event.begin] + phrase
            done = event.end
            events.append(replace(event, begin=len(text) - len(phrase), end=len(text)))
        yield Note(note.note_id, text + note.text[done:], events=events)


def _in_place_of(phrase: str, term: str) -> str:
    article: str = _ARTICLE.findall(phrase)[0]
    return article + (term[0].upper() + term[1:] if phrase.istitle() and not article else term)
