"""Dates as a user types them in a query or a filter."""

import calendar
import datetime
import re

_DAY = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?")


def parse_day(text: str, last: bool) -> datetime.date:
    """A bare year or month means its first day, or its `last`. Raises ValueError."""
    if not (match := _DAY.fullmatch(text.strip())):
        raise ValueError(text)
    year, month = int(match[1]), int(match[2] or (12 if last else 1))
    return datetime.date(year, month, int(match[3] or (calendar.monthrange(year, month)[1] if last else 1)))
