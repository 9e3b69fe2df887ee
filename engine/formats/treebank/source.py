"""From a treebank's sentences to a CAS."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import to_cas
from chronocas.engine.formats.treebank.chunks import chunks_of
from chronocas.engine.formats.treebank.sentences import Branch, Sentence, Word, split_hyphens
from chronocas.engine.notes import Note
from chronocas.engine.syntax import add_dependency, add_lemmas, add_tags
from chronocas.typesystem.access import Annotation, add
from chronocas.typesystem.names import CHUNK, DEPENDENCY, LEMMA, PHRASE, POS, SENTENCE, TOKEN

ALL_LAYERS = frozenset({POS, LEMMA, CHUNK, PHRASE, DEPENDENCY})


@dataclass(frozen=True)
class TreebankSource:
    """A treebank file as one note. It is read on loading, so that a broken file fails alone."""

    name: str
    read: Callable[[], Iterable[Sentence]]
    layers: Set[str] = ALL_LAYERS

    def load(self, typesystem: TypeSystem) -> Cas:
        return treebank_cas(self.name, [split_hyphens(sentence) for sentence in self.read()], typesystem, self.layers)


def treebank_cas(
    name: str, sentences: Sequence[Sentence], typesystem: TypeSystem, layers: Set[str] = ALL_LAYERS
) -> Cas:
    """A note with one sentence on each line."""
    pieces = []
    offsets = {}
    length = 0
    for sentence in sentences:
        for word in sentence.words:
            offsets[word] = (length, length + len(word.text))
            pieces.append(word.text + ("\n" if word is sentence.words[-1] else " " * word.space_after))
            length += len(pieces[-1])
    cas = to_cas(Note(name, "".join(pieces)), typesystem)
    add_sentences(cas, sentences, offsets, layers)
    return cas


def add_sentences(
    cas: Cas, sentences: Sequence[Sentence], offsets: Mapping[Word, tuple[int, int]], layers: Set[str] = ALL_LAYERS
) -> None:
    """Add tokens and sentences, and as much of `layers` as the treebank has."""
    tokens = {word: add(cas, TOKEN, *place) for word, place in offsets.items()}
    if POS in layers:
        add_tags(cas, ((token, word.tag) for word, token in tokens.items() if word.tag))
    if LEMMA in layers:
        add_lemmas(cas, ((token, word.lemma) for word, token in tokens.items() if word.lemma))
    if DEPENDENCY in layers:
        _add_dependencies(cas, tokens)

    def cover(type_name: str, words: Sequence[Word], **features: object) -> None:
        add(cas, type_name, offsets[words[0]][0], offsets[words[-1]][1], **features)

    for sentence in sentences:
        cover(SENTENCE, sentence.words)
        if sentence.tree and CHUNK in layers:
            for label, words in chunks_of(sentence.tree):
                cover(CHUNK, words, chunkValue=label)
        if sentence.tree and PHRASE in layers:
            for branch, depth in _branches(sentence.tree, 0):
                cover(PHRASE, list(branch.words()), label=branch.label, depth=depth)


def _add_dependencies(cas: Cas, tokens: Mapping[Word, Annotation]) -> None:
    for word, token in tokens.items():
        if word.governor and word.relation:
            add_dependency(cas, tokens[word.governor], word.relation, token)


def _branches(branch: Branch, depth: int) -> Iterator[tuple[Branch, int]]:
    yield branch, depth
    for child in branch.children:
        if isinstance(child, Branch):
            yield from _branches(child, depth + 1)
