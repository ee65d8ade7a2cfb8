"""The number that the court gave the case."""

import re
from itertools import islice

_LABELLED = re.compile(
    r"""(?: ^ | (?<!\S)\)\ )
        (?: (?:\w+\ ){0,2}? (?i: (?:case|docket|file|appeal)\ (?:nos?|numbers?) ) (?:\(s\))? | Nos? ) [.:\s]+
        (?P<number> [A-Z\d/-]*\d [\w/:–-]* (?<![/–-]) (?: \ C(?:iv|r)\.?\ \d+ )?
                    (?: (?i:,\ ?|,?\ and\ |\ of\ |\ to\ |\ folio\ ) \d[\w/:–-]*+ (?!\ WL) )*
                    (?i:,\ original\b)? )""",
    re.VERBOSE,
)
# Indian courts number each kind of proceeding afresh every year, so the kind and the year belong to the number.
_BY_KIND = re.compile(
    r"""(?:Case\ ?:-?\ ?)?
        (?P<whole> (?P<kind> (?: (?: [A-Z(\[@][A-Za-z.()\]]*+ | (?:appeals?|petitions?|leave|for|to|nos?)\b )
                                 [\ .,"'-]*+ ){1,9}? )
                   (?: \d | [IVXL]+\b ) (?: [\d\ ,/&–-] | (?<=\d)[A-Z]\b | \([A-Z.\ ]{1,7}\) | (?i:and|to|of) )*
                   (?: (?i:of)[\ .]*(?:(?:19|20)\d\d|[3-9]\d) | /(?:19|20)?\d\d ) (?!\d) )""",
    re.VERBOSE,
)
_KIND = re.compile(r"(?i:appeal|petition|case|suit|reference|\bnos?\b)|^[A-Z][a-z]{0,2}\. ?[A-Z]")
_OTHER_KIND = re.compile(r"(?i)\b(?:act|ordinance|rules?|arising|from|with|w i t h|in|dated?|dt)\b")
_JURISDICTION = re.compile(r"JUR[Il]S\w{5,8}")  # often misread by OCR
_SERIES = re.compile(r"(?i)civil|cr|writ|misc|transfer")  # words that the label alone would lose
_UNLABELLED = re.compile(r"[A-Z][A-Z\d]{1,2}/\d{4}/\d{3,5}")
_ONLY_NUMBERS = re.compile(r"\d+-\d+(?:, \d+-\d+)*\.?")
_COVER_SHEET = re.compile(r"File Number\(s\):\s*(\w*\d[\w/-]*)")


def find_docket(head: list[str], text: str) -> str:
    for line, following in zip(head, [*head[1:], ""], strict=False):
        if docket := _docket_in(line[:200]):
            runs_on = f"{docket}," in line and _ONLY_NUMBERS.fullmatch(following)
            return f"{docket}, {following.rstrip('.')}" if runs_on else docket
    for cue in islice(_JURISDICTION.finditer(text), 3):  # Indian reports give it after the headnote
        if docket := _docket_in(" ".join(text[cue.start() : cue.end() + 200].split())):
            return docket
    on_cover = _COVER_SHEET.search(text[:8000].partition("Decision under appeal")[0])
    return on_cover[1] if on_cover else next(filter(_UNLABELLED.fullmatch, head[:3]), "")


def _docket_in(line: str) -> str:
    line = _JURISDICTION.split(line, 1)[-1].lstrip(" :;.,`-")
    labelled, by_kind = _LABELLED.search(line), _BY_KIND.match(line)
    if by_kind and _OTHER_KIND.search(by_kind["kind"]):
        return ""
    if by_kind and _KIND.search(by_kind["kind"]) and (not labelled or _SERIES.match(line)):
        return by_kind["whole"]
    return labelled["number"] if labelled else ""


def bare_docket(stated: str) -> str:
    """A record's docket without its label."""
    return re.sub(r"^Nos?\b\.? ?|\.$", "", stated)
