"""The shapes in which citations are written. In these patterns a word in capitals stands for one of the pieces."""

import re

_PIECES = {
    "GAP": r"(?: \s{0,12}+ (?: \*\d+ \s+ )? )",  # a page may turn anywhere
    "LOOSE": r"(?: [\s.,\[\]()\\]{0,5}+ (?: \*\d+ \s+ )? )",
    "YEAR": r"(?P<year> (?:1[789]|20)\d\d ) (?!\d)",
    "PAGE": r"(?P<page> \d{1,10}+ ) (?! [A-Za-z]{2} | d\b | [,.]\d{3}\b | % )",  # not the 3 of F.3d
    "SUPP": r"(?: (?i: supp(?:l|lement)? ) \b LOOSE )",
    "NAME": r"""(?P<name> [A-Z][A-Za-z'’]*+ (?: \d[A-Z]\b )?                        # FedCFamC1A
                  (?: \.? GAP (?: [A-Z][A-Za-z'’]*+ | & | \(? \d(?:d|st|nd|rd|th) \)?  # F. Supp. 2d
                                | \( (?: [A-Z][A-Za-z.]{0,4} | L\s?&\s?S ) \) ) ){0,5} # SLR(R)
                  \.? )""",
    "UNSET": r"(?: _{2,9}+ | [—–-]{3,5}+ | —{2} )",
}


def _form(pattern: str) -> re.Pattern[str]:
    for _ in range(2):
        pattern = re.sub(r"\b[A-Z]{3,}\b", lambda piece: _PIECES.get(piece[0], piece[0]), pattern)
    return re.compile(pattern, re.VERBOSE)


_AIR = r"A\.?\s?I\.?\s?R\b\.?"
_AIR_COURT = r"(?P<court> [A-Z][A-Za-z]*+ (?: [.&\ ]{1,3} [A-Z][A-Za-z]*+ ){0,2} )"
ALL_INDIA_REPORTER = [
    _form(rf"{_AIR} LOOSE YEAR LOOSE {_AIR_COURT} LOOSE (?:p\.\s?)? PAGE"),  # AIR 1954 SC 186
    _form(rf"YEAR LOOSE {_AIR} LOOSE (?: {_AIR_COURT} LOOSE )? PAGE"),  # 1954 AIR 186
]
_ILR = r"I\.?\s?L\.?\s?R\b\.?"
# ILR 30 Cal 539   ILR (1976) 2 Del 61: no Californian or Delaware report
INDIAN_LAW_REPORTS = _form(
    rf"""(?: (?P<early>\d{{4}}) LOOSE )? {_ILR} LOOSE (?: YEAR LOOSE )? (?: (?P<volume>\d\d?) LOOSE )?
        (?P<court> [A-Z][A-Za-z]++ ) LOOSE PAGE"""
)
NAME_FIRST = _form(
    r"(?P<name> JT ) LOOSE YEAR LOOSE (?P<volume> \d\d?+ ) (?: \) | \s(?=S) ) LOOSE (?: S\.?C LOOSE )? PAGE"
)
YEAR_FIRST = [
    # 1985 SCC (1) 552
    _form(r"YEAR LOOSE NAME \s? (?P<supp> SUPP )? \( (?P<volume> \d\d? ) \) LOOSE PAGE"),
    # (1985) 1 SCC 552   1992 Supp (3) SCC 217   [2019] UKSC 41   (2008) 5 NWLR (Pt. 1080) 227
    _form(
        r"""YEAR (?: [-–](?:\d\d){1,2}(?=[\])]) )? LOOSE (?P<supp> SUPP )?
            (?: (?P<volume> \d{1,3}+ ) LOOSE (?P<late> SUPP )? )?
            NAME (?: \s? \( P(?:ar)?t\.?\s? (?P<part>\d+) \) )? ,? GAP \[? (?:p\.\s?)? PAGE"""
    ),
    _form(r"YEAR (?P<joint>[-–:]) (?P<name> [A-Z][A-Za-z]{1,5} ) [-–:] PAGE"),  # 2011-NMSC-025
]
# 312 F.3d 105   5 U.S. (1 Cranch) 137   12 Howard, 443   508 U.S. 520,532
VOLUME_FIRST = _form(
    r"""(?P<volume> \d{1,4}+ ) (?P<stop> \. )? GAP NAME (?P<comma> (?<=[a-z]{3}) , )? GAP
        (?: \(\d+\ [A-Z][a-z]+\.?\) GAP )? (?: PAGE | (?P<before_pin> \d{3} ) (?= ,\d{3}\b ) )"""
)
SAME_SERIES = _form(r"(?P<volume> \d{1,3}+ ) \s [Ii]d\.,? \s PAGE")  # 80 Ill. 12; 83 id. 410
SAME_SERIES_REACH = 300  # characters
BLANKS = list(map(re.compile, ["___*", "———*", "----*", "––––*"]))  # apart, as `re` seeks plain text far faster
BLANK_PAGE = _form(r"(?: (?P<volume> \d{1,4} ) | UNSET ) \s* NAME \s* UNSET $")

POSSIBLE_START = re.compile(rf"(?<![\d*])\d+|\b{_AIR}|\b{_ILR}|\bJT\b")
DOTTED_NAME = re.compile(r"(?:[A-Z][a-z]*\.\s*){2,}")
INITIALS = re.compile(r"(?:[A-Z]\.\s*)+[A-Z]?")
ABBREVIATION = re.compile(r"(?:(?:[A-Z][a-z]{0,4}|\w*[A-Z]\w*[A-Z]\w*|&|\(\w+\)|\d(?:d|st|nd|rd|th))\.?\s*)+")
NO_REPORT = re.compile(
    r"""L\.?\ ?(?:Rev|J|Q\b(?!\.?\ ?B))\b | \bJ\.?\ ?L | Journal | Review | \bLaw\b  # a journal
      | \b (?: Jan|Feb|Mar|Apr|May|June?|July?|Aug|Sept?|Oct|Nov|Dec|March|April ) \b
      | \b (?: Nos?|Act|Cap|Rule|Part|Art|Sec|Vol|Ed|Page|Stats?|Rs|USD|SGD ) \b""",
    re.VERBOSE,
)
