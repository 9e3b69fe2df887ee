"""Head rules, after Collins (1999), but with content words as heads: a main verb governs its auxiliaries."""

from collections.abc import Sequence, Set

NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
ADJECTIVES = frozenset({"JJ", "JJR", "JJS"})
ADVERBS = frozenset({"RB", "RBR", "RBS", "WRB"})
PUNCTUATION = frozenset({".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})
CLAUSES = frozenset({"S", "SQ", "SINV", "SBARQ", "FRAG"})
NOMINALS = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})
PREPOSITIONAL = frozenset({"PP", "WHPP"})

_FIRST, _LAST = 0, -1
_NOUN_RULE = [(_LAST, {*NOUNS, "NX", "PRP", "FW"}), (_FIRST, NOMINALS), (_LAST, {"CD", "QP", "ADJP", *ADJECTIVES})]
_CLAUSE_RULE = [(_FIRST, {"VP"}), (_FIRST, {*CLAUSES, *VERBS}), (_FIRST, {"ADJP", "UCP"}), (_FIRST, {"NP"})]
# The first search that finds a child wins.
_RULES: dict[str, Sequence[tuple[int, Set[str]]]] = {
    **dict.fromkeys(NOMINALS, _NOUN_RULE),
    **dict.fromkeys(CLAUSES, _CLAUSE_RULE),
    **dict.fromkeys(PREPOSITIONAL, ((_FIRST, {"IN", "TO"}), (_FIRST, {"PP", "VBG", "VBN"}))),
    **dict.fromkeys(("ADVP", "WHADVP"), ((_LAST, ADVERBS), (_FIRST, {"ADVP"}))),
    **dict.fromkeys(("ADJP", "WHADJP"), ((_LAST, {*ADJECTIVES, "VBN", "VBG"}), (_FIRST, {"ADJP"}), (_LAST, NOUNS))),
    "VP": [(_FIRST, {"VP"}), (_FIRST, VERBS), (_FIRST, {"MD", "TO"})],
    "SBAR": [(_FIRST, {*CLAUSES, "SBAR"})],
    "QP": [(_LAST, {"CD"})],
}


def head_child(label: str, children: Sequence[str]) -> int:
    """Which child is a phrase's head, from the labels alone. Of conjuncts, it is the first."""
    for end, wanted in _RULES.get(label, ()):
        if found := [number for number, child in enumerate(children) if child in wanted]:
            return _first_conjunct(found, children) if end == _LAST else found[0]
    return next((number for number, child in enumerate(children) if child not in PUNCTUATION and child != "LST"), 0)


def _first_conjunct(candidates: list[int], children: Sequence[str]) -> int:
    """The last candidate, or in "fever, chills and cough" the first. "Head and neck pain" keeps its last."""
    while len(candidates) > 1:
        between = children[candidates[-2] + 1 : candidates[-1]]
        if not between or not {*between} <= {",", "CC"}:
            break
        candidates.pop()
    return candidates[-1]


def head_by_tags(tags: Sequence[str]) -> int:
    """The head of some words that have no tree: "pain" in "severe chest pain on exertion"."""
    core: list[int] = []
    for number, tag in enumerate(tags):
        if tag in ("IN", "TO", "WDT", "WP", ",", ":", "-LRB-") and any(tags[n] in NOUNS | VERBS for n in core[-2:]):
            break
        core.append(number)
    for wanted in (NOUNS, VERBS, ADJECTIVES, {"CD"}):
        if found := [number for number in core if tags[number] in wanted]:
            return found[-1]
    return next((number for number in reversed(core) if tags[number] not in PUNCTUATION), 0)
