"""Writing tags, lemmas and dependencies to a CAS, in the same way for treebanks and for annotators."""

from collections.abc import Iterable

from cassis import Cas

from chronocas.typesystem.access import Annotation, add, add_many
from chronocas.typesystem.names import DEPENDENCY, LEMMA, POS

_PENN_TAGS = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "EX PRP PRP$ WP WP$",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    "SYM": "SYM $ #",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
# DKPro's coarseValue is a Universal Dependencies tag.
COARSE_TAGS = {tag: coarse for coarse, tags in _PENN_TAGS.items() for tag in tags.split()}


def add_tags(cas: Cas, tagged: Iterable[tuple[Annotation, str]]) -> None:
    """Give each token its Penn Treebank tag."""
    make = cas.typesystem.get_type(POS)
    made = []
    for token, tag in tagged:
        token.pos = make(begin=token.begin, end=token.end, PosValue=tag, coarseValue=COARSE_TAGS.get(tag, "X"))
        made.append(token.pos)
    add_many(cas, made)


def add_lemmas(cas: Cas, lemmatized: Iterable[tuple[Annotation, str]]) -> None:
    make = cas.typesystem.get_type(LEMMA)
    made = []
    for token, lemma in lemmatized:
        token.lemma = make(begin=token.begin, end=token.end, value=lemma)
        made.append(token.lemma)
    add_many(cas, made)


def add_dependency(cas: Cas, governor: Annotation, label: str, dependent: Annotation) -> None:
    """INCEpTION requires a relation to have its dependent's offsets. A root governs itself."""
    ends = {"Governor": governor, "Dependent": dependent}
    add(cas, DEPENDENCY, dependent.begin, dependent.end, DependencyType=label, flavor="basic", **ends)
