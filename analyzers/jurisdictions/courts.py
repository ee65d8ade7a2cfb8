"""Which court a case is from, in which jurisdiction, and which courts stand above it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from . import united_states
from .jurisdiction import CourtEntry
from .law import Law
from .series import series_of
from .united_states import UNITED_STATES

_OF_A_PLACE = re.compile(
    r"""\b (?:of|for) \ (?:the\ )? (?: (?:republic|state|commonwealth|kingdom|territory) \ of\ (?:the\ )? )?
        (?! appeals?\b | justice | judicature | sessions?\b | claims | criminal | civil | common | first | final
          | chancery | review | lords | (?:king|queen) | small | record | errors | the\b | special )
        (?P<place> [a-z]+ (?:\ (?!(?:at|in|holden|sitting|held|for|of|civil|criminal|division)\b) [a-z]+ ){0,2} )""",
    re.VERBOSE,
)
_FEDERAL = re.compile(r"\bunited states\b|\bu s\b|\b[a-z]+ circuit\b")


@dataclass(frozen=True)
class Standing:
    """Whatever cannot be told is empty, or zero."""

    jurisdiction: str = ""
    region: str = ""  # the state, province or circuit, if its judgments bind only there
    level: int = 0  # 1 for the highest court
    abbreviation: str = ""  # as it stands in a citation

    def can_undo(self, earlier: "Standing", is_appeal: bool) -> bool:
        """A court can overrule itself or one below it, and reverse only one below it; never outside its own system."""
        for ours, theirs in ((self.jurisdiction, earlier.jurisdiction), (self.region, earlier.region)):
            if ours and theirs and ours != theirs:
                return False
        if not (self.level and earlier.level):
            return True
        return self.level < earlier.level or (self.level == earlier.level and not is_appeal)


def court_of_citations(law: Law, citations: Sequence[str]) -> tuple[str, CourtEntry] | None:
    """The jurisdiction and court that a series reports, if it reports only one."""
    for key in citations:
        if (series := law.series_in_key(key)) and series.jurisdiction in law.jurisdictions:
            for court in law.jurisdictions[series.jurisdiction].courts:
                if series_of(key) in (*court.neutral, *court.reports):
                    return series.jurisdiction, court
    return None


def jurisdiction_of(law: Law, court: str, citations: Sequence[str]) -> str:
    """From the court's name, else from the citations. A country that has no file goes by its own name."""
    words = _words(court)
    if place := _place_in(law, words):
        return place[0]
    for name, each in law.jurisdictions.items():
        if any(entry.anywhere and _fit(entry, words) for entry in each.courts):
            return name
    if cited := court_of_citations(law, citations):
        return cited[0]
    if re.search(r"\b[a-z]+ circuit\b", words) and united_states.court_named(court):
        return UNITED_STATES
    if foreign := _OF_A_PLACE.search(words):
        return foreign["place"].title()
    owners = (series.jurisdiction for key in citations if (series := law.series_in_key(key)))
    return next(filter(None, owners), "")


def standing_of(law: Law, jurisdiction: str, court: str, citations: Sequence[str]) -> Standing:
    cited = court_of_citations(law, citations)
    if cited and cited[0] == jurisdiction:
        return Standing(jurisdiction, cited[1].region, cited[1].level)
    return _standing_by_name(law, jurisdiction, court)


@lru_cache(1 << 10)
def _standing_by_name(law: Law, jurisdiction: str, court: str) -> Standing:
    words = _words(court)
    own = law.scope(jurisdiction).own.courts if jurisdiction else []
    place = _place_in(law, words)
    standing = Standing(jurisdiction, place[1] if place else "")
    for entries in (own, law.jurisdictions[""].courts):
        if entries is not own and jurisdiction == UNITED_STATES:
            return _american(law, court, standing)
        # "Court of Appeal" says more than the "Supreme Court" of which it may be a division.
        if entry := max(
            (each for each in entries if _fit(each, words)), key=lambda each: _fit(each, words), default=None
        ):
            region = "" if entry.level == 1 and entries is own else standing.region or entry.region
            return replace(standing, region=region, level=entry.level)
    return standing


def _american(law: Law, court: str, standing: Standing) -> Standing:
    """Each state's courts are a system, and so are those of each federal circuit. Only the Supreme Court is level 1."""
    words, entry = _words(court), united_states.court_named(court) or {}
    is_appellate = entry.get("type") == "appellate" or bool(re.search(r"\bappe(?:als?|llate)\b", words))
    abbreviation = entry.get("citation_string", "")
    if entry.get("system") == "federal" or _FEDERAL.search(words):
        circuits = law.jurisdictions[UNITED_STATES].circuits
        named = (name for name, states in circuits.items() if name.lower() in words or standing.region in states)
        return Standing(UNITED_STATES, next(named, "federal"), 2 if is_appellate else 3, abbreviation)
    if entry.get("level") == "colr" or (
        re.search(r"\bsupreme\b", words) and not is_appellate and standing.region != "New York"
    ):
        return replace(standing, level=2 if standing.region else 0, abbreviation=abbreviation)
    return replace(standing, level=3 if is_appellate else 4 if words.strip() else 0, abbreviation=abbreviation)


def _words(name: str) -> str:
    return f" {' '.join(re.findall('[a-z]+', name.lower()))} "


def _fit(entry: CourtEntry, words: str) -> int:
    """The length of the longest of its names that a court's name holds; its own name may be in any order."""
    held = [len(name) for name in map(_words, entry.written) if name in words]
    telling = set(_words(entry.name).split()) - {"of", "the", "for", "in"}
    return max([*held, len(entry.name) if telling <= set(words.split()) else 0])


@lru_cache(1 << 10)
def _place_in(law: Law, words: str) -> tuple[str, str] | None:
    """A region says more than its country, and "West Virginia" more than "Virginia"."""
    named = [name for name in law.places if f" {name} " in words]
    return law.places[max(named, key=lambda name: (bool(law.places[name][1]), len(name)))] if named else None
