"""Token features that depend on the word alone."""

import re

from chronocas.engine.features import word_feature

_SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "x" * 26 + "X" * 26 + "0" * 10
)
_STRAIGHT = str.maketrans("‘’“”–—•", "''\"\"---")  # Word processors put these in, and training data has few of them.
_ZEROS = _STRAIGHT | str.maketrans("123456789", "0" * 9)


@word_feature
def word(text: str) -> str:
    return text


@word_feature
def lower(text: str) -> str:
    return text.lower().translate(_STRAIGHT)


@word_feature
def zeroed(text: str) -> str:
    """Lower case, with every digit a zero: "10:05" gives "00:00"."""
    return text.lower().translate(_ZEROS)


@word_feature
def shape(text: str) -> str:
    """Letters and digits by class, with runs cut to two: "HbA1c" gives "XxX0x", and "fever" gives "xx"."""
    return re.sub(r"(.)\1{2,}", r"\1\1", text.translate(_SHAPES))


@word_feature
def prefix(text: str, length: int) -> str:
    return text[:length].lower().translate(_ZEROS)


@word_feature
def suffix(text: str, length: int) -> str:
    return text[-length:].lower().translate(_ZEROS)
