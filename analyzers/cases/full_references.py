"""Full references: citations that stand side by side, with the name before them and the pin and year after."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from noteup.analyzers.jurisdictions.series import series_of

from .citations import Citation
from .parties import CaseName, lone_party_before
from .pinpoints import Reference, read_pin

_BETWEEN_PARALLELS = re.compile(
    r"""(?: \ \([A-Z][A-Za-z]{1,6}\) )? (?: ,\s* (?:¶\ ?)? \d+ (?:[-–]\d+)? (?:,?\ nn?\.\ ?\d+)? )*  # a division, pins
        [\s\])]* (?P<mark> [,:=;] | \[ ) [\s\[(]*""",
    re.VERBOSE,
)
_TO_CITATION = r"""[\s.,:(\[*_"”]*
    (?: (?: (?:Civil\ |Crim(?:inal|\.)\ |Civ\.\ )? (?:Action\ |Case\ )? Nos?\.?\ [\w:.–/-]+
              (?:[\ ,&]+(?:No\.\ )?[\w(][\w:.()–/-]*){0,4}?
          | supra | ante | reported | in | as | at | of\ \d{4} | \(\d{1,4}\) )      # a docket; "reported in"; a year
        [\s.,:(\[]+ ){0,3}"""
_NAME_TO_CITATION = re.compile(
    rf"""(?: ,\ [A-Z][\w'’]*\.? (?:\ (?:[A-Z][\w'’]*\.?|&|of|and|the)){{0,5}} ){{0,4}}  # , Director of Railroads
         {_TO_CITATION}""",
    re.VERBOSE,
)
_AFTER_LONE_PARTY = re.compile(rf"(?<=[\w)]) (?: \.(?=,) )? {_TO_CITATION} $", re.VERBOSE)
_MAY_NAME_ONE_PARTY = re.compile(r"\b(?:[Rr]e|parte|Ex p|[Mm]atter of|Estate of|The)\b")
YEAR_AFTER = re.compile(r"\s*[(\[](?:[^()\[\]]{0,40} )?(1[6-9]\d\d|20\d\d)[)\]](?!\s*\d)")
_FARTHEST = 120  # characters from a name to its citation


def full_references(text: str, citations: Sequence[Citation], names: Sequence[CaseName]) -> list[Reference]:
    groups: list[list[Citation]] = []
    for previous, citation in pairwise([None, *citations]):
        assert citation
        if previous and _are_parallel(text, previous, citation):
            groups[-1].append(citation)
        else:
            groups.append([citation])

    found, name_ends, done = [], [name.end for name in names], 0
    for group in groups:
        first, place = group[0], bisect_right(name_ends, group[0].start) - 1
        name = _name_of(text, first.start, names[place] if place >= 0 else None, done)
        end, pages, paragraphs = read_pin(text, first.end)
        if len(group) > 1:
            end, _, later_paragraphs = read_pin(text, group[-1].end)
            paragraphs = paragraphs or later_paragraphs
            end += text.startswith("]", end)  # California puts its parallels in brackets
        dated = YEAR_AFTER.match(text, end)
        year = int(dated[1]) if dated else min((each.year for each in group if each.year), default=None)
        start, written = (name.start, " ".join(text[name.start : name.end].split())) if name else (first.start, "")
        keys = tuple(each.key for each in group)
        found.append(Reference(start, end, keys, written, name.key if name else "", year, pages, paragraphs))
        done = group[-1].end
    return found


def _name_of(text: str, start: int, nearest: CaseName | None, done: int) -> CaseName | None:
    """The name that leads up to the citation at `start`. Another citation ends at `done`."""
    low = max(done, start - _FARTHEST)
    if nearest and nearest.end >= low and _NAME_TO_CITATION.fullmatch(text, nearest.end, start):
        return nearest
    if _MAY_NAME_ONE_PARTY.search(text, low, start) and (gap := _AFTER_LONE_PARTY.search(text, low, start)):
        return lone_party_before(text, done, gap.start() + text.startswith(".,", gap.start()))
    return None


def _are_parallel(text: str, first: Citation, second: Citation) -> bool:
    between = _BETWEEN_PARALLELS.fullmatch(text, first.end, second.start)
    # American writers part different cases by a semicolon; others part parallel citations by it.
    is_american = first.key[0].isdigit() and not first.year
    return bool(
        between and series_of(first.key) != series_of(second.key) and not (between["mark"] == ";" and is_american)
    )
