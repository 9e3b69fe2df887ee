"""Reading the dates that come with a note, as metadata."""

import re
from datetime import date, datetime

from dateutil import parser

from chronocas.engine.errors import ChronocasError

# dateutil fills what is missing from a default. Two defaults that differ in every part reveal it.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


def read_date(value: object, field: str, day_first: bool | None = None) -> str | None:
    """The day as YYYY-MM-DD, or None for a blank. Unless `day_first` says, a date such as 3/4/2021 is refused."""
    if isinstance(value, date):
        return value.isoformat()[:10]
    written = "" if value is None else str(value).strip()
    if not written:
        return None
    year_first = re.match(r"\d{4}", written)
    orders = [False] if year_first else [False, True] if day_first is None else [day_first]
    try:
        readings = {
            parser.parse(written, default=default, dayfirst=order, ignoretz=True).date()
            for order in orders
            for default in _DEFAULTS
        }
    except (ValueError, OverflowError):
        readings = set()
    if len(readings) == 1:
        return readings.pop().isoformat()
    if len({(day.year, frozenset((day.month, day.day))) for day in readings}) == 1:
        raise ChronocasError(
            "ambiguous-date", f"{field} could be day-first or month-first. Write YYYY-MM-DD, or give --date-order."
        )
    raise ChronocasError("bad-date", f"{field} is not a whole, real date. Write YYYY-MM-DD.")
