"""Keeping a note's links free of contradictions, by ordering the start and end of every mention."""

import math
from collections.abc import Iterable

from cassis import Cas

from chronocas.annotators.times.calendar import bounds
from chronocas.engine.points import END, START, Order, Point, PointGraph, orders
from chronocas.typesystem.access import Annotation, add_link
from chronocas.typesystem.names import LINK, TIMEX

Proposal = tuple[Annotation, str, Annotation, float]

# Each relation in its weakest sense, so that only a real contradiction is refused.
_MEANINGS = {
    "CONTAINS": "s<=t T<=S",
    "BEFORE": "S<t",
    "AFTER": "T<s",
    "OVERLAP": "s<=T t<=S",
    "BEGINS-ON": "t<=s s<=T",
    "ENDS-ON": "t<=S S<=T",
}
_INSTANT = 1e-4  # Of a day.


def add_consistent_links(cas: Cas, proposals: Iterable[Proposal]) -> None:
    """Add the surest links first, and leave out any that contradicts those already there or the times' values."""
    if not (surest_first := sorted(proposals, key=lambda proposal: -proposal[3])):
        return
    timeline = _Timeline(cas.select(TIMEX))
    for link in cas.select(LINK):
        timeline.accept(link.Governor, link.relType, link.Dependent)
    for source, relation, target, confidence in surest_first:
        if timeline.accept(source, relation, target):
            add_link(cas, source, relation, target, round(confidence, 3))


class _Timeline:
    def __init__(self, times: Iterable[Annotation]) -> None:
        self._points = PointGraph()
        self._days: dict[Point, float] = {}
        for time in times:
            if time.value and (days := bounds(time.value)):
                self._days[id(time), START] = days[0].toordinal()
                self._days[id(time), END] = days[1].toordinal() + 0.999

    def accept(self, source: Annotation, relation: str, target: Annotation) -> bool:
        """Record the link, unless it cannot hold."""
        added: list[Order] = []
        for order in orders(id(source), _MEANINGS.get(relation, ""), id(target)):
            if self._contradicts(order):
                for earlier_order in added:
                    self._points.remove(earlier_order)
                return False
            self._points.add(order)
            added.append(order)
        return True

    def _contradicts(self, order: Order) -> bool:
        # A point with a known day speaks for all that lie beyond it, so the searches stop there.
        days = self._days
        onward = self._points.later_than(order.later, order.strictly, stop_at=days)
        if onward.get(order.earlier):
            return True
        ceiling = min((days[point] - _INSTANT * onward[point] for point in onward if point in days), default=math.inf)
        if ceiling == math.inf:
            return False
        backward = self._points.earlier_than(order.earlier, stop_at=days)
        return any(days[point] + _INSTANT * backward[point] > ceiling for point in backward if point in days)
