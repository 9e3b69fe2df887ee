"""Penn Treebank files: "(S (NP (PRP She)) (VP (VBD fell)) (. .))"."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import read_utf8
from chronocas.engine.formats.base import Format
from chronocas.engine.formats.treebank.sentences import Branch, Sentence, Word
from chronocas.engine.formats.treebank.source import TreebankSource

SUFFIXES = (".mrg", ".tree", ".ptb", ".penn", ".parse")
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
DEEPEST = 200  # Real trees stay under 50, and Python's recursion is limited.

_PART = re.compile(
    r"""
      \(\s*+(?P<tag>[^\s()]++)\s++(?P<word>[^()\x00-\x20]++)\s*+\)  # A word may hold a thin space.
    | (?P<open>\()\s*+(?P<label>[^\s()]*+)
    | (?P<close>\))
    | ^(?P<comment>(?:\*x\*|\#|;;).*)
    | [^\s()]++
    """,
    re.VERBOSE | re.MULTILINE,
)
_ESCAPE = re.compile(rf"{'|'.join(BRACKETS)}|\\(?=[/*])")
_FUNCTION_TAGS = re.compile(r"(?<=[^-])[-=|].+")
_WRAPPERS = ("", "TOP", "ROOT", "S1")
_TAGS = {"-LSB-": "-LRB-", "-LCB-": "-LRB-", "-RSB-": "-RRB-", "-RCB-": "-RRB-"}
_NO_SPACE_AFTER = {"HYPH", "-LRB-", "``", "$"}
_NO_SPACE_BEFORE = {"HYPH", "-RRB-", "''", "POS", ".", ",", ";", ":", "%", "n't", "'s", "'m", "'d", "'re", "'ve", "'ll"}


def read_penn(path: Path) -> list[Sentence]:
    return parse_penn(read_utf8(path), str(path))


def parse_penn(text: str, name: str) -> list[Sentence]:
    """The trees, without empty elements, function tags or an outer TOP."""
    sentences = [Sentence.of(tree) for tree in _trees(text, name)]
    # The format has no spacing, so it is set as people type.
    for word, following in (pair for sentence in sentences for pair in pairwise(sentence.words)):
        closes = following.text in _NO_SPACE_BEFORE or (following.tag in _NO_SPACE_BEFORE and following.tag != ":")
        word.space_after = not (closes or word.tag in _NO_SPACE_AFTER)
    return sentences


def _trees(text: str, name: str) -> Iterator[Branch]:
    def error(offset: int, problem: str) -> ChronocasError:
        line = text.count("\n", 0, offset) + 1
        return ChronocasError("broken-tree", f"{name} line {line} {problem}. Repair the tree, or remove it.")

    unclosed: list[Branch] = []
    tree_start = 0
    for part in _PART.finditer(text):
        if part["open"]:
            if not unclosed:
                tree_start = part.start()
            elif len(unclosed) > DEEPEST:
                raise error(tree_start, f"starts a tree that is not closed, or is over {DEEPEST} levels deep")
            unclosed.append(Branch(_FUNCTION_TAGS.sub("", part["label"]), []))
        elif part["word"] and unclosed:
            if part["tag"] != "-NONE-":
                unclosed[-1].children.append(_word(part["word"].strip(), part["tag"]))
        elif part["close"] and unclosed:
            branch = unclosed.pop()
            if branch.children and unclosed:
                unclosed[-1].children += [branch] if branch.label else branch.children
            elif branch.children:
                yield unwrapped(branch) if branch.label in _WRAPPERS else branch
        elif not part["comment"]:
            problem = "closes a bracket that is not open" if part["close"] else "has a word outside (PHRASE (TAG word))"
            raise error(part.start(), problem)
    if unclosed:
        raise error(tree_start, "starts a tree that is not closed")


def _word(text: str, tag: str) -> Word:
    plain = _ESCAPE.sub(lambda escape: BRACKETS.get(escape[0], ""), text)
    tag = _TAGS.get(tag, tag) if tag in BRACKETS else _FUNCTION_TAGS.sub("", tag)
    return Word('"' if plain in ("``", "''") else plain, tag)


def unwrapped(tree: Branch) -> Branch:
    """The tree without its top label."""
    first = tree.children[0]
    return first if len(tree.children) == 1 and isinstance(first, Branch) else Branch("FRAG", tree.children)


PENN = Format(
    "penn",
    "Penn Treebank trees.",
    suffixes=SUFFIXES,
    read=lambda path, _: iter([TreebankSource(path.stem, partial(read_penn, path))]),
)
