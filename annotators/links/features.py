"""Features of a pair of mentions. When one is a time, it is the source."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from chronocas.annotators.learning.clause_features import OUTLINE_NEEDS, condensed, outline
from chronocas.engine.document import Pair
from chronocas.engine.features import Feature, pair_feature

_DISTANCES = (0, 1, 2, 3, 5, 8, 12, 18, 30, 60)
_LONGEST_GAP = 60  # Tokens. Of a longer gap, only the part next to the right-hand mention is read.
_LIST_BEFORE, _LIST_AFTER = re.compile(r"(?:E[,&|]+)+$"), re.compile(r"^(?:[,&|]+E)+")
_BLANK_LINE = re.compile(r"\n\s*\n")


def _gap(pair: Pair) -> slice:
    return slice(max(pair.left.stop, pair.right.start - _LONGEST_GAP), pair.right.start)


@pair_feature()
def source(pair: Pair, feature: Feature) -> Iterable[str]:
    """A span feature of the source: `source(last(lower))`."""
    values: Iterable[str] = feature.extract(pair.source)
    return values


@pair_feature()
def target(pair: Pair, feature: Feature) -> Iterable[str]:
    values: Iterable[str] = feature.extract(pair.target)
    return values


@pair_feature()
def order(pair: Pair) -> Iterable[str]:
    return ("source first" if pair.left is pair.source else "target first",)


@pair_feature()
def distance(pair: Pair) -> Iterable[str]:
    """The number of tokens between them, in widening bands."""
    return (str(bisect_left(_DISTANCES, pair.right.start - pair.left.stop)),)


@pair_feature()
def sentences_apart(pair: Pair) -> Iterable[str]:
    return (str(min(pair.right.sentence_number - pair.left.sentence_number, 6)),)


@pair_feature()
def between(pair: Pair, feature: Feature) -> Iterable[str]:
    """The distinct values of the tokens between them."""
    return dict.fromkeys(pair.document.column(feature).per_token[_gap(pair)])


@pair_feature()
def between_whole(pair: Pair, feature: Feature, longest: int) -> Iterable[str]:
    """The values of the tokens between them as one string, if there are at most `longest`."""
    values = pair.document.column(feature).per_token[_gap(pair)]
    return (" ".join(values),) if len(values) <= longest else ()


@pair_feature(OUTLINE_NEEDS)
def outline_between(pair: Pair) -> Iterable[str]:
    """The gap's outline: whole, its two ends, and each kind of token in it. The sign tells which mention is first."""
    return _described(pair, condensed(outline(pair.document)[_gap(pair)]))


@pair_feature(OUTLINE_NEEDS)
def outline_past_list(pair: Pair) -> Iterable[str]:
    """The same, less the rest of the target's list: "CT and MRI on May 3" is alike for both. Then how it is listed."""
    short = condensed(outline(pair.document)[_gap(pair)])
    others = (_LIST_BEFORE if pair.left is pair.source else _LIST_AFTER).search(short)
    if not others:
        return _described(pair, short)
    return *_described(pair, short[: others.start()] + short[others.end() :]), f"list {others[0][-3:]}"


def _described(pair: Pair, short: str) -> tuple[str, ...]:
    side = "<" if pair.left is pair.source else ">"
    ends = (f"{side}={short[:8]}", f"{side}^{short[:2]}", f"{side}${short[-2:]}", f"{side}#{min(short.count('V'), 3)}")
    return (*ends, *[side + letter for letter in dict.fromkeys(short)])


@pair_feature(OUTLINE_NEEDS)
def rival_time(pair: Pair) -> Iterable[str]:
    """Whether another time lies between them, and the outline up to the next one on the target's far side."""
    letters, event = outline(pair.document), pair.target
    is_between = "T" in letters[max(_gap(pair).start, event.sentence.start) : _gap(pair).stop]
    if pair.left is event:
        _, found, gap = letters[max(event.sentence.start, event.start - _LONGEST_GAP) : event.start].rpartition("T")
        beyond = "<" + condensed(gap)[-3:]
    else:
        gap, found, _ = letters[event.stop : min(event.sentence.stop, event.stop + _LONGEST_GAP)].partition("T")
        beyond = ">" + condensed(gap)[:3]
    return (
        (f"between {is_between}", f"beyond {beyond[0]}", beyond) if found else (f"between {is_between}, none beyond",)
    )


@pair_feature()
def line_break(pair: Pair) -> Iterable[str]:
    """The strongest break between them: a blank line, a line that starts a sentence, or neither."""
    document = pair.document
    sentences = document.layout.sentences[pair.left.sentence_number + 1 : pair.right.sentence_number + 1]
    gaps = "|".join(
        document.text[document.layout.ends[s.start - 1] : document.layout.begins[s.start]] for s in sentences
    )
    return ("paragraph" if _BLANK_LINE.search(gaps) else "line" if "\n" in gaps else "none",)
