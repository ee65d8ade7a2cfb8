"""Case citations, each to one key however it is spelled. The key is the citation in its usual form.

The shapes are in `forms.py`; which series there are is in `jurisdictions/`. One that no file lists is
read by its shape alone.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Ints, locate
from noteup.analyzers.jurisdictions import united_states
from noteup.analyzers.jurisdictions.law import Law, Scope, nowhere
from noteup.analyzers.jurisdictions.patterns import cued_matches
from noteup.analyzers.jurisdictions.series import BY_YEAR, Series, series_of, squash
from noteup.analyzers.jurisdictions.united_states import UNITED_STATES
from noteup.analyzers.text.characters import IS_DIGIT, IS_UPPER
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.tokens import Tokens

from . import forms

BLANK = "___"  # in a key, a volume or page that the report has not yet given
_MOST_VOLUMES_A_YEAR = 12  # a series with a higher volume numbers them through the years


@dataclass(frozen=True)
class Citation:
    """`start` and `end` are offsets in the text. A citation to a series in no table is not `known`."""

    key: str
    start: int
    end: int
    known: bool = True
    year: int | None = None  # if it is written as part of the citation


def find_citations(tokens: Tokens, scopes: Sequence[Scope] = ()) -> list[Citation]:
    """Every full citation, in order. `scopes` has the jurisdiction of each text.

    >>> [citation.key for citation in find_citations(Tokens("See 88 U. S. 20, 23 and 1985 SCC (1) 552."))]
    ['88 U.S. 20', '(1985) 1 SCC 552']
    """
    scopes = scopes or [nowhere()] * (len(tokens.text_offsets) - 1)
    starts, found = _possible_starts(tokens), list[Citation]()
    for scope, (first, end) in zip(scopes, pairwise(starts.searchsorted(tokens.text_offsets).tolist()), strict=True):
        found += _read_all(tokens.text, starts[first:end].tolist(), scope)
    others = list(_blank_pages(tokens.text, lambda offset: scopes[int(locate(tokens.text_offsets, offset))]))
    for pattern in scopes[0].law.other_citations if scopes else ():
        others += (Citation(key, *match.span()) for key, match in cued_matches(tokens, pattern))
    return _merged(found, others)


def scan_citations(text: str, scope: Scope | None = None) -> Iterator[Citation]:
    """`find_citations` for a line or two, where arrays would cost more than they save."""
    own = scope or nowhere()
    found = list(_read_all(text, (match.start() for match in forms.POSSIBLE_START.finditer(text)), own))
    others = list(_blank_pages(text, lambda _: own))
    for each in own.law.other_citations:
        others += (
            Citation(each.key.format(**match.groupdict("")), *match.span()) for match in re.finditer(each.pattern, text)
        )
    return iter(_merged(found, others))


def _merged(found: list[Citation], others: list[Citation]) -> list[Citation]:
    """In order; of two that overlap, the one that starts first."""
    merged: list[Citation] = []
    for each in sorted(others + found, key=lambda each: each.start) if others else found:
        if not merged or each.start >= merged[-1].end:
            merged.append(each)
    return merged


def _read_all(text: str, starts: Iterable[int], scope: Scope) -> Iterator[Citation]:
    last = None
    for start in starts:
        if last and start < last.end:
            continue
        if citation := _read_at(text, start, scope) or (last and _in_same_series(text, start, last, scope)):
            last = citation
            yield citation


def _possible_starts(tokens: Tokens) -> Ints:
    """Numbers with a capital soon after them and another number soon after that, and series named first."""
    first = tokens.chars.take(tokens.starts)
    numbers = np.flatnonzero(IS_DIGIT.take(first))
    capital = IS_UPPER[first.take(numbers[:, None] + (1, 2), mode="clip")]
    capital[:, 0] |= tokens.words_among(["id"])[tokens.terms.take(numbers + 1, mode="clip")]
    next_is_number = IS_DIGIT[first.take(numbers + 1, mode="clip")]
    before_range = next_is_number & IS_DIGIT[first.take(numbers + 2, mode="clip")]  # [1977-1978] 1 SLR 5
    following = np.append(numbers, [len(tokens) + 9] * 2)
    page_gap = np.where(next_is_number, following[2:], following[1:-1]) - numbers
    is_range = (
        before_range
        & (tokens.chars[tokens.ends[numbers]] == ord("-"))
        & (tokens.chars[tokens.starts[numbers] - 1] == ord("["))
    )
    volumes = numbers[((capital[:, 0] | (next_is_number & capital[:, 1])) & (page_gap <= 7)) | is_range]
    before = numbers[numbers > 0] - 1
    names = before[tokens.words_among(("air", "ilr", "jt"))[tokens.terms[before]]]
    return tokens.starts[np.sort(np.concatenate([volumes, names]))]


def _read_at(text: str, start: int, scope: Scope) -> Citation | None:
    if text[start].isdigit() and not text[start : start + 4].isdigit():
        return _by_volume(text, start, scope)
    if citation := _by_court(text, start, scope):
        return citation
    for form in (forms.NAME_FIRST, *forms.YEAR_FIRST):
        if (match := form.match(text, start)) and (citation := _by_year(match, scope)):
            return citation
    return _by_volume(text, start, scope)


def _by_court(text: str, start: int, scope: Scope) -> Citation | None:
    """The two Indian series that name the court before the page. Ireland's ILR is cited without one."""
    for form in forms.ALL_INDIA_REPORTER:
        if match := form.match(text, start):
            court = squash(match["court"] or "SC")
            key = f"AIR {match['year']} {_courts_in_keys(scope.law).get(court, court[:3].title())} {int(match['page'])}"
            return Citation(key, start, match.end(), year=int(match["year"]))
    if match := forms.INDIAN_LAW_REPORTS.match(text, start):
        volume, year = match["volume"] or "", match["year"] or match["early"] or ""
        in_key = "" if int(volume or 0) > 3 else year  # the old series ran by volume
        key = f"ILR {in_key} {volume} {match['court'][:3].title()} {int(match['page'])}"
        return Citation(" ".join(key.split()), start, match.end(), year=int(year) if year else None)
    return None


@lru_cache(8)
def _courts_in_keys(law: Law) -> dict[str, str]:
    entries = (
        entry for each in law.jurisdictions.values() for courts in each.reports_by_court.values() for entry in courts
    )
    return {squash(spelling): entry.partition("/")[0] for entry in entries for spelling in entry.split("/")}


def _by_year(match: re.Match[str], scope: Scope) -> Citation | None:
    found, text, start = match.groupdict(""), match.string, match.start()
    year, volume, page, name = found["year"], found.get("volume", "").lstrip("0"), int(found["page"]), found["name"]
    bracket = text[start - 1] if text[start - 1 : start] in ("[", "(") else ""
    span = start - len(bracket), match.end()
    if squash(name) == "sc" and not volume and scope.name in ("", "India"):  # AIR is often left out before SC
        return Citation(f"AIR {year} SC {page}", *span, year=int(year))
    if (name.istitle() and name.strip().lower() in STOP_WORDS) or (
        name.startswith("Ch") and text.startswith(",", match.end("year"))
    ):
        return None  # prose, or a chapter of that year's Acts
    if found.get("supp") or found.get("late"):
        volume = f"Supp {volume}"

    if candidates := scope.series(_tidy(name)):
        if found.get("joint") and not candidates[0].needs_year:
            volume = year
        series = _likeliest(candidates, scope, volume, bracket, bool(found.get("joint")))
    elif "\n\n" in match[0]:  # a year, and then the next footnote's number
        return None
    elif (
        found.get("joint") == ":"
        or bracket == "["
        or (bracket and volume)
        or _follows_a_name(text, start, name, volume)
    ):
        series = _by_shape(_tidy(name), scope, year, volume, bracket or found.get("joint", ""))
    else:
        return None
    if not series:
        return None
    key = series.cite(year, volume, f"(Pt {found['part']}) {page}" if found.get("part") else page)
    return Citation(key, *span, known=series.jurisdiction is not None, year=int(year))


def _likeliest(candidates: list[Series], scope: Scope, volume: str, bracket: str, is_joined: bool) -> Series | None:
    """`2019 FCA 5` is Canada's and `[2019] FCA 5` Australia's, unless the text's own country has such a series."""
    is_high = volume.isdigit() and int(volume) > _MOST_VOLUMES_A_YEAR

    def fits(series: Series) -> bool:
        if series.needs_year:
            return not (volume and "{volume}" not in series.form)
        return bool(volume and (bracket or is_joined or series.jurisdiction != UNITED_STATES))

    def unlikeness(series: Series) -> tuple[bool, ...]:
        own_bracket = series.form[0] if series.form[0] in "[(" else ""
        return is_high and series.needs_year, series.jurisdiction != scope.name, own_bracket != bracket

    return min(filter(fits, candidates), key=unlikeness, default=None)


def _follows_a_name(text: str, start: int, name: str, volume: str) -> bool:
    """As in Canada: Lane v Marsh, 2020 NUCJ 41."""
    return not volume and len(name) > 3 and name.isalpha() and name.isupper() and text.endswith(", ", 0, start)


def _by_shape(name: str, scope: Scope, year: str, volume: str, bracket: str) -> Series | None:
    is_slight = not volume and sum(map(str.isupper, name)) < 2
    if is_slight or not forms.ABBREVIATION.fullmatch(name) or not _may_be_a_report(name, scope):
        return None
    runs_on = volume.isdigit() and (int(volume) > _MOST_VOLUMES_A_YEAR or (bracket == "(" and year < "1891"))
    if runs_on:
        return Series(_unlisted_name(name))
    return Series(_unlisted_name(name), BY_YEAR if bracket else "{year} {name} {page}")


def _may_be_a_report(name: str, scope: Scope) -> bool:
    squashed = squash(name)
    is_listed = squashed in scope.law.not_cases or squashed in united_states.journals_and_registers()
    return not (is_listed or forms.NO_REPORT.search(name) or name.lower() in STOP_WORDS)


def _unlisted_name(name: str) -> str:
    if forms.INITIALS.fullmatch(name):
        return squash(name).upper()
    return " ".join(name.replace(".", ". ").split()) if forms.DOTTED_NAME.fullmatch(name) else name.replace(".", "")


@lru_cache(1 << 14)
def _tidy(written: str) -> str:
    return " ".join(re.sub(r"\*\d+", "", written).split())


def _by_volume(text: str, start: int, scope: Scope) -> Citation | None:
    match = forms.VOLUME_FIRST.match(text, start)
    if not match or not (series := _numbered_series(match["name"], scope)):
        return None
    known = series.jurisdiction is not None
    is_slight = match["stop"] or len(match["name"].rstrip(".")) == 1  # a witness (6. PW 18) or a bearing (30 W. 900)
    if is_slight and (not known or squash(match["name"]) != squash(series.name)):
        return None
    if (match["before_pin"] and not known) or (match["comma"] and series.jurisdiction != (scope.name or UNITED_STATES)):
        return None
    page = int(match["page"] or match["before_pin"])
    return Citation(series.cite("", str(int(match["volume"])), page), start, match.end(), known)


@lru_cache(1 << 14)
def _numbered_series(written: str, scope: Scope) -> Series | None:
    name = _tidy(written)
    if len(name) == 1 or name.endswith((" No.", " Nos.")) or (name.istitle() and name.lower() in STOP_WORDS):
        return None
    if candidates := scope.series(name):
        return next((each for each in candidates if not each.needs_year), None)
    return Series(_unlisted_name(name)) if forms.DOTTED_NAME.fullmatch(name) and _may_be_a_report(name, scope) else None


def _in_same_series(text: str, start: int, last: Citation, scope: Scope) -> Citation | None:
    match = forms.SAME_SERIES.match(text, start) if start - last.end < forms.SAME_SERIES_REACH else None
    if not match or not (series := _numbered_series(series_of(last.key), scope)):
        return None
    return Citation(series.cite("", str(int(match["volume"])), int(match["page"])), start, match.end(), last.known)


def _blank_pages(text: str, scope_at: Callable[[int], Scope]) -> Iterator[Citation]:
    """597 U.S. ___, of a case that is too new to have its page."""
    for blank in (each for pattern in forms.BLANKS for each in pattern.finditer(text)):
        match = forms.BLANK_PAGE.search(text, max(blank.start() - 30, 0), blank.end())
        if match and (series := _numbered_series(match["name"], scope_at(blank.start()))) and series.jurisdiction:
            yield Citation(series.cite("", match["volume"] or BLANK, BLANK), *match.span())


class TypedCitation(NamedTuple):
    """The keys of the citations that a user typed together, and the words before and after them."""

    before: str
    keys: list[str]
    after: str


def typed_citations(text: str, scopes: Sequence[Scope] = ()) -> Iterator[TypedCitation]:
    """Each way to read citations in a query, where people leave out capitals: `259 u.s. 188`, `21 wall. 20`."""
    for spelling in dict.fromkeys([text, text.upper(), text.title()]):
        for scope in scopes or [nowhere()]:
            if found := list(scan_citations(spelling, scope)):
                yield TypedCitation(text[: found[0].start], [each.key for each in found], text[found[-1].end :])


def citation_keys(text: str, scopes: Sequence[Scope] = ()) -> list[str]:
    """What a typed text that is one citation and no more could mean, the likeliest first."""
    alone = (each for each in typed_citations(text, scopes) if not re.search(r"\w", each.before + each.after))
    return list(dict.fromkeys(each.keys[0] for each in alone if len(each.keys) == 1))


def citation_key(text: str, scopes: Sequence[Scope] = ()) -> str | None:
    return next(iter(citation_keys(text, scopes)), None)
