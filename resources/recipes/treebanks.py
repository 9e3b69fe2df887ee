"""The treebanks, brought to one set of conventions: those of GUM and the newer Penn treebanks."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from chronocas.annotators.syntax.heads import VERBS
from chronocas.engine.formats.conllu import read_conllu
from chronocas.engine.formats.penn import BRACKETS, parse_penn, read_penn, unwrapped
from chronocas.engine.formats.treebank.sentences import Branch, Sentence, Word
from chronocas.engine.xml import Element
from chronocas.resources.recipes.corpus import CORPUS

CRAFT = "CRAFT, training split (Verspoor et al. 2012, CC BY 3.0)"
GENIA = "GENIA treebank, training split (GENIA Project, CC BY 3.0)"
MASC = "MASC Penn Treebank subset (Ide et al., American National Corpus, CC BY 3.0)"
GUM = "GUM, genres that allow commercial use (Zeldes 2017, annotations CC BY 4.0)"
NOTES = "chronocas corpus: invented sentences with model-labelled tags"

_GENIA_TAGS = {
    **{"COLON": ":", "COMMA": ",", "PERIOD": ".", "LRB": "-LRB-", "RRB": "-RRB-", "LQT": "``", "RQT": "''"},
    **{"PRPP": "PRP$", "WPP": "WP$"},
}
_ESCAPES = str.maketrans({bracket: escape for escape, bracket in BRACKETS.items()})
_TRANSCRIPT_MARKS = {"CODE", "SU", "XX"}
_PUNCTUATION = {".": ".", ",": ",", ":": ":", ";": ":", "-": "HYPH", "(": "-LRB-", ")": "-RRB-"}
_INFLECTING = {"NN", "NNS", "JJR", "JJS", *VERBS}


def craft_files(data: Path, split: str, folder: str, suffix: str) -> list[Path]:
    craft = data / "craft" / "craft"
    articles = (craft / "ids" / f"craft-ids-{split}.txt").read_text(encoding="utf-8").split()
    return [craft / folder / f"{article}{suffix}" for article in articles]


def craft_trees(data: Path, split: str = "train") -> list[Sentence]:
    return [_harmonized(sentence) for path in craft_files(data, split, "penn", ".tree") for sentence in read_penn(path)]


def without_layout(sentence: Sentence) -> Sentence:
    """CRAFT wraps titles, headings, captions and citations in labels of its own, which mean nothing in a note."""
    if not sentence.tree or sentence.tree.label not in ("TITLE", "HEADING", "CAPTION", "CIT"):
        return sentence
    return Sentence.of(unwrapped(sentence.tree))


def craft_words(data: Path, split: str = "train") -> list[Sentence]:
    """Lemmas are kept only for plain words that inflect. The others have stand-ins for numbers, such as "sox0"."""
    files = craft_files(data, split, "conllu", ".conllu")
    sentences = [_harmonized(sentence) for path in files for sentence in read_conllu(path)]
    for word in (word for sentence in sentences for word in sentence.words):
        if not (word.text.isalpha() and (word.lemma or "").isalpha() and word.tag in _INFLECTING):
            word.lemma = None
    return sentences


def gum_words(data: Path) -> list[Sentence]:
    return [s for path in sorted((data / "gum" / "gum" / "conllu").glob("*.conllu")) for s in read_conllu(path)]


def masc_trees(data: Path) -> list[Sentence]:
    trees = [s.tree for path in sorted((data / "masc" / "mrg").glob("*.mrg")) for s in read_penn(path) if s.tree]
    return [_harmonized(Sentence.of(tree)) for tree in map(_without_transcript_marks, trees) if tree.children]


def genia_trees(data: Path) -> Iterator[Sentence]:
    genia = data / "genia" / "genia"
    for abstract in (genia / "splits" / "train.pmids").read_text(encoding="utf-8").split():
        path = genia / "xml" / f"{int(abstract)}.xml"
        trees = etree.parse(path, etree.XMLParser(resolve_entities=False)).iterfind(".//sentence")
        yield from map(_harmonized, parse_penn("\n".join(map(_as_brackets, trees)), path.name))


def note_words() -> list[Sentence]:
    lines = (CORPUS / "syntax" / "notes.tagged").read_text(encoding="utf-8").splitlines()
    return [Sentence(list(_tagged_words(line))) for line in lines if not line.startswith("#")]


def _tagged_words(line: str) -> Iterator[Word]:
    for written, separator in re.findall(r"([^ ~]+)([ ~]?)", line):
        text, _, tag = written.partition("_")
        usual = "CD" if text[0].isdigit() else _PUNCTUATION.get(text, "NN")
        yield Word(text, tag or usual, space_after=separator != "~")


def _as_brackets(element: Element) -> str:
    label = element.get("cat", "")
    if element.tag == "tok":
        pieces = (element.text or "").translate(_ESCAPES).split()
        return " ".join(f"({_GENIA_TAGS.get(label, label)} {piece})" for piece in pieces)
    return f"({label} {' '.join(map(_as_brackets, element))})"


def _without_transcript_marks(branch: Branch) -> Branch:
    children = [child if isinstance(child, Word) else _without_transcript_marks(child) for child in branch.children]
    kept = [c for c in children if (c.tag not in _TRANSCRIPT_MARKS if isinstance(c, Word) else c.children)]
    return Branch(branch.label, kept)


def _harmonized(sentence: Sentence) -> Sentence:
    for word in sentence.words:
        if word.text == "/":
            word.tag = "SYM"
    if sentence.tree:
        _retag_prepositions(sentence.tree)
    return sentence


def _retag_prepositions(branch: Branch) -> None:
    """Older treebanks give every "to" the tag TO, and newer ones only the infinitive's."""
    for child in branch.children:
        if isinstance(child, Branch):
            _retag_prepositions(child)
        elif child.tag == "TO" and branch.label != "VP":
            child.tag = "IN"
