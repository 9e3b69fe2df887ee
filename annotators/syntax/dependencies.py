"""Dependencies from trees, with the labels of Stanford's basic scheme."""

from collections.abc import Iterator, Sequence

from cassis import Cas

from chronocas.annotators.syntax.heads import (
    ADJECTIVES,
    ADVERBS,
    CLAUSES,
    NOMINALS,
    NOUNS,
    PREPOSITIONAL,
    PUNCTUATION,
    VERBS,
)
from chronocas.annotators.syntax.trees import Node, parsed_sentences, sentence_root
from chronocas.engine.document import Document
from chronocas.engine.syntax import add_dependency
from chronocas.typesystem.names import DEPENDENCY, PHRASE, POS, SENTENCE, TOKEN

_NEGATIONS = {"not", "n't", "n’t", "never"}
_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'m", "'re"}
_COORDINATORS = {"CC", "CONJP"}
# What a dependent is, wherever it stands.
_BY_LABEL = {
    **dict.fromkeys(PUNCTUATION, "punct"),
    **dict.fromkeys(_COORDINATORS, "cc"),
    **dict.fromkeys(("DT", "PDT", "WDT"), "det"),
    **dict.fromkeys(("PRP$", "WP$"), "poss"),
    **dict.fromkeys(("PRT", "RP"), "prt"),
    **dict.fromkeys(("ADVP", "WHADVP", *ADVERBS), "advmod"),
    **dict.fromkeys(PREPOSITIONAL, "prep"),
    **{"POS": "case", "PRN": "parataxis", "LST": "meta", "INTJ": "intj"},
}


class Dependencies:
    """Tie each word of a parsed sentence to its head: in "She fell on Monday", "Monday" is the pobj of "on"."""

    requires = frozenset({TOKEN, SENTENCE, POS, PHRASE})
    provides = frozenset({DEPENDENCY})

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        tokens = document.layout.tokens
        for number in parsed_sentences(document):
            for governor, label, dependent in arcs(sentence_root(document, number), document.layout.words):
                # INCEpTION rejects a dependency between words that have no tags.
                if tokens[governor].pos is not None and tokens[dependent].pos is not None:
                    add_dependency(cas, tokens[governor], label, tokens[dependent])


def arcs(root: Node, words: Sequence[str]) -> Iterator[tuple[int, str, int]]:
    """A governor, a label and a dependent for each word."""
    yield root.head, "root", root.head
    for phrase in root.phrases():
        head = next(child for child in phrase.children if child.head == phrase.head)
        later = [child for child in phrase.children if child.start > head.start]
        coordinated = any(child.label in _COORDINATORS for child in later)
        for child in phrase.children:
            if child is not head:
                is_conjunct = coordinated and child.start > head.start and _is_conjunct(child, head, phrase)
                yield phrase.head, "conj" if is_conjunct else _label(child, head, phrase, words), child.head


def _is_conjunct(child: Node, head: Node, phrase: Node) -> bool:
    return child.label[:2] == head.label[:2] or (phrase.label == "UCP" and child.label not in _BY_LABEL)


def _label(child: Node, head: Node, phrase: Node, words: Sequence[str]) -> str:
    if words[child.head].lower() in _NEGATIONS:
        return "neg"
    if phrase.label in PREPOSITIONAL and child.start > head.start and child.label not in PUNCTUATION:
        return "pobj" if child.label in NOMINALS else "pcomp"
    if child.label in _BY_LABEL:
        return _BY_LABEL[child.label]
    if phrase.label in NOMINALS:
        return _noun_dependent(child, head)
    if phrase.label == "VP" or phrase.label in CLAUSES:
        return _verb_dependent(child, head, words)
    if phrase.label == "SBAR":
        return "mark" if child.label == "IN" else "ref" if child.label == "WHNP" else "dep"
    if phrase.label == "QP":
        return "quantmod"
    return "npadvmod" if child.label in NOMINALS or child.label in NOUNS else "dep"


def _noun_dependent(child: Node, head: Node) -> str:
    if child.label in ("CD", "QP"):
        return "nummod"
    if child.label == "ADJP" or child.label in ADJECTIVES or child.label in VERBS:
        return "amod"
    if child.start < head.start:
        return "poss" if child.children and child.children[-1].label == "POS" else "compound"
    return {"SBAR": "relcl", "VP": "acl", "S": "acl", "NP": "appos"}.get(child.label, "dep")


def _verb_dependent(child: Node, head: Node, words: Sequence[str]) -> str:
    before = child.start < head.start
    if child.label in VERBS or child.label in ("MD", "TO"):
        return "aux"
    if child.label in NOMINALS:
        if before:
            return "nsubj"
        return "dep" if head.children else "attr" if words[head.head].lower() in _BE else "dobj"
    if child.label == "SBAR":
        opener = child.children[0]
        is_adverbial = opener.label in ("IN", "WHADVP") and words[opener.head].lower() not in ("that", "whether")
        return "advcl" if before or is_adverbial else "ccomp"
    if child.label in CLAUSES:
        return "advcl" if before else "parataxis" if head.label in CLAUSES else "xcomp"
    return "acomp" if child.label == "ADJP" else "dep"
