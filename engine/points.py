"""Reasoning about intervals through the order of their start and end points."""

from collections import defaultdict
from collections.abc import Container, Hashable
from typing import NamedTuple

START, END = 0, 1
Point = tuple[Hashable, int]  # An interval, and START or END.


class Order(NamedTuple):
    earlier: Point
    later: Point
    strictly: bool


def orders(source: Hashable, meaning: str, target: Hashable) -> list[Order]:
    """A meaning such as "s<=t T<S" orders the source's start (s) and end (S), and the target's (t and T)."""
    points = {"s": (source, START), "S": (source, END), "t": (target, START), "T": (target, END)}
    return [Order(points[part[0]], points[part[-1]], "=" not in part) for part in meaning.split()]


class PointGraph:
    """An interval never ends before it starts. With `lasting`, it ends after it starts."""

    def __init__(self, lasting: bool = False) -> None:
        self._lasting = lasting
        self._later: dict[Point, list[tuple[Point, bool]]] = defaultdict(list)
        self._earlier: dict[Point, list[tuple[Point, bool]]] = defaultdict(list)

    def add(self, order: Order) -> None:
        self._later[order.earlier].append((order.later, order.strictly))
        self._earlier[order.later].append((order.earlier, order.strictly))

    def remove(self, order: Order) -> None:
        self._later[order.earlier].remove((order.later, order.strictly))
        self._earlier[order.later].remove((order.earlier, order.strictly))

    def entails(self, order: Order) -> bool:
        reached = self.later_than(order.earlier)
        return order.later in reached and reached[order.later] >= order.strictly

    def later_than(self, point: Point, strictly: bool = False, stop_at: Container[Point] = ()) -> dict[Point, bool]:
        """The points that cannot come before this one, and whether each must come after it."""
        return self._reach(point, strictly, self._later, END, stop_at)

    def earlier_than(self, point: Point, strictly: bool = False, stop_at: Container[Point] = ()) -> dict[Point, bool]:
        return self._reach(point, strictly, self._earlier, START, stop_at)

    def _reach(
        self,
        start: Point,
        strictly: bool,
        edges: dict[Point, list[tuple[Point, bool]]],
        far_side: int,
        stop_at: Container[Point],
    ) -> dict[Point, bool]:
        reached, waiting = {start: strictly}, [start]
        while waiting:
            point = waiting.pop()
            if point in stop_at:
                continue
            own_end = [((point[0], far_side), self._lasting)] if point[1] != far_side else []
            for other, strict_step in edges.get(point, []) + own_end:
                is_strict = reached[point] or strict_step
                if other not in reached or is_strict > reached[other]:
                    reached[other] = is_strict
                    waiting.append(other)
        return reached
