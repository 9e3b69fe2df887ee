"""Finding a lexicon's terms in a note."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from cassis import Cas

from chronocas.annotators.lexicon.keys import abbreviation_form, term_key
from chronocas.annotators.lexicon.store import Found, Sense, Store
from chronocas.engine.document import Document
from chronocas.engine.features import word_feature
from chronocas.typesystem.access import add_many
from chronocas.typesystem.names import CONCEPT, SENTENCE, TOKEN

_KEYS = word_feature(term_key)()
_REMEMBERED_PHRASES = 60_000
_CONTEXT = 3  # Tokens on each side that show whether a passage is typed in capitals.


class Lexicon:
    """Mark the longest lexicon term at each place, with its CUI and semantic type. "ALL" is a term; "all" is not."""

    requires = frozenset({TOKEN, SENTENCE})
    provides = frozenset({CONCEPT})

    @dataclass(frozen=True)
    class Config:
        lexicon: Path

    def __init__(self, config: Config) -> None:
        self._find = lru_cache(_REMEMBERED_PHRASES)(Store(config.lexicon).find)

    def process(self, cas: Cas) -> None:
        concept = cas.typesystem.get_type(CONCEPT)
        found = [
            concept(begin=begin, end=end, cui=sense.cui, tui=sense.tui, preferredName=sense.name)
            for begin, end, sense in self._matches(Document.of(cas))
        ]
        add_many(cas, found)

    def _matches(self, document: Document) -> Iterator[tuple[int, int, Sense]]:
        layout, column, find = document.layout, document.column(_KEYS), self._find
        keys, begins, ends = column.per_token, layout.begins, layout.ends
        can_start = np.array([bool(key and find(key)) for key in column.values], bool)
        starts = np.flatnonzero(can_start[column.codes])
        last = -1
        for start, sentence_number in zip(starts.tolist(), layout.sentence_numbers[starts].tolist(), strict=True):
            if start <= last:
                continue
            sentence = layout.sentences[sentence_number]
            phrase, longest = "", None
            for position in range(start, sentence.stop):
                if not keys[position]:
                    # A hyphen or "'s" that touches its word is passed over. A dash ends the phrase.
                    if begins[position] == ends[position - 1]:
                        continue
                    break
                phrase = f"{phrase} {keys[position]}" if phrase else keys[position]
                found = find(phrase)
                if not found:
                    break
                if found.senses and (sense := _fitting_sense(found, document, start, position, sentence)):
                    longest, last = sense, position
                if not found.continues:
                    break
            if longest:
                yield begins[start], ends[last], longest


def _fitting_sense(found: Found, document: Document, first: int, last: int, sentence: range) -> Sense | None:
    if not found.senses[0].abbreviation:
        return found.senses[0]
    layout = document.layout
    written = abbreviation_form(document.text[layout.begins[first] : layout.ends[last]])
    for sense in found.senses:
        if not sense.abbreviation:
            return sense
        if sense.ordinary:
            before = layout.words[max(first - _CONTEXT, sentence.start) : first]
            after = layout.words[last + 1 : min(last + 1 + _CONTEXT, sentence.stop)]
            if written == sense.abbreviation and not (written.isupper() and "".join(before + after).isupper()):
                return sense
        elif written in (sense.abbreviation, sense.abbreviation.upper()) or (
            len(written) > 2 and written == sense.abbreviation.lower()
        ):
            return sense
    return None
