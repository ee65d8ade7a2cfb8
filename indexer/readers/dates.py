"""Dates as courts write them. One that could be read two ways is no date."""

import datetime
import re

_MONTHS = "january february march april may june july august september october november december".split()
_SHORT_MONTHS = [month[:3] for month in _MONTHS]
_MONTH = "|".join([*_MONTHS, "sept", *_SHORT_MONTHS])
_YEAR = r"(?:1[5-9]|20)\d\d"
DATE = re.compile(
    rf"""(?<!\w) (?:
          (?P<day>\d\d?) (?:st|nd|rd|th)? [\s.-]+ (?:(?:day\s+)?of\s+)? (?P<month>{_MONTH}) [\s.,-]+ (?P<year>{_YEAR})
        | (?P<month_us>{_MONTH}) [\s.]+ (?P<day_us>\d\d?) (?:st|nd|rd|th)? [\s.,]+ (?P<year_us>{_YEAR})
        | (?P<year_iso>{_YEAR}) [-/.] (?P<month_iso>\d\d?) [-/.] (?P<day_iso>\d\d?)
        | (?P<first>\d\d?) [-/.] (?P<second>\d\d?) [-/.] (?P<year_last>{_YEAR})
        ) (?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)


def parse_date(text: str) -> datetime.date | None:
    """The first date in a text."""
    match = DATE.search(text)
    return date_of(match) if match else None


def date_of(match: re.Match[str]) -> datetime.date | None:
    if match["first"]:
        month, day = sorted([int(match["first"]), int(match["second"])])
        if day <= 12 and day != month:
            return None
    elif match["year_iso"]:
        month, day = int(match["month_iso"]), int(match["day_iso"])
    else:
        month = _SHORT_MONTHS.index((match["month"] or match["month_us"])[:3].lower()) + 1
        day = int(match["day"] or match["day_us"])
    try:
        return datetime.date(
            int(match["year"] or match["year_us"] or match["year_iso"] or match["year_last"]), month, day
        )
    except ValueError:
        return None
