"""What Free Law Project's reporters-db and courts-db know. Each takes longer to load than a search, so waits."""

import re
from functools import cache
from typing import Any

from .series import BY_VOLUME, Series, squash

UNITED_STATES = "United States"
_DISTRICTS = {word[0]: word for word in "Northern Southern Eastern Western Middle Central".split()}
_SAYS_NOTHING = frozenset("of the for in and state united states u s us".split())


@cache
def editions() -> dict[str, Series]:
    """By the squashed spelling of their own names."""
    from reporters_db import REPORTERS

    return {
        squash(edition): Series(edition, BY_VOLUME, UNITED_STATES, reporter["cite_type"] == "neutral")
        for reporters in REPORTERS.values()
        for reporter in reporters
        for edition in reporter["editions"]
    }


@cache
def variants() -> dict[str, Series]:
    """By their other spellings, and by their names written out."""
    from reporters_db import REPORTERS, VARIATIONS_ONLY

    written_out = {each["name"]: short for short, reporters in REPORTERS.items() for each in reporters}
    spellings = {name: short for name, short in written_out.items() if name.endswith(("Reporter", "Reports"))}
    spellings |= {variant: meant[0] for variant, meant in VARIATIONS_ONLY.items()}
    return {squash(name): editions()[squash(short)] for name, short in spellings.items() if squash(short) in editions()}


@cache
def journals_and_registers() -> frozenset[str]:
    from reporters_db import JOURNALS, LAWS

    others = (name for laws in LAWS.values() for law in laws for name in law["variations"])
    return frozenset(map(squash, [*JOURNALS, *LAWS, *others]))


@cache
def party_abbreviations() -> frozenset[str]:
    """Such as "atl" and "agric", whose dots end no sentence."""
    from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

    return frozenset(
        short.lower().rstrip(".") for short in [*CASE_NAME_ABBREVIATIONS, *STATE_ABBREVIATIONS] if short.endswith(".")
    )


def court_named(name: str) -> dict[str, Any] | None:
    """The entry with the same words, in any order: "Supreme Court of Ohio" is its "Ohio Supreme Court"."""
    return _courts().get(_words(name))


@cache
def _courts() -> dict[frozenset[str], dict[str, Any]]:
    from courts_db import courts

    return {_words(court["name"]): court for court in reversed(courts)}


def _words(name: str) -> frozenset[str]:
    name = re.sub(r"\b(?:([NSEWMC])\.)?D\. ", lambda short: f"{_DISTRICTS.get(short[1], '')} ", name)  # S.D. Ohio
    return frozenset(word.removesuffix("s") for word in re.findall(r"\w+", name.lower()) if word not in _SAYS_NOTHING)
