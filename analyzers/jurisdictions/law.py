"""All the jurisdictions together, and how they look from within one. A judgment cites foreign cases too, so every
series is read everywhere, and a judgment's own jurisdiction settles only what could be meant in two ways."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

from . import united_states
from .jurisdiction import Jurisdiction, Pattern, read_jurisdiction
from .series import Series, series_of, squash
from .united_states import UNITED_STATES

USER_FILE = "jurisdiction.toml"
_FIRST = ("India", "United Kingdom")  # where nothing tells whose a series is, these have the most cases


class Law:
    def __init__(self, files: list[Jurisdiction], home: str = "") -> None:
        """`home` is the jurisdiction of the user's own file, if there is one."""
        self.jurisdictions: dict[str, Jurisdiction] = {}
        for each in files:
            earlier = self.jurisdictions.get(each.name)
            self.jurisdictions[each.name] = earlier.extended_by(each) if earlier else each
        self.home, self._scopes = home, dict[str, Scope]()

    def scope(self, name: str = "") -> "Scope":
        """From within any jurisdiction, with a file or not; or from nowhere, if its name is not known."""
        if name not in self._scopes:
            self._scopes[name] = Scope(self, name)
        return self._scopes[name]

    def proper_name(self, typed: str) -> str:
        """A jurisdiction's own name, however the user spells it. One with no file keeps what was typed."""
        for each in self.jurisdictions.values():
            if squash(typed) in map(squash, [each.name, *each.other_names]):
                return each.name
        return typed

    def everywhere(self, key: str) -> list[str]:
        """One list of every file, joined."""
        return [entry for each in self.jurisdictions.values() for entry in getattr(each, key)]

    @cached_property
    def series(self) -> dict[str, list[Series]]:
        """By squashed spelling."""
        table = defaultdict(list)
        for each in sorted(
            self.jurisdictions.values(), key=lambda each: (each.name != self.home, each.name not in _FIRST)
        ):
            for spelling, series in _series_in(each):
                table[squash(spelling)].append(series)
        return dict(table)

    def series_in_key(self, key: str) -> Series | None:
        name = series_of(key)
        listed = [each for each in self.series.get(squash(name), []) if each.name == name]
        by_form = [each for each in listed if each.form[0] == key[0] or (each.form[0] == "{" and key[0].isdigit())]
        if listed:
            return (by_form or listed)[0]
        for each in self.jurisdictions.values():
            if name.partition(" ")[0] in each.reports_by_court:
                return Series(name, jurisdiction=each.name)
        american = united_states.editions().get(squash(name))
        return american if american and american.name == name else None

    @cached_property
    def not_cases(self) -> frozenset[str]:
        return frozenset(map(squash, self.everywhere("not_cases")))

    @cached_property
    def other_citations(self) -> list[Pattern]:
        return [pattern for each in self.jurisdictions.values() for pattern in each.other_citations]

    @cached_property
    def places(self) -> dict[str, tuple[str, str]]:
        """By its name in lower case, the jurisdiction and the region that a place is."""
        places: dict[str, tuple[str, str]] = {}
        for name, each in self.jurisdictions.items():
            places |= {region.lower(): (name, region) for region in each.regions}
            places |= {name.lower(): (name, "")} if name else {}
        return places


def _series_in(jurisdiction: Jurisdiction) -> Iterator[tuple[str, Series]]:
    """Each spelling, and the series that it stands for."""
    owner = jurisdiction.name
    for court in jurisdiction.courts:
        yield from ((name, Series(name, jurisdiction.neutral_form, owner, is_neutral=True)) for name in court.neutral)
    for form, entries in jurisdiction.reports.items():
        for spellings in (entry.split("/") for entry in entries):
            yield from ((spelling, Series(spellings[0], form, owner)) for spelling in spellings)
    for name, earlier in jurisdiction.continued_as.items():
        yield from ((old, Series(name, jurisdiction=owner, volumes_before=count)) for old, count in earlier.items())


class Scope:
    """The law as a text of one jurisdiction means it."""

    def __init__(self, law: Law, name: str) -> None:
        self.law, self.name = law, name
        self.own = law.jurisdictions.get(name) or Jurisdiction(name)
        self.series, self.listed = lru_cache(1 << 14)(self._series), cache(self._listed)

    def _series(self, written: str) -> list[Series]:
        """What an abbreviation could stand for, the likeliest first."""
        name = squash(written)
        if name in self.law.not_cases and not self._own(name):
            return []
        listed = sorted(self.law.series.get(name, []), key=lambda each: each.jurisdiction != self.name)
        if listed and self.name not in ("", UNITED_STATES):
            return listed
        edition = united_states.editions().get(name)
        if not (american := edition or united_states.variants().get(name)):
            return listed
        candidates = [each for each in self.law.series.get(squash(american.name), []) if each.volumes_before] or [
            american
        ]
        is_first = edition and (self.name == UNITED_STATES or written == edition.name)
        ours = [each for each in listed if each.jurisdiction == UNITED_STATES]
        return ours + (candidates + listed if is_first else listed + candidates)

    def _own(self, name: str) -> bool:
        return any(each.jurisdiction == self.name for each in self.law.series.get(name, []))

    @cached_property
    def enactments(self) -> dict[str, str]:
        """By `enactment_spelling`, the name in keys. Where the jurisdiction is not known, another's short names count
        only if no other uses them, and they are not plain words that any country might."""
        meanings = defaultdict(set)
        for each in [self.own] if self.name else self.law.jurisdictions.values():
            for name, others in each.enactments.items():
                for spelling in [name, *others]:
                    if self.name or spelling == name or not _PLAIN_WORDS.fullmatch(spelling):
                        meanings[enactment_spelling(spelling)].add(name)
        known = {spelling: names.pop() for spelling, names in meanings.items() if len(names) == 1}
        for each in self.law.jurisdictions.values():  # "Indian Penal Code" is India's wherever it is said
            telling = (name for name in each.enactments if each.adjective and name.startswith(each.adjective))
            known |= {enactment_spelling(name): name for name in telling}
        return known

    @cached_property
    def enactments_with_orders(self) -> dict[str, str]:
        """A short name with two meanings, such as CPC, has one where its provision is an Order."""
        files = [self.own] if self.name else self.law.jurisdictions.values()
        return {
            spelling: each.orders_belong_to
            for each in files
            for spelling in each.enactments.get(each.orders_belong_to, [])
        }

    def _listed(self, key: str) -> frozenset[str]:
        """One of its own lists, with the entries that hold everywhere."""
        if not self.name:
            return frozenset(self.law.everywhere(key))
        return frozenset([*getattr(self.own, key), *getattr(self.law.jurisdictions[""], key)])

    @cached_property
    def codes(self) -> list[Pattern]:
        return (
            self.own.codes if self.name else [code for each in self.law.jurisdictions.values() for code in each.codes]
        )


_PLAIN_WORDS = re.compile(r"(?:(?:Penal|Criminal|Civil|Procedure|Code|Charter|Bill|of|Rights|Act|PC|WC)\b ?)+")


def enactment_spelling(name: str) -> str:
    return re.sub("[^a-z]+", "", name.lower()).removeprefix("the")


@cache
def _shipped() -> list[Jurisdiction]:
    return [read_jurisdiction(path.read_text("utf-8"), path) for path in sorted(Path(__file__).parent.glob("*.toml"))]


@lru_cache(8)
def law_with(users_file: str = "") -> Law:
    """The shipped files, and the text of the user's own."""
    if not users_file.strip():
        return Law(_shipped())
    own = read_jurisdiction(users_file, USER_FILE)
    own = replace(own, name=law_with().proper_name(own.name))
    return Law([*_shipped(), own], own.name)


def nowhere() -> Scope:
    return law_with().scope()
