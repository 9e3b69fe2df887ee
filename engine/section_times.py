"""i2b2's section times: the expressions in which a note states its dates of admission and discharge."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

ADMISSION, DISCHARGE = "ADMISSION", "DISCHARGE"
_LONGEST_LABEL = 40
_LABELS = {
    ADMISSION: re.compile(r"\b(?:admi(?:ssion|t) date|date of admission|date admitted|admitted ?:)[\s:]*\Z", re.I),
    DISCHARGE: re.compile(r"\b(?:discharge date|date of discharge|date discharged|discharged ?:)[\s:]*\Z", re.I),
}


class _Time(Protocol):
    begin: int
    value: str | None


Time = TypeVar("Time", bound=_Time)


def section_times(text: str, times: Sequence[Time], admitted: str | None, discharged: str | None) -> dict[str, Time]:
    """For each of the two: the first time that is labelled so, or else the first that has the date from metadata."""
    found: dict[str, Time] = {}
    for name, day in ((ADMISSION, admitted), (DISCHARGE, discharged)):
        labelled = (t for t in times if _LABELS[name].search(text, max(0, t.begin - _LONGEST_LABEL), t.begin))
        dated = (t for t in times if day and (t.value or "")[:10] == day[:10] and t is not found.get(ADMISSION))
        if (time := next(labelled, None) or next(dated, None)) is not None:
            found[name] = time
    return found
