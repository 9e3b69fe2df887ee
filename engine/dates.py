"""Reading the dates that come with a note, as metadata."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser

from chronocas.engine.errors import ChronocasError

# What databases, R and pandas write for a missing value.
MISSING = frozenset({"", "NULL", "null", "\\N", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "None"})

# dateutil fills what is missing from a default. Two defaults that differ in every part reveal it.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))
_YEARS = range(1800, 4000)  # De-identified corpora shift dates by centuries.
_LONGEST = 64
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_YEAR_LAST = re.compile(r"(?<![\d/.:-])(\d\d?)[^\w:]{1,3}(\d\d?)[^\w:]{1,3}(\d{4}|\d\d)(?![\d:])")
_SHORT_DASHED = re.compile(r"\d\d-\d\d-\d\d(?!\d)")


def read_date(value: object, field: str, day_first: bool | None = None) -> str | None:
    """The day as YYYY-MM-DD, or None for a blank. Unless `day_first` says, a date such as 3/4/2021 is refused."""
    if isinstance(value, date):
        return value.isoformat()[:10]
    written = "" if value is None else str(value).strip()
    if written in MISSING:
        return None
    days = _readings(written, day_first)
    if len(days) > 1:
        problem = f"{field} could be read in more than one order. Write YYYY-MM-DD, or give --date-order."
        raise ChronocasError("ambiguous-date", problem)
    if not days:
        order = "" if day_first is None else f", read {'day' if day_first else 'month'} first"
        raise ChronocasError("bad-date", f"{field} is not a whole, real date{order}. Write YYYY-MM-DD.")
    (day,) = days
    if field == "birth_date" and str(day.year) not in written:
        raise ChronocasError("ambiguous-date", f"{field} does not say its century. Write YYYY-MM-DD.")
    return day.isoformat()


def is_iso_date(written: str) -> bool:
    """Whether it names a real year, month or day, as an event's date does."""
    try:
        first_day = date.fromisoformat(f"{written}-01-01"[:10])
    except ValueError:
        return False
    return len(written) in (4, 7, 10) and first_day.isoformat().startswith(written)


def is_ambiguous(value: object) -> bool:
    return isinstance(value, str) and len(_readings(value.strip(), None)) > 1


def order_shown_by(values: Iterable[object]) -> bool | None:
    """Whether these dates are day-first, as 25/3/2021 shows. None if none shows it, or if they disagree."""
    shown: set[bool] = set()
    for written in (value.strip() for value in values if isinstance(value, str)):
        if not is_ambiguous(written):
            possible = [day_first for day_first in (False, True) if _readings(written, day_first)]
            shown.update(possible if len(possible) == 1 else ())
    return shown.pop() if len(shown) == 1 else None


def _readings(written: str, day_first: bool | None) -> frozenset[date]:
    # The time of day is cut from an ISO timestamp, so that a table's dates are each parsed once.
    if _ISO.match(written) and written[10:11] in "T ":
        written = written[:10]
    # dateutil would read a spreadsheet's serial number, or 210316, as some date.
    if len(written) > _LONGEST or re.fullmatch(r"\d{1,7}(\.\d+)?|\d{9,11}|\d{13}", written):
        return frozenset()
    return _parsed(written, day_first)


@lru_cache(maxsize=4096)
def _parsed(written: str, day_first: bool | None) -> frozenset[date]:
    numeric = _YEAR_LAST.search(written)
    if not numeric:
        return frozenset(_whole(written))
    first, second = int(numeric[1]), int(numeric[2])
    days = set()
    for order in (False, True) if day_first is None else (day_first,):
        # dateutil takes an order as a hint, and swaps the parts when they do not fit it.
        wanted = (first, second) if order else (second, first)
        days |= {day for day in _whole(written, dayfirst=order) if (day.day, day.month) == wanted}
    if days and day_first is None and _SHORT_DASHED.match(written):
        days.update(_whole(written, yearfirst=True))
    return frozenset(days)


def _whole(written: str, dayfirst: bool = False, yearfirst: bool = False) -> list[date]:
    """The one day that it names, or nothing."""
    try:
        days = {
            parser.parse(written, default=default, dayfirst=dayfirst, yearfirst=yearfirst, ignoretz=True).date()
            for default in _DEFAULTS
        }
    except (ValueError, ArithmeticError):
        return []
    return [day for day in days if len(days) == 1 and day.year in _YEARS]
