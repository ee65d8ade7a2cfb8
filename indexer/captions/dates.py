"""Dates as courts write them. One that could be read two ways is no date."""

import datetime
import re

from .parties import plain_words

_MONTHS = "january february march april may june july august september october november december".split()
_SHORT_MONTHS = [month[:3] for month in _MONTHS]
# Text taken from a PDF may have a space within a word.
_MONTH = "|".join([*(r"\ ?".join(month) for month in _MONTHS), "sept", *_SHORT_MONTHS])
_YEAR = r"(?:1[5-9]|20)\d\d"
DATE = re.compile(
    rf"""(?<!\w) (?:
          (?P<day>\d\d?) (?:st|nd|rd|th)? [\s.-]+ (?:(?:day\s+)?of\s+)? (?P<month>{_MONTH}) [\s.,-]+ (?P<year>{_YEAR})
        | (?P<month_us>{_MONTH}) [\s.,]+ (?P<day_us>\d\d?) (?:st|nd|rd|th)? [\s.,]+ (?P<year_us>{_YEAR})
        | (?P<year_iso>{_YEAR}) [-/.] (?P<month_iso>\d\d?) [-/.] (?P<day_iso>\d\d?)
        | (?<=Date:\ ) (?P<solid>{_YEAR}[01]\d[0-3]\d)  # as Canadian courts write it
        | (?P<first>\d\d?) [-/.] (?P<second>\d\d?) [-/.] (?P<year_last>{_YEAR})
        ) (?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_DECIDED = re.compile(
    r"(?i)(?:decided|filed|delivered|judge?ment|decision|pronounced|handed down|given|release date"
    r"|(?:order|decree|opinion) (?:entered|announced|rendered))\b\D{0,12}$"
)
_OTHER_EVENT = re.compile(
    r"(?i)(?:argued|hear(?:d|ing)|submitted|reserved|denied|amended|modified|updated|orders)\b\D{0,12}$"
)
_SIGNED = re.compile(r"(?i)(?:(?:release )?dated?|entered|(?:dated|delivered)\b[\w ,]{0,70} this)?\W*\|\W*")
_ALONE = re.compile(
    r"(?i:dated?|(?:on )?\w+day(?:,? the)?|the)?\W*\|(?:\W*| [A-Z]{3}.*| (?i:present)\b.*)"
)  # the bar is the date


def parse_date(text: str) -> datetime.date | None:
    """The first date in a text."""
    match = DATE.search(text)
    return date_of(match) if match else None


def date_of(match: re.Match[str], order: str = "") -> datetime.date | None:
    if match["solid"]:
        return parse_date(f"{match['solid'][:4]}-{match['solid'][4:6]}-{match['solid'][6:]}")
    if match["first"]:
        month, day = sorted([int(match["first"]), int(match["second"])])
        if day <= 12 and day != month:
            if not order:
                return None
            day, month = int(match["first"]), int(match["second"])
            if order == "month first":
                day, month = month, day
    elif match["year_iso"]:
        month, day = int(match["month_iso"]), int(match["day_iso"])
    else:
        month = _SHORT_MONTHS.index((match["month"] or match["month_us"]).replace(" ", "")[:3].lower()) + 1
        day = int(match["day"] or match["day_us"])
    try:
        return datetime.date(
            int(match["year"] or match["year_us"] or match["year_iso"] or match["year_last"]), month, day
        )
    except ValueError:
        return None


def find_date(head: list[str], lines: list[str], foot: list[str], order: str) -> datetime.date | None:
    """The date that closes the opening citation, or is labelled as the decision's; else the first that stands alone."""
    closing = DATE.search(head[0]) if head and head[0].endswith(")") else None
    if closing and head[0].endswith(f"({closing[0]})") and (cited := date_of(closing, order)):
        return cited
    labelled, bare, dated = [], [], list[datetime.date | None]()
    for place, line in enumerate(lines):
        for match in DATE.finditer(line) if place < len(head) or len(line) < 100 else ():
            before, after, date = line[: match.start()], line[match.end() :], date_of(match, order)
            label = before or (lines[place - 1] if place and not DATE.search(lines[place - 1]) else "")
            if _OTHER_EVENT.search(label) or plain_words(label.rpartition(". ")[2]) > 4:
                continue
            if _DECIDED.search(label) and (place < len(head) or _DECIDED.match(label)) and label[:1].isupper():
                labelled.append(date)
            elif place < len(head) and (
                (before.endswith("(") and after == ")") or _ALONE.fullmatch(f"{before}|{after}")
            ):
                bare.append(date)
                dated += [date] * before.lower().startswith("date")
    # A tribunal heads its decision with the day of the hearing, and signs it at the foot.
    signed = [
        date_of(found, order)
        for line in foot
        if (found := DATE.search(line)) and _SIGNED.fullmatch(line.replace(found[0], "|"))
    ]
    is_tribunal = any("TRIBUNAL" in line for line in head[:5])
    return next(filter(None, labelled + (signed + dated if is_tribunal else bare + signed)), None)
