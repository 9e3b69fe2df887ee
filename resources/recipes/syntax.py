"""The tagger, the lemmatizer, the chunker and the parser."""

from collections.abc import Iterable, Iterator, Sequence, Set
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random

from chronocas.engine.formats.treebank.sentences import Branch, Sentence, Word, split_hyphens
from chronocas.engine.formats.treebank.source import TreebankSource
from chronocas.engine.plan import make_plan
from chronocas.engine.training.train import Provenance, train_models
from chronocas.resources.recipes import treebanks
from chronocas.resources.recipes.treebanks import CRAFT, GENIA, GUM, MASC, NOTES
from chronocas.typesystem.names import CHUNK, LEMMA, PHRASE, POS

DESCRIPTOR = "chronocas.descriptors.Syntax"
LICENCE = "CC BY 4.0"
_SENTENCES_PER_NOTE = 200
_SUBJECTS = {"i", "he", "she", "we", "it", "they"}


def build(data: Path) -> None:
    build_tagger(data)
    build_lemmatizer(data)
    build_chunker(data)
    build_parser(data)


def build_tagger(data: Path) -> None:
    # The parts of GENIA's hyphenated words have no tags of their own.
    genia = [sentence for sentence in treebanks.genia_trees(data) if split_hyphens(sentence) is sentence]
    everyday = treebanks.gum_words(data) + treebanks.masc_trees(data)
    sentences = everyday + _sample(treebanks.craft_words(data), 6000) + _sample(genia, 2500)
    # The few sentences from notes are repeated, or the treebanks would drown them.
    sentences += [sentence for _ in range(4) for sentence in treebanks.note_words()]
    _train("pos", sentences + _as_in_notes(sentences), {POS}, [CRAFT, GENIA, MASC, GUM, NOTES])


def build_lemmatizer(data: Path) -> None:
    _train("lemmas", treebanks.gum_words(data) + treebanks.craft_words(data), {POS, LEMMA}, [CRAFT, GUM])


def build_chunker(data: Path) -> None:
    """The gold tags are left out, here and for the parser, so that it learns to live with the tagger's mistakes."""
    sentences = treebanks.masc_trees(data) + _sample(treebanks.craft_trees(data), 6000)
    sentences += _sample(list(treebanks.genia_trees(data)), 2000)
    _train("chunks", sentences + _as_in_notes(sentences), {CHUNK}, [CRAFT, GENIA, MASC])


def build_parser(data: Path) -> None:
    masc = treebanks.masc_trees(data)
    craft = list(map(treebanks.without_layout, treebanks.craft_trees(data)))
    sentences = masc + craft + _sample(list(treebanks.genia_trees(data)), 1500)
    _train("parser", sentences + _as_in_notes(masc), {PHRASE}, [CRAFT, GENIA, MASC])


def _train(task: str, sentences: Sequence[Sentence], layers: Set[str], credits: Sequence[str]) -> None:
    sources = [
        TreebankSource(f"{task}-{first}", partial(list, sentences[first : first + _SENTENCES_PER_NOTE]), layers)
        for first in range(0, len(sentences), _SENTENCES_PER_NOTE)
    ]
    train_models(make_plan(DESCRIPTOR), sources, Provenance(credits, LICENCE), [task])


def _sample(sentences: Sequence[Sentence], count: int) -> list[Sentence]:
    return Random(0).sample(sentences, count)


def _as_in_notes(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Copies in the styles that notes have and treebanks lack: with no subject, and in capitals."""
    clipped = list(_without_subjects(sentences))
    capitals = deepcopy(_sample(sentences, len(sentences) // 15))
    for word in (word for sentence in capitals for word in sentence.words):
        word.text = word.text.upper()
    return _sample(clipped, min(len(clipped), 1000)) + capitals


def _without_subjects(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """ "She denies it." gives "Denies it."."""
    for sentence in sentences:
        if len(sentence.words) > 3 and sentence.words[0].text.lower() in _SUBJECTS and sentence.words[1].text.isalpha():
            copy = deepcopy(sentence)
            subject, *words = copy.words
            words[0].text = words[0].text.capitalize()
            yield Sentence(words, copy.tree and _without(copy.tree, subject))


def _without(branch: Branch, word: Word) -> Branch:
    children = [c if isinstance(c, Word) else _without(c, word) for c in branch.children if c is not word]
    return Branch(branch.label, [child for child in children if isinstance(child, Word) or child.children])
