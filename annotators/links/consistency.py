"""Keeping a note's links free of contradictions, by ordering the start and end of every mention."""

import math
from collections import defaultdict
from collections.abc import Iterable

from cassis import Cas

from chronocas.annotators.times.calendar import bounds
from chronocas.typesystem.access import Annotation, add_link
from chronocas.typesystem.names import LINK, TIMEX

Point = tuple[int, int]  # A mention's identity, and 0 for its start or 1 for its end.
Proposal = tuple[Annotation, str, Annotation, float]

# What each relation says of the points: (earlier, later, strictly). s and t are the source's and the target's starts,
# and S and T their ends.
_ORDERS = {
    "CONTAINS": (("s", "t", False), ("T", "S", False)),
    "BEFORE": (("S", "t", True),),
    "AFTER": (("T", "s", True),),
    "OVERLAP": (("s", "T", False), ("t", "S", False)),
    "BEGINS-ON": (("t", "s", False), ("s", "T", False)),
    "ENDS-ON": (("t", "S", False), ("S", "T", False)),
}


def add_consistent_links(cas: Cas, proposals: Iterable[Proposal]) -> None:
    """Add the surest links first, and leave out any that contradicts those already there or the times' values."""
    if not (surest_first := sorted(proposals, key=lambda proposal: -proposal[3])):
        return
    order = PointOrder(cas.select(TIMEX))
    for link in cas.select(LINK):
        order.accept(link.Governor, link.relType, link.Dependent)
    for source, relation, target, confidence in surest_first:
        if order.accept(source, relation, target):
            add_link(cas, source, relation, target, round(confidence, 3))


class PointOrder:
    def __init__(self, times: Iterable[Annotation]) -> None:
        self._later: dict[Point, list[tuple[Point, bool]]] = defaultdict(list)
        self._earlier: dict[Point, list[tuple[Point, bool]]] = defaultdict(list)
        self._known: set[int] = set()
        self._days: dict[Point, float] = {}
        for time in times:
            if time.value and (days := bounds(time.value)):
                self._days[id(time), 0] = days[0].toordinal()
                self._days[id(time), 1] = days[1].toordinal() + 0.999

    def accept(self, source: Annotation, relation: str, target: Annotation) -> bool:
        """Record the link, unless it cannot hold."""
        for mention in {id(source), id(target)} - self._known:
            self._known.add(mention)
            self._order((mention, 0), (mention, 1), False)
        points = {"s": (id(source), 0), "S": (id(source), 1), "t": (id(target), 0), "T": (id(target), 1)}
        added: list[tuple[Point, Point]] = []
        for earlier, later, strictly in _ORDERS.get(relation, ()):
            if self._contradicts(points[earlier], points[later], strictly):
                for first, second in added:
                    self._later[first].pop()
                    self._earlier[second].pop()
                return False
            self._order(points[earlier], points[later], strictly)
            added.append((points[earlier], points[later]))
        return True

    def _order(self, earlier: Point, later: Point, strictly: bool) -> None:
        self._later[earlier].append((later, strictly))
        self._earlier[later].append((earlier, strictly))

    def _contradicts(self, earlier: Point, later: Point, strictly: bool) -> bool:
        onward = self._reach(later, self._later, strictly)
        if onward.get(earlier):
            return True
        ceiling = min((self._days[p] - 1e-4 * onward[p] for p in onward if p in self._days), default=math.inf)
        if ceiling == math.inf:
            return False
        backward = self._reach(earlier, self._earlier, False)
        return any(self._days[point] + 1e-4 * backward[point] > ceiling for point in backward if point in self._days)

    def _reach(self, start: Point, edges: dict[Point, list[tuple[Point, bool]]], strictly: bool) -> dict[Point, bool]:
        """The points that follow, and whether strictly. A point with a known day speaks for all that lie beyond it."""
        reached, waiting = {start: strictly}, [start]
        while waiting:
            point = waiting.pop()
            for other, strict_step in () if point in self._days else edges[point]:
                is_strict = reached[point] or strict_step
                if other not in reached or is_strict > reached[other]:
                    reached[other] = is_strict
                    waiting.append(other)
        return reached
