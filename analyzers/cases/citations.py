"""Case citations, each to one key however it is spelled. The key is the citation in its usual form."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Ints
from noteup.analyzers.text.characters import IS_DIGIT, IS_UPPER
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.tokens import Tokens

from .reporters import BY_YEAR, Reporter, american_reporters, commonwealth_reporters, squash

_PIECES = {
    "GAP": r"(?: \s{0,12}+ (?: \*\d+ \s+ )? )",  # a page may turn anywhere
    "LOOSE": r"(?: [\s.,\[\]()\\]{0,5}+ (?: \*\d+ \s+ )? )",
    "YEAR": r"(?P<year> (?:1[89]|20)\d\d ) (?!\d)",
    "PAGE": r"(?P<page> \d{1,7}+ ) (?! [A-Za-z]{2} | [,.]\d{3}\b | % )",
    "SUPP": r"(?: (?i: supp(?:l|lement)? ) \b LOOSE )",
    "NAME": r"""(?P<name> [A-Z][A-Za-z'’]*+
                  (?: \.? GAP (?: [A-Z][A-Za-z'’]*+ | & | \(? \d(?:d|st|nd|rd|th) \)?
                                | \( (?:Cri|Tax|L\s?&\s?S) \) ) ){0,5}
                  \.? )""",
}


def _form(pattern: str) -> re.Pattern[str]:
    for _ in range(2):
        pattern = re.sub(r"\b[A-Z]{3,}\b", lambda piece: _PIECES.get(piece[0], piece[0]), pattern)
    return re.compile(pattern, re.VERBOSE)


_AIR = r"A\.?\s?I\.?\s?R\b\.?"
_AIR_COURT = r"(?P<court> [A-Z][A-Za-z]*+ (?: [.&\ ]{1,3} [A-Z][A-Za-z]*+ ){0,2} )"
_ALL_INDIA_REPORTER = [
    _form(rf"{_AIR} LOOSE YEAR LOOSE {_AIR_COURT} LOOSE (?:p\.\s?)? PAGE"),  # AIR 1954 SC 186
    _form(rf"YEAR LOOSE {_AIR} LOOSE (?: {_AIR_COURT} LOOSE )? PAGE"),  # 1954 AIR 186
]
_ILR = r"I\.?\s?L\.?\s?R\b\.?"
# ILR 30 Cal 539   ILR (1976) 2 Del 61: no Californian or Delaware report
_INDIAN_LAW_REPORTS = _form(
    rf"""(?: (?P<early>\d{{4}}) LOOSE )? {_ILR} LOOSE (?: YEAR LOOSE )? (?: (?P<volume>\d\d?) LOOSE )?
        (?P<court> [A-Z][A-Za-z]++ ) LOOSE PAGE"""
)
_NAME_FIRST = _form(
    r"(?P<name> JT ) LOOSE YEAR LOOSE (?P<volume> \d\d?+ ) (?: \) | \s(?=S) ) LOOSE (?: S\.?C LOOSE )? PAGE"
)
_YEAR_FIRST = [
    # 1985 SCC (1) 552
    _form(r"YEAR LOOSE NAME \s? (?P<supp> SUPP )? \( (?P<volume> \d\d? ) \) LOOSE PAGE"),
    # (1985) 1 SCC 552   1985 (1) SCC 552   1992 Supp (3) SCC 217   [2019] UKSC 41
    _form(
        r"""YEAR (?: -\d\d(?=[\])]) )? LOOSE (?P<supp> SUPP )? (?: (?P<volume> \d{1,3}+ ) LOOSE (?P<late> SUPP )? )?
            NAME ,? GAP \[? (?:p\.\s?)? PAGE"""
    ),
    _form(r"YEAR [-:] (?P<name> [A-Z]{2,6} | Ohio ) [-:] PAGE"),  # 2011-NMSC-025
]
# 312 F.3d 105   5 U.S. (1 Cranch) 137
_VOLUME_FIRST = _form(r"(?P<volume> \d{1,4}+ ) (?P<stop> \. )? GAP NAME GAP (?: \(\d+\ [A-Z][a-z]+\.?\) GAP )? PAGE")

_POSSIBLE_START = re.compile(rf"(?<![\d*])\d+|\b{_AIR}|\b{_ILR}|\bJT\b")
_DOTTED_NAME = re.compile(r"(?:[A-Z][a-z]*\.\s*){2,}")
_AIR_COURTS = {
    "supremecourt": "SC",
    "sc": "SC",
    "pc": "PC",
    "fc": "FC",
    "ap": "AP",
    "mp": "MP",
    "scw": "SCW",
    "privycouncil": "PC",
    "federalcourt": "FC",
    "andhrapradesh": "AP",
    "madhyapradesh": "MP",
}


@dataclass(frozen=True)
class Citation:
    """`start` and `end` are offsets in the text. A citation to a series in no table is not `known`."""

    key: str
    start: int
    end: int
    known: bool = True


def find_citations(tokens: Tokens) -> Iterator[Citation]:
    """Every full citation, in order.

    >>> [citation.key for citation in find_citations(Tokens("See 88 U. S. 20, 23 and 1985 SCC (1) 552."))]
    ['88 U.S. 20', '(1985) 1 SCC 552']
    """
    return _read_all(tokens.text, _possible_starts(tokens).tolist())


def scan_citations(text: str) -> Iterator[Citation]:
    """`find_citations` for a line or two, where arrays would cost more than they save."""
    return _read_all(text, (match.start() for match in _POSSIBLE_START.finditer(text)))


def _read_all(text: str, starts: Iterable[int]) -> Iterator[Citation]:
    done = 0
    for start in starts:
        if start >= done and (citation := _read_at(text, start)):
            done = citation.end
            yield citation


def _possible_starts(tokens: Tokens) -> Ints:
    """Numbers with a capital soon after them and another number soon after that, and series named first."""
    first = tokens.chars.take(tokens.starts)
    numbers = np.flatnonzero(IS_DIGIT.take(first))
    capital = IS_UPPER[first.take(numbers[:, None] + (1, 2), mode="clip")]
    next_is_number = IS_DIGIT[first.take(numbers + 1, mode="clip")]
    following = np.append(numbers, [len(tokens) + 9] * 2)
    page_gap = np.where(next_is_number, following[2:], following[1:-1]) - numbers
    volumes = numbers[(capital[:, 0] | (next_is_number & capital[:, 1])) & (page_gap <= 7)]
    before = numbers[numbers > 0] - 1
    names = before[tokens.words_among(("air", "ilr", "jt"))[tokens.terms[before]]]
    return tokens.starts[np.sort(np.concatenate([volumes, names]))]


def _read_at(text: str, start: int) -> Citation | None:
    if text[start].isdigit() and not text[start : start + 4].isdigit():
        return _by_volume(text, start)
    for form in _ALL_INDIA_REPORTER:
        if match := form.match(text, start):
            court = squash(match["court"] or "SC")
            key = f"AIR {match['year']} {_AIR_COURTS.get(court, court[:3].title())} {int(match['page'])}"
            return Citation(key, start, match.end())
    if match := _INDIAN_LAW_REPORTS.match(text, start):
        volume = match["volume"] or ""
        year = "" if int(volume or 0) > 3 else match["year"] or match["early"] or ""  # the old series ran by volume
        key = f"ILR {year} {volume} {match['court'][:3].title()} {int(match['page'])}"
        return Citation(" ".join(key.split()), start, match.end())
    for form in (_NAME_FIRST, *_YEAR_FIRST):
        if (match := form.match(text, start)) and (citation := _by_year(match)):
            return citation
    return _by_volume(text, start)


def _by_year(match: re.Match[str]) -> Citation | None:
    found = match.groupdict("")
    year, volume, page = found["year"], found.get("volume", "").lstrip("0"), int(found["page"])
    start, name = match.start(), squash(found["name"])
    bracketed = match.string[start - 1 : start] in ("[", "(")
    if name == "sc" and not volume:  # AIR is often left out before SC
        return Citation(f"AIR {year} SC {page}", start - bracketed, match.end())
    if found.get("supp") or found.get("late"):
        volume = f"Supp {volume}"
    reporter = commonwealth_reporters().get(name)
    if not reporter and not volume and found["name"].isupper() and found["name"].isalpha():
        if name in american_reporters():
            reporter, volume = american_reporters()[name], year
        elif match.string[start - 1 : start] == "[":
            reporter = Reporter(found["name"], BY_YEAR, known=False)
    if not reporter or not (reporter.needs_year or volume):
        return None
    return Citation(reporter.cite(year, volume, page), start - bracketed, match.end(), reporter.known)


def _by_volume(text: str, start: int) -> Citation | None:
    match = _VOLUME_FIRST.match(text, start)
    if not match or not (reporter := _numbered_series(match["name"])):
        return None
    is_slight = match["stop"] or len(match["name"].rstrip(".")) == 1  # a witness (6. PW 18) or a bearing (30 W. 900)
    if is_slight and (not reporter.known or squash(match["name"]) != squash(reporter.name)):
        return None
    key = reporter.cite("", str(int(match["volume"])), int(match["page"]))
    return Citation(key, start, match.end(), reporter.known)


@lru_cache(1 << 14)
def _numbered_series(written: str) -> Reporter | None:
    written = " ".join(re.sub(r"\*\d+", "", written).split())
    name = squash(written)
    if (
        len(written) == 1
        or name in ("usc", "statapp")
        or written.endswith((" No.", " Nos."))
        or (written.istitle() and written.lower() in STOP_WORDS)
    ):
        return None
    commonwealth = commonwealth_reporters().get(name)
    if commonwealth and not commonwealth.needs_year and name != "alr":  # A.L.R. is American too
        return commonwealth
    if name in american_reporters():
        return american_reporters()[name]
    if not commonwealth and _DOTTED_NAME.fullmatch(written):
        return Reporter(" ".join(written.replace(".", ". ").split()), known=False)
    return None


class TypedCitation(NamedTuple):
    """The keys of the citations that a user typed together, and the words before and after them."""

    before: str
    keys: list[str]
    after: str


def typed_citations(text: str) -> Iterator[TypedCitation]:
    """Each way to read citations in a query, where people leave out capitals: `259 u.s. 188`, `21 wall. 20`."""
    for spelling in (text, text.upper(), text.title()):
        if found := list(scan_citations(spelling)):
            yield TypedCitation(text[: found[0].start], [each.key for each in found], text[found[-1].end :])


def citation_key(text: str) -> str | None:
    """The key of a typed text that is one citation and no more."""
    for before, keys, after in typed_citations(text):
        if len(keys) == 1 and not re.search(r"\w", before + after):
            return keys[0]
    return None
