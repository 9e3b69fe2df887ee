"""Clinical TempEval's scores, as anaforatools computes them: items match when their spans are the same."""

from collections.abc import Callable, Hashable, Iterator, Sequence, Set
from functools import partial
from typing import Any

from chronocas.engine.errors import ChronocasError
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.formats.anafora.items import Item
from chronocas.engine.points import END, START, Order, PointGraph, orders

Link = tuple[Hashable, str, Hashable]
_DEEPEST = 20  # Items that refer to items. A longer chain is a loop.

# Which points come strictly before which, and which coincide. OVERLAP is not transitive, and CONTAINS is strict.
_MEANINGS = {
    "BEFORE": ("S<t", ""),
    "AFTER": ("T<s", ""),
    "CONTAINS": ("s<t T<S", ""),
    "OVERLAP": ("s<T t<S", ""),
    "BEGINS-ON": ("", "s<=t t<=s"),
    "ENDS-ON": ("", "S<=T T<=S"),
    "SIMULTANEOUS": ("", "s<=t t<=s S<=T T<=S"),
}


def anafora_scores(found: Sequence[Item], gold: Sequence[Item], closure: bool = False) -> dict[str, Score]:
    """One document's scores by name, such as "EVENT:<span>" and "TLINK:Type:CONTAINS". Closure scores only TLINKs."""
    sides = _Side(found), _Side(gold)
    scores = {}
    for view in sorted({view for side in sides for view in side.views()}):
        if not closure:
            scores[":".join(view)] = Score.of_sets(*(side.keys(*view) for side in sides))
        elif view[:2] == ("TLINK", "Type"):
            scores[":".join(view)] = _closure_score(*(_Closure(side.keys(*view)) for side in sides))
    return scores


class _Side:
    def __init__(self, items: Sequence[Item]) -> None:
        self._items = {item.id: item for item in items}

    def views(self) -> Iterator[tuple[str, ...]]:
        yield from [("*",), ("*", "<span>")]
        for item in self._items.values():
            yield from [(item.type,), (item.type, "<span>")]
            for name, value in item.properties.items():
                yield item.type, name
                if value is not None and value not in self._items:
                    yield item.type, name, value

    def keys(self, type_name: str, name: str | None = None, value: str | None = None) -> set[Any]:
        """What must agree for each item: everything, its spans alone, or its spans and one property."""
        return {
            self._key(item, type_name, name)
            for item in self._items.values()
            if type_name in ("*", item.type) and (value is None or item.properties.get(name or "") == value)
        }

    def _key(self, item: Item, type_name: str, name: str | None, depth: int = 0) -> Hashable:
        inner = partial(self._key, type_name=type_name, name=name, depth=depth + 1)
        values = tuple(
            (key, self._resolved(value, inner, depth))
            for key, value in sorted(item.properties.items())
            if (value is not None if name is None else (item.type, key) == (type_name, name))
        )
        return self._spans(item), item.type, values

    def _spans(self, item: Item, depth: int = 0) -> Hashable:
        if item.spans is not None:
            return item.spans
        ends = [value for _, value in sorted(item.properties.items()) if value in self._items]
        spans = tuple(self._resolved(end, partial(self._spans, depth=depth + 1), depth) for end in ends)
        return spans[0] if len(spans) == 1 else spans

    def _resolved(self, value: str | None, describe: Callable[[Item], Hashable], depth: int) -> Hashable:
        if depth > _DEEPEST:
            raise ChronocasError("bad-anafora", f"The item {value} refers to itself, or to one that does. Repair it.")
        return describe(self._items[value]) if value in self._items else value


class _Closure:
    """Links that say the same thing count once, and unfinished ones do not count."""

    def __init__(self, keys: Set[Any]) -> None:
        links = [
            (ends[0], values[0][1], ends[1])
            for ends, _, values in keys
            if values and values[0][1] in _MEANINGS and len(ends) == 2
        ]
        self.links = list({_fingerprint(link): link for link in links}.values())
        self._intervals = {end for link in links for end in (link[0], link[2])}
        self._ordered, self._same = PointGraph(lasting=True), PointGraph()
        # A point coincides with itself only by way of some link. This matters for a link from a span to itself.
        self._tied = {order.earlier for _, same in map(_orders, self.links) for order in same}
        for strict, same in map(_orders, self.links):
            for order in (*strict, *same):
                self._ordered.add(order)
            for order in map(_alone, same):
                self._same.add(order)

    def __contains__(self, link: Link) -> bool:
        strict, same = _orders(link)
        return (
            {link[0], link[2]} <= self._intervals
            and all(map(self._ordered.entails, strict))
            and all(order.earlier in self._tied and self._same.entails(_alone(order)) for order in same)
        )


def _orders(link: Link) -> list[list[Order]]:
    source, relation, target = link
    return [orders(source, meaning, target) for meaning in _MEANINGS[relation]]


def _alone(order: Order) -> Order:
    """The same order, between points that are not tied to the other ends of their intervals."""
    return Order((order.earlier, END), (order.later, END), False)


def _fingerprint(link: Link) -> Hashable:
    lasting = [Order((end, START), (end, END), True) for end in (link[0], link[2])]
    return frozenset(lasting).union(*_orders(link))


def _closure_score(found: _Closure, gold: _Closure) -> Score:
    precise, recalled = sum(link in gold for link in found.links), sum(link in found for link in gold.links)
    return Score(precise, len(found.links), recalled, len(gold.links))
