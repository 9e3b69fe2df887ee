"""Calendar arithmetic on values."""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

_VALUE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T.*)?)?)?")


def bounds(value: str) -> tuple[date, date] | None:
    """The first and last day of 2021, 2021-03 or 2021-03-08."""
    if not (match := _VALUE.fullmatch(value)):
        return None
    try:
        first = date(int(match[1]), int(match[2] or 1), int(match[3] or 1))
    except ValueError:
        return None
    return first, first if match[3] else first + relativedelta(month=first.month if match[2] else 12, day=31)
