"""A treebank's sentences as plain data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

# The tokenizer splits at every other hyphen.
_STAYS_WHOLE = re.compile(r"x-rays?|\d{1,4}-\d\d?-\d{1,4}", re.IGNORECASE)
_INNER_HYPHEN = re.compile(r"(?<=[^\W_])(-)(?=[^\W_])")


@dataclass(slots=True, eq=False)
class Word:
    text: str
    tag: str | None = None
    lemma: str | None = None
    space_after: bool = True
    governor: "Word | None" = field(default=None, repr=False)
    relation: str | None = None


@dataclass(slots=True, eq=False)
class Branch:
    label: str
    children: "list[Branch | Word]"

    def words(self) -> Iterator[Word]:
        for child in self.children:
            if isinstance(child, Word):
                yield child
            else:
                yield from child.words()


@dataclass(slots=True)
class Sentence:
    words: list[Word]
    tree: Branch | None = None

    @classmethod
    def of(cls, tree: Branch) -> "Sentence":
        return cls(list(tree.words()), tree)


def split_hyphens(sentence: Sentence) -> Sentence:
    """The sentence as our tokenizer would give it. Older treebanks keep "left-sided" as one word."""
    pieces = {word: _pieces(word) for word in sentence.words}
    if all(len(split) == 1 for split in pieces.values()):
        return sentence
    for word in (piece for split in pieces.values() for piece in split):
        word.governor = word.governor and pieces[word.governor][-1]

    def rebuilt(branch: Branch) -> Branch:
        nested = (pieces[child] if isinstance(child, Word) else [rebuilt(child)] for child in branch.children)
        return Branch(branch.label, [child for children in nested for child in children])

    return Sentence([piece for split in pieces.values() for piece in split], sentence.tree and rebuilt(sentence.tree))


def _pieces(word: Word) -> list[Word]:
    """The last piece takes the word's place. The treebank has no tags for the others, so they are guessed."""
    if "-" not in word.text or _STAYS_WHOLE.fullmatch(word.text):
        return [word]
    *texts, last = _INNER_HYPHEN.split(word.text)
    if not texts:
        return [word]
    pieces = [
        Word(text, word.tag and _guess_tag(text, word.tag), word.lemma and text.lower(), space_after=False)
        for text in texts
    ]
    for piece in pieces if word.relation else ():
        piece.governor, piece.relation = word, "punct" if piece.text == "-" else "compound"
    tag = word.tag and ("CD" if last.isdigit() else word.tag)
    return [*pieces, replace(word, text=last, tag=tag, lemma=word.lemma and word.lemma.rpartition("-")[2])]


def _guess_tag(piece: str, tag_of_whole: str) -> str:
    if piece == "-":
        return "HYPH"
    return "CD" if piece[0].isdigit() else "NNP" if tag_of_whole.startswith("NNP") else "NN"
