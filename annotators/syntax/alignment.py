"""Giving a note the trees of a Penn Treebank file, by finding their words in its text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from cassis import Cas

from chronocas.annotators.text.tokens import token_offsets
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.penn import read_penn
from chronocas.engine.formats.treebank.sentences import Sentence, Word
from chronocas.engine.formats.treebank.source import add_sentences
from chronocas.typesystem.access import BLANK, add, clear_layer, metadata
from chronocas.typesystem.names import CHUNK, DEPENDENCY, LEMMA, PHRASE, POS, SENTENCE, TOKEN, WORD_CLUSTERS

Place = tuple[int, int]

# How many characters the trees may leave out.
_BETWEEN_SENTENCES = 20_000
_WITHIN_SENTENCE = 200
_VISIBLE = re.compile(f"[^{BLANK}]")
_SPELLINGS = str.maketrans(
    {**dict.fromkeys('"“”', "''"), **dict.fromkeys("`‘’", "'"), **dict.fromkeys("‐‑–−", "-"), "—": "--"}
    # Some treebanks write every bracket as -LRB- or -RRB-.
    | {**dict.fromkeys("[{", "("), **dict.fromkeys("]}", ")")}
)


def align_trees(cas: Cas, penn_file: Path) -> None:
    """Replace the note's tokens, sentences, tags and phrases with the file's. After an error, the note is unchanged.

    Text that the trees leave out, such as a header, gets tokens and sentences, but no tags or phrases.
    """
    sentences = read_penn(penn_file)
    if not sentences:
        raise ChronocasError("trees-differ", f"{penn_file} holds no trees. Give the note's own trees.")
    text = _Letters(cas.sofa_string)
    places: dict[Word, Place] = {}
    cursor = 0
    for number, sentence in enumerate(sentences, 1):
        found = text.find([_spelling(word.text) for word in sentence.words], cursor)
        if found is None:
            raise ChronocasError(
                "trees-differ",
                f"Tree {number} of {penn_file} does not match the text of {metadata(cas).noteId} after offset "
                f"{text.offsets[cursor - 1] + 1 if cursor else 0}. Give the trees that were made from this very text.",
            )
        places |= {word: text.original(place) for word, place in zip(sentence.words, found, strict=True)}
        cursor = found[-1][1]

    for type_name in (DEPENDENCY, PHRASE, CHUNK, LEMMA, POS, WORD_CLUSTERS, SENTENCE, TOKEN):
        clear_layer(cas, type_name)
    add_sentences(cas, sentences, places, {POS, PHRASE})
    _add_skipped_text(cas, sentences, places)


def _spelling(text: str) -> str:
    """Without blanks, and with one way to write each quote, dash and accent."""
    return "".join(_VISIBLE.findall(unicodedata.normalize("NFKD", text))).translate(_SPELLINGS)


class _Letters:
    """A text's spelling, and where in the text each of its characters came from."""

    def __init__(self, text: str) -> None:
        spelling_of = {character: _spelling(character) for character in set(text)}
        self._text = text
        self._letters = "".join(map(spelling_of.__getitem__, text))
        self.offsets = [offset for offset, character in enumerate(text) for _ in spelling_of[character]]

    def original(self, place: Place) -> Place:
        return self.offsets[place[0]], self.offsets[place[1] - 1] + 1

    def find(self, words: Sequence[str], cursor: int) -> list[Place] | None:
        """Where a sentence's words next appear."""
        if not all(words):
            return None
        start = self._next("".join(words), cursor, cursor + _BETWEEN_SENTENCES)
        # A sentence with a gap may be repeated whole further on. A short one could be made of any skipped words.
        if start is None or (start > cursor and len(words) > 4):
            limit = cursor + _BETWEEN_SENTENCES if start is None else start
            if scattered := self._scattered(words, cursor, limit):
                return scattered
        if start is None:
            return None
        places = list(pairwise(accumulate(map(len, words), initial=start)))
        return places if all(self._is_between_characters(begin) for begin, _ in places) else None

    def _scattered(self, words: Sequence[str], cursor: int, limit: int) -> list[Place] | None:
        """The words in order, with a little text left out between them."""
        while (first := self._next(words[0], cursor, limit, ends_word=False)) is not None:
            places = [(first, first + len(words[0]))]
            spare = _WITHIN_SENTENCE
            for word in words[1:]:
                here = places[-1][1]
                follows = self._letters.startswith(word, here) and self._is_between_characters(here)
                start = here if follows else self._next(word, here, min(here + spare, limit))
                if start is None or (start > here and not self._is_between_words(here)):
                    break
                spare -= start - here
                places.append((start, start + len(word)))
            if len(places) == len(words) and places[-1][1] <= limit and self._is_between_words(places[-1][1]):
                return places
            cursor = first + 1
        return None

    def _next(self, wanted: str, cursor: int, last_start: int, ends_word: bool = True) -> int | None:
        while (start := self._letters.find(wanted, cursor, last_start + len(wanted))) >= 0:
            if self._is_between_words(start) and (not ends_word or self._is_between_words(start + len(wanted))):
                return start
            cursor = start + 1
        return None

    def _is_between_characters(self, index: int) -> bool:
        return index in (0, len(self.offsets)) or self.offsets[index - 1] != self.offsets[index]

    def _is_between_words(self, index: int) -> bool:
        if index in (0, len(self.offsets)):
            return True
        offset = self.offsets[index]
        return self._is_between_characters(index) and not self._text[offset - 1 : offset + 1].isalpha()


def _add_skipped_text(cas: Cas, sentences: Sequence[Sentence], places: dict[Word, Place]) -> None:
    """Later annotators see only tokens, so text without any would be lost to them."""
    text = cas.sofa_string
    for begin, end in _gaps(places.values(), len(text)):
        for first, last in token_offsets(text[begin:end]):
            add(cas, TOKEN, begin + first, begin + last)
    covered = [(places[sentence.words[0]][0], places[sentence.words[-1]][1]) for sentence in sentences]
    for begin, end in _gaps(covered, len(text)):
        for line in re.finditer(f"[^{BLANK}](?:[^\n]*[^{BLANK}])?", text[begin:end]):
            add(cas, SENTENCE, begin + line.start(), begin + line.end())


def _gaps(places: Iterable[Place], length: int) -> list[Place]:
    return [(end, begin) for (_, end), (begin, _) in pairwise([(0, 0), *places, (length, length)]) if end < begin]
