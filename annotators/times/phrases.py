"""Matching the rules against a note.

One pass looks each word up among the triggers, and only the rules that a word triggers are tried, just before it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, compress, count

from chronocas.annotators.times.context import Place
from chronocas.annotators.times.meanings import Meaning
from chronocas.annotators.times.rule import Rule
from chronocas.annotators.times.rules import RULES
from chronocas.annotators.times.vocabulary import compiled

_REACH = 7  # Words.
# "b.i.d", "3/8/21" and "'98" are one word each. A number keeps the hyphen that ties it to the next number.
_WORD = re.compile(r"([a-z]++(?:\.[a-z]\b)*+|(?:'(?<!\w'))?[0-9]++(?:[/:.][0-9]++)*+(?:-(?=[0-9]))?)")
# A phrase starts a word, or follows the x of "x3 days" or the T of an ISO time stamp.
_START = re.compile(r"(?<![^\W_])(?<!\d[,/:])(?<![^a-z]\.(?=\d))|(?<=\bx)(?=\d)|(?<=\dt)(?=\d\d:)|(?<=\d[,/])(?!\d{3})")
_ANY_TRIGGER = "|".join(dict.fromkeys(rule.trigger for rule in RULES))
_RANK = {rule: rank for rank, rule in enumerate(RULES)}


@dataclass(slots=True)
class Phrase:
    place: Place
    rule: str
    meaning: Meaning


@lru_cache(50_000)
def _triggered(word: str) -> tuple[Rule, ...]:
    if not compiled(_ANY_TRIGGER).fullmatch(word):
        return ()
    return tuple(rule for rule in RULES if compiled(rule.trigger).fullmatch(word))


@lru_cache(50_000)
def _triggered_behind(previous: str, word: str) -> list[Rule]:
    return [rule for rule in _triggered(word) if compiled(rule.behind).fullmatch(previous)]


def _matches(folded: str, begin: int, end: int) -> Iterator[tuple[Rule, re.Match[str]]]:
    pieces = _WORD.split(folded[begin:end])  # Gaps and words by turns, without a match object for each word.
    word_starts = list(accumulate(map(len, pieces), initial=begin))[1::2]
    words = pieces[1::2]
    tried: dict[Rule, int] = {}
    for position in compress(count(), map(_triggered, words)):
        if not (rules := _triggered_behind(words[position - 1] if position else "", words[position])):
            continue
        nearby = word_starts[max(0, position - _REACH + 1) : position + 1]
        starts = [start for start in nearby if _START.match(folded, start)]
        for rule in rules:
            untried = starts if rule not in tried else [start for start in starts if start > tried[rule]]
            tried[rule] = word_starts[position]
            for expression in rule.expressions:
                for start in untried:
                    if match := expression.match(folded, start, end):
                        yield rule, match


def match_phrases(stretch: Place, guarded: bool = True) -> list[Phrase]:
    """The longest matches that do not overlap, in text order. Unless `guarded`, look-alikes count too."""
    matches = sorted(
        _matches(stretch.folded, stretch.begin, stretch.end),
        key=lambda found: (found[1].start() - found[1].end(), _RANK[found[0]], found[1].start()),
    )
    taken: set[int] = set()
    phrases = []
    for rule, match in matches:
        covered = range(*match.span())
        if taken.isdisjoint(covered):
            place = Place(stretch.original, stretch.folded, *match.span(), stretch.note_date)
            if not guarded or rule.guard is None or rule.guard(place):
                taken.update(covered)
                phrases.append(Phrase(place, rule.name, rule.read(match)))
    return sorted(phrases, key=lambda phrase: phrase.place.begin)
