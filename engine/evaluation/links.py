"""Scoring temporal links: directly, and under TempEval's closure (UzZaman and Allen, 2011)."""

from collections.abc import Iterable, Mapping

from chronocas.engine.evaluation.scores import Score
from chronocas.engine.notes import Link
from chronocas.engine.points import PointGraph, orders
from chronocas.typesystem.names import I2B2_RELATION_OF

Triple = tuple[str, str, str]

# As in the i2b2 scorer, OVERLAP is read as SIMULTANEOUS, and so is transitive.
MEANINGS = {
    "BEFORE": "S<t",
    "CONTAINS": "s<t T<S",
    "OVERLAP": "s<=t t<=s S<=T T<=S",
    "BEGINS-ON": "s<=T T<=s",
    "ENDS-ON": "S<=t t<=S",
}


def triples(links: Iterable[Link], renamed: Mapping[str, str] | None = None, merged: bool = False) -> list[Triple]:
    """Links in one spelling, without repeats: AFTER becomes BEFORE, and OVERLAP has its ends in order."""
    spelled = []
    for link in links:
        source, target = (renamed[link.source], renamed[link.target]) if renamed else (link.source, link.target)
        relation = I2B2_RELATION_OF.get(link.relation, link.relation) if merged else link.relation
        if relation == "AFTER" or (relation == "OVERLAP" and target < source):
            source, target = target, source
        spelled.append((source, "BEFORE" if relation == "AFTER" else relation, target))
    return list(dict.fromkeys(spelled))


class Closure:
    """All that some links entail. `needed` keeps those that the ones before them did not entail."""

    def __init__(self, links: Iterable[Triple]) -> None:
        self._points = PointGraph(lasting=True)
        self.needed = []
        for source, relation, target in links:
            if relation in MEANINGS and (source, relation, target) not in self:
                self.needed.append((source, relation, target))
                for order in orders(source, MEANINGS[relation], target):
                    self._points.add(order)

    def __contains__(self, link: Triple) -> bool:
        source, relation, target = link
        return all(map(self._points.entails, orders(source, MEANINGS[relation], target)))


def closure_score(found: Iterable[Triple], gold: Iterable[Triple]) -> Score:
    """Each side's needed links are checked against the other side's closure."""
    ours, theirs = Closure(found), Closure(gold)
    precise, recalled = sum(link in theirs for link in ours.needed), sum(link in ours for link in theirs.needed)
    return Score(precise, len(ours.needed), recalled, len(theirs.needed))
