"""CoNLL-U files: a word on each line, with its lemma, tag and head."""

import re
from functools import partial
from itertools import groupby
from pathlib import Path

from chronocas.engine.errors import ChronocasError
from chronocas.engine.files import read_utf8
from chronocas.engine.formats.base import Format
from chronocas.engine.formats.treebank.sentences import Sentence, Word
from chronocas.engine.formats.treebank.source import TreebankSource

_COLUMNS = 10
_ID = re.compile(r"(?P<first>[0-9]{1,9})(?:-(?P<last>[0-9]{1,9})|(?P<empty>\.[0-9]+))?")


def read_conllu(path: Path) -> list[Sentence]:
    """Tags come from XPOS, which must hold Penn Treebank tags. Empty nodes are left out."""
    lines = enumerate(read_utf8(path).split("\n"), 1)
    blocks = (block for filled, block in groupby(lines, lambda line: bool(line[1].strip())) if filled)
    sentences = (_sentence([line for line in block if not line[1].startswith("#")], path) for block in blocks)
    return [sentence for sentence in sentences if sentence.words]


def _sentence(lines: list[tuple[int, str]], path: Path) -> Sentence:
    def error(number: int, problem: str) -> ChronocasError:
        return ChronocasError("broken-conllu", f"{path} line {number} {problem}. Repair the line.")

    words: dict[str, Word] = {}
    heads = []
    contraction, space_after_contraction = range(0), True
    for number, line in lines:
        fields = [field.strip() for field in line.split("\t")]
        if len(fields) != _COLUMNS or not (place := _ID.fullmatch(fields[0])) or not fields[1]:
            raise error(number, f"is not a number, a word and {_COLUMNS - 2} more columns, separated by tabs")
        _, text, lemma, _, tag, _, head, relation, _, other = fields
        position, space_after = int(place["first"]), "SpaceAfter=No" not in other
        if place["last"]:
            contraction, space_after_contraction = range(position, int(place["last"]) + 1), space_after
        elif not place["empty"]:
            if position != len(words) + 1:
                raise error(number, f"should be word {len(words) + 1} of its sentence, or follow a blank line")
            if position in contraction:
                space_after = position == contraction[-1] and space_after_contraction
            word = words[str(position)] = Word(text, _given(tag), _given(lemma), space_after)
            # INCEpTION rejects a dependency between words that have no tags.
            if _given(head) and word.tag:
                word.relation = _given(relation) or "dep"
                heads.append((number, word, head))
    for number, word, head in heads:
        if head != "0" and head not in words:
            raise error(number, "has a head that is not in its sentence")
        word.governor = words.get(head, word)
    return Sentence(list(words.values()))


def _given(field: str) -> str | None:
    return None if field in ("_", "") else field


CONLLU = Format(
    "conllu",
    "CoNLL-U treebanks.",
    suffixes=(".conllu",),
    read=lambda path, _: iter([TreebankSource(path.stem, partial(read_conllu, path))]),
)
