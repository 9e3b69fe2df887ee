"""The earliest and latest days on which each event can have happened or begun."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from chronocas.annotators.times.calendar import bounds
from chronocas.typesystem.access import Annotation

# Days are ISO strings, which sort as dates do.
_NO_EARLIEST, _NO_LATEST = "0", "A"


def set_bounds(events: list[Annotation], links: list[Annotation], note_date: str | None) -> None:
    """A dated event is bounded by its date. The others take bounds from the note's date and through BEFORE links."""
    earliest: dict[int, str] = defaultdict(lambda: _NO_EARLIEST)
    latest: dict[int, str] = defaultdict(lambda: _NO_LATEST)
    fixed = set()
    mentions = [*events, *(end for link in links for end in (link.Governor, link.Dependent))]
    for mention in {id(mention): mention for mention in mentions}.values():
        value = getattr(mention, "date", None) or getattr(mention, "value", None)
        if days := isinstance(value, str) and bounds(value):
            earliest[id(mention)], latest[id(mention)] = days[0].isoformat(), days[1].isoformat()
            fixed.add(id(mention))

    later: dict[int, list[int]] = defaultdict(list)
    sooner: dict[int, list[int]] = defaultdict(list)
    for link in links:
        source, target = id(link.Governor), id(link.Dependent)
        if link.relType in ("BEFORE", "AFTER"):
            first, second = (source, target) if link.relType == "BEFORE" else (target, source)
            later[first].append(second)
            sooner[second].append(first)
        elif link.relType == "ENDS-ON" and target in fixed:
            sooner[target].append(source)
    _carry(earliest, later, fixed, max)
    _carry(latest, sooner, fixed, min)

    note_days = bounds(note_date) if note_date else None
    for event in events:
        first_day, last_day = earliest[id(event)], latest[id(event)]
        if note_days and id(event) not in fixed and event.docTimeRel:
            is_ahead = event.modality in ("PROPOSED", "CONDITIONAL")
            if event.docTimeRel == "AFTER" and is_ahead:
                first_day = max(first_day, note_days[0].isoformat())
            elif event.docTimeRel != "AFTER" and not is_ahead:
                last_day = min(last_day, note_days[1].isoformat())
        if first_day <= last_day:  # Otherwise the evidence conflicts, and no bound is better than a wrong one.
            event.earliest = event.earliest or (None if first_day == _NO_EARLIEST else first_day)
            event.latest = event.latest or (None if last_day == _NO_LATEST else last_day)


def _carry(
    bound: dict[int, str], onward: Mapping[int, Iterable[int]], fixed: set[int], tighter: Callable[[str, str], str]
) -> None:
    """Pass each dated mention's bound along the links. Tightest first, so that each mention is visited once."""
    for start in sorted(fixed, key=bound.__getitem__, reverse=tighter is max):
        waiting = [start]
        while waiting:
            for other in onward.get(waiting.pop(), ()):
                if other not in fixed and tighter(bound[other], bound[start]) != bound[other]:
                    bound[other] = bound[start]
                    waiting.append(other)
