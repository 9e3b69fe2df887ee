"""Chunks from trees, after the CoNLL-2000 task: a phrase's head word and the modifiers before it.

Unlike there, a list is always split, so that "fever, chills and cough" is three chunks in every treebank.
"""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from chronocas.engine.formats.treebank.sentences import Branch, Word

_CHUNK_OF = {
    **{label: label for label in ("NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT")},
    **{"NML": "NP", "NX": "NP", "NAC": "NP", "QP": "NP"},
    **{"WHNP": "NP", "WHPP": "PP", "WHADJP": "ADJP", "WHADVP": "ADVP"},
}
_MODIFIERS = {
    "NP": {"NP", "NML", "NX", "NAC", "QP", "ADJP", "ADVP", "UCP", "WHADJP"},
    "ADJP": {"NP", "NML", "QP", "ADJP", "ADVP"},
    "ADVP": {"ADVP"},
    "VP": {"ADVP"},
}
_ALWAYS_OUTSIDE = {".", ":", "-LRB-", "-RRB-", "``", "''", "NFP", "LS"}
_JOINERS = {",", "CC"}


def chunks_of(tree: Branch) -> Iterator[tuple[str, list[Word]]]:
    for owner, owned in groupby(_owners(tree, tree), itemgetter(0)):
        if label := _CHUNK_OF.get(owner.label):
            yield from ((label, words) for words in _between_punctuation([word for _, word in owned]))


def _owners(branch: Branch, owner: Branch) -> Iterator[tuple[Branch, Word]]:
    """Each word, and the phrase whose chunk it is in."""
    kind = _CHUNK_OF.get(owner.label, "")
    heads = [number for number, child in enumerate(branch.children) if _can_be_head(child, kind)]
    head = heads[-1] if heads else -1
    for number, child in enumerate(branch.children):
        if isinstance(child, Word):
            yield owner, child
            continue
        modifies = child.label in _MODIFIERS.get(kind, ()) and (number < head or (branch is not owner and kind != "VP"))
        yield from _owners(child, owner if modifies or _can_be_head(child, kind) else child)


def _can_be_head(child: Branch | Word, kind: str) -> bool:
    if isinstance(child, Word):
        return child.tag not in _ALWAYS_OUTSIDE and child.tag not in _JOINERS
    return (kind, child.label) in (("VP", "VP"), ("NP", "NML"))


def _between_punctuation(words: list[Word]) -> Iterator[list[Word]]:
    """Only adjectives stay joined, as in "a soft, nontender abdomen"."""
    run: list[Word] = []
    for word in [*words, Word(".", ".")]:
        joins_adjectives = run and run[-1].tag in ("JJ", ",")
        if word.tag in _ALWAYS_OUTSIDE or (word.tag in _JOINERS and not joins_adjectives):
            while run and run[-1].tag in (*_JOINERS, "HYPH"):
                run.pop()
            if run:
                yield run
            run = []
        elif run or word.tag != "HYPH":
            run.append(word)
