"""Parallel citations, learned from the collection.

A judgment carries its neutral citation, but later courts cite its law report. The two are joined where a court writes
them side by side, or gives the report with the case's name and a year that fits. A wrong join is worse than none.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.arrays.ranges import Ints, Keys, contains, owners
from noteup.analyzers.cases.names import are_same_name, names_agree
from noteup.analyzers.jurisdictions.courts import court_of_citations
from noteup.analyzers.jurisdictions.law import Law
from noteup.analyzers.jurisdictions.series import series_of, squash, year_of
from noteup.indexer.case import Caption
from noteup.indexer.segment.written import Written, lines_of, read_line

from .leaf import Leaf

_LATEST_REPORT = 2  # years after the decision; but a case from the last of them yields to a nearer one
_LATEST_VOLUME = 10  # months after the decision
_CLEAR_LEAD = 2  # times the votes of a rival


@dataclass(frozen=True)
class Parallels:
    """Sorted keys, and the number of the case that each means."""

    keys: Strings
    cases: Ints

    def case_for(self, key: str) -> list[int]:
        place = self.keys.find(key)
        return [] if place is None else [int(self.cases[place])]

    def of_case(self, number: int) -> list[str]:
        return [self.keys[place] for place in np.flatnonzero(self.cases == number).tolist()]


class _Use(NamedTuple):
    """One case's way of citing another, with the cases that have its name and those that have one of its citations."""

    citing: int
    written: Written
    named: tuple[int, ...]
    cited: tuple[int, ...]
    unknown: tuple[str, ...]  # the keys that no case has as its own


def learn_parallels(leaves: Sequence[Leaf], law: Law) -> Parallels:
    learner, by_key = _Learner(leaves, law), defaultdict(list)
    for use in _uses(leaves):
        for key in use.unknown:
            by_key[key].append(use)
    votes = {key: chosen for key, uses in by_key.items() if (chosen := learner.case_for(key, uses))}

    # A case has one place in a series. Two mean a misprint, or another decision between the same parties.
    rivals = defaultdict(list)
    for key, (case, count) in votes.items():
        rivals[case, series_of(key)].append((count, key))
    learned = {}
    for (case, _), keys in rivals.items():
        (count, key), *others = sorted(keys, reverse=True)
        if not others or count >= _CLEAR_LEAD * others[0][0]:
            learned[key] = case
    return Parallels(Strings.of(sorted(learned)), np.array([learned[key] for key in sorted(learned)], np.int64))


def alias_table(leaves: Sequence[Leaf]) -> tuple[Keys, Ints, Ints]:
    """The sorted hash of each live case's citations and names, its case, and whether it is a name."""
    columns = [(np.empty(0, np.uint64), np.empty(0, np.int64), np.empty(0, bool))]
    for leaf in leaves:
        aliases = leaf.fields["alias"]
        terms, cases = aliases.stream(), owners(aliases.case_bounds)
        is_name = terms >= aliases.terms.first_from("a")  # citations begin with a digit, a bracket or a capital
        live = leaf.live[cases]
        columns.append((aliases.keys[0][terms[live]], cases[live] + leaf.first, is_name[live]))
    keys, cases, is_name = map(np.concatenate, zip(*columns, strict=True))
    order = np.argsort(keys, kind="stable")
    return keys[order], cases[order], is_name[order]


def _uses(leaves: Sequence[Leaf]) -> Iterator[_Use]:
    """Those that give an unknown citation together with an indexed case's name or citation."""
    keys, cases, _ = alias_table(leaves)
    owners_of: dict[int, tuple[int, ...]] = {}

    def cases_with(alias: int) -> tuple[int, ...]:
        if alias not in owners_of:
            wanted = np.uint64(alias)
            owners_of[alias] = tuple(cases[keys.searchsorted(wanted) : keys.searchsorted(wanted, "right")].tolist())
        return owners_of[alias]

    for leaf in leaves:
        column = leaf.columns["written_hashes"]
        hashes, citers = column.values, owners(column.bounds)
        is_known = contains(keys, hashes.ravel()).reshape(hashes.shape)
        rows = np.flatnonzero(is_known.any(axis=1) & ~is_known[:, 1:].all(axis=1) & leaf.live[citers])
        lines, last = [""], -1
        for row, citer, own, known in zip(
            rows.tolist(), citers[rows].tolist(), hashes[rows].tolist(), is_known[rows].tolist(), strict=True
        ):
            if citer != last:
                lines, last = lines_of(leaf.columns["written"].row(citer)), citer
            written = read_line(lines[row - int(column.bounds[citer])])
            cited = {case for alias, has in zip(own[1:], known[1:], strict=True) if has for case in cases_with(alias)}
            unknown = tuple(key for key, has in zip(written.keys, known[1:], strict=False) if not has)
            yield _Use(citer + leaf.first, written, cases_with(own[0]) if known[0] else (), tuple(cited), unknown)


class _Learner:
    def __init__(self, leaves: Sequence[Leaf], law: Law) -> None:
        self._leaves, self._law = leaves, law
        self._caption, self._fits = cache(self._read_caption), cache(self._could_be_reported_at)
        self._dates = np.concatenate([np.empty(0, np.int32), *(leaf.segment.store.dates for leaf in leaves)]).tolist()

    def _read_caption(self, number: int) -> Caption:
        leaf = next(leaf for leaf in reversed(self._leaves) if leaf.first <= number)
        return leaf.segment.store.caption(number - leaf.first)

    def case_for(self, key: str, uses: list[_Use]) -> tuple[int, int] | None:
        """The one case that a key means, and how many uses say so."""
        votes = Counter(case for use in uses if (case := self._beside(key, use)) is not None)
        if not votes:
            votes = self._by_name(key, uses)
        (case, count), *others = votes.most_common(2) or [(-1, 0)]
        return (case, count) if count and (not others or count >= _CLEAR_LEAD * others[0][1]) else None

    def _beside(self, key: str, use: _Use) -> int | None:
        agreeing = [
            case for case in use.cited if names_agree(use.written.name, self._caption(case).title or use.written.name)
        ]
        return agreeing[0] if len(agreeing) == 1 and self._fits(agreeing[0], key, 0) else None

    def _by_name(self, key: str, uses: list[_Use]) -> Counter[int]:
        """A use that also gives another case's citation says nothing. No case is cited before it is decided."""
        uses = [use for use in uses if not use.cited]
        citers = {use.citing for use in uses}
        first_cited = min(filter(None, (self._dates[citer] for citer in citers)), default=datetime.date.max.toordinal())
        votes = Counter[int]()
        for (name, year, _), named in ((use.written, use.named) for use in uses):
            year = year_of(key) or year
            cases = [
                case
                for case in named
                if self._dates[case] <= first_cited
                and self._fits(case, key, year)
                and self._needs_no_more(case, key, year)
                and are_same_name(name, self._caption(case).title)
                and not (case in citers and self._caption(case).citations)
            ]
            near = [case for case in cases if (date := self._caption(case).date) and year - date.year < _LATEST_REPORT]
            if len(cases := self._with_fullest_title(name, near or cases)) == 1:
                votes[cases[0]] += 1
        return votes

    def _with_fullest_title(self, name: str, cases: list[int]) -> list[int]:
        """A name is often cut short, but never added to: "… and another appeal" is not the trial."""
        titles = {case: squash(self._caption(case).title) for case in cases}
        whole = [case for case, title in titles.items() if len(title) >= len(squash(name))]
        return whole if [titles[case] for case in whole] == [squash(name)] else cases

    def _needs_no_more(self, number: int, key: str, year: int) -> bool:
        """Whether a name is enough. Without a year it is so only for a case that has no citation to compare."""
        case = self._caption(number)
        if not case.citations:
            return True
        series, cited = self._law.series_in_key(key), court_of_citations(self._law, case.citations)
        is_its_courts = bool(cited and series_of(key) in cited[1].reports)
        has_only_neutral = all(not (own := self._law.series_in_key(each)) or own.is_neutral for each in case.citations)
        is_report = not (series and series.is_neutral)
        return (
            bool(year and case.date)
            and is_report
            and (is_its_courts or (has_only_neutral and not (cited and len(cited[1].reports) > 2)))
        )

    def _could_be_reported_at(self, number: int, key: str, year: int) -> bool:
        case, series, year = self._caption(number), self._law.series_in_key(key), year_of(key) or year
        if key in case.not_its_own or series_of(key) in map(series_of, case.citations):
            return False
        if (
            series
            and case.jurisdiction
            and series.jurisdiction != case.jurisdiction
            and case.jurisdiction in self._law.jurisdictions
        ):
            return False
        court, own = (court_of_citations(self._law, each) for each in ([key], case.citations))
        if court and ((own and own[1] != court[1]) or (case.level and case.level != court[1].level)):
            return False
        if own and len(own[1].reports) > 2 and not court:  # its court's series are listed, and this is not one
            return False
        if not (year and case.date):
            return True
        return 0 <= year - case.date.year <= _LATEST_REPORT and self._fits_volume(
            case.date, key, year, case.jurisdiction
        )

    def _fits_volume(self, date: datetime.date, key: str, year: int, jurisdiction: str) -> bool:
        """Where volumes come out through the year, a case is in one that closes some months after it."""
        volumes, volume = self._law.scope(jurisdiction).own.volumes_a_year, key.split()[1]
        if not (volumes and volume.isdigit()):
            return True
        months_later = 12 * (year - date.year + int(volume) / volumes) - date.month
        return -1 <= months_later <= _LATEST_VOLUME
