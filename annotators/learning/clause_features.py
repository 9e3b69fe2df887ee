"""A sentence's outline, with one letter for each token. It shows lists and clause breaks without a parser."""

import re
from functools import lru_cache

from chronocas.annotators.learning.token_features import pos
from chronocas.annotators.learning.word_features import lower
from chronocas.engine.document import Document
from chronocas.typesystem.names import EVENT, TIMEX

_POS, _LOWER = pos(), lower()
OUTLINE_NEEDS = _POS.requires | {EVENT, TIMEX}

_BY_TAG = {
    **dict.fromkeys(("VBD", "VBZ", "VBP", "MD"), "V"),  # A finite verb, and so a clause.
    **dict.fromkeys(("VB", "VBG", "VBN"), "v"),
    **dict.fromkeys(("IN", "TO"), "p"),
    **dict.fromkeys(("WDT", "WP", "WRB"), "W"),
    **dict.fromkeys(("PRP", "EX"), "S"),
    "CD": "0",
}
_BY_WORD = {
    **{mark: mark for mark in ",;:()"},
    **dict.fromkeys(("or", "nor", "/", "and/or"), "|"),
    **dict.fromkeys(("with", "w/"), "+"),
    **dict.fromkeys(("but", "however", "although", "while"), "!"),
    **dict.fromkeys(("then", "subsequently", "later", "after", "following", "followed", "before", "until"), ">"),
    "and": "&",
    "of": "o",
    "patient": "S",
}
_RUN = re.compile(r"(.)\1+")
_LIST = re.compile(r"(?:E[,&|]+)+(?=E[,&|])")


def outline(document: Document) -> str:
    """ "No fever or chills since May" is "wE|EpT": E is a token of an event, T of a time, and w any other word."""
    return document.cached(outline, OUTLINE_NEEDS, lambda: _outline(document))


def noun_outline(document: Document) -> str:
    """The outline with every noun as an event, so that a list is still one when only one of its items is marked."""

    def compute() -> str:
        tagged = zip(outline(document), document.column(_POS).per_token, strict=True)
        return "".join(["E" if letter == "w" and tag.startswith("NN") else letter for letter, tag in tagged])

    return document.cached(noun_outline, OUTLINE_NEEDS, compute)


def _outline(document: Document) -> str:
    tagged = zip(document.column(_LOWER).per_token, document.column(_POS).per_token, strict=True)
    letters = [_BY_WORD.get(word) or _BY_TAG.get(tag, "w") for word, tag in tagged]
    for letter, type_name in (("E", EVENT), ("T", TIMEX)):
        for span in document.spans(type_name):
            letters[span.start : span.stop] = letter * (span.stop - span.start)
    return "".join(letters)


@lru_cache(20_000)
def condensed(part: str) -> str:
    """Part of an outline without its plain words, its repeats, or the length of its lists."""
    return _LIST.sub("", _RUN.sub(r"\1", part.replace("w", "")))
