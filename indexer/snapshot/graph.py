"""Who cites whom in a snapshot, resolved from the keys that its segments store."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.pairs import pack, unpack
from noteup.analyzers.arrays.ranges import Ints, distinct, locate, spread
from noteup.analyzers.cases.citations import BLANK
from noteup.analyzers.cases.cited import NAME
from noteup.analyzers.cases.names import names_agree
from noteup.analyzers.cases.pinpoints import Reference
from noteup.analyzers.jurisdictions.series import year_of
from noteup.analyzers.text.hashing import hash_words
from noteup.indexer.case import Caption
from noteup.indexer.segment.store import UNDATED

from .parallels import alias_table
from .snapshot import Snapshot


@dataclass(frozen=True)
class Graph:
    """One entry for each mention of a live case in another, in order. `rows` are positions in `cites`."""

    snapshot: Snapshot
    citing: Ints
    cited: Ints
    rows: Ints

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Graph":
        keys, cases = _aliases(snapshot)
        columns, first_row = [(np.empty(0, np.int64),) * 3], 0
        for leaf in snapshot.leaves:
            cites = leaf.fields["cites"]
            low, high = keys.searchsorted(cites.keys[0]), keys.searchsorted(cites.keys[0], "right")
            terms, meant = np.arange(len(low)).repeat(high - low), cases[spread(low, high - low)]
            sizes = cites.positions.sizes[terms]
            rows = cites.positions.values[spread(cites.positions.bounds[terms], sizes)].astype(np.int64)
            columns.append((locate(cites.case_bounds, rows) + leaf.first, meant.repeat(sizes), rows + first_row))
            first_row += int(cites.case_bounds[-1])
        citing, cited, rows = map(np.concatenate, zip(*columns, strict=True))
        dates = snapshot.dates
        is_own = np.isin(rows, rows[citing == cited])  # as in a running head, even if other cases share that page
        is_later = (dates[citing] >= dates[cited]) | (dates[citing] == UNDATED)
        is_possible = ~is_own & is_later & snapshot.live[citing]
        order = np.flatnonzero(is_possible)[np.argsort(pack(citing, cited)[is_possible])]
        return cls(snapshot, citing[order], cited[order], rows[order])

    @cached_property
    def links(self) -> tuple[Ints, Ints]:
        """Each citing and cited pair once."""
        return unpack(distinct(pack(self.citing, self.cited)))

    @cached_property
    def times_cited(self) -> Ints:
        return np.bincount(self.links[1], minlength=self.snapshot.size)

    @cached_property
    def contexts(self) -> tuple[Ints, Ints]:
        """The stems around each citation, a row each; and the row of each mention, since one may mean several cases."""
        rows, which = np.unique(self.rows, return_inverse=True)
        return np.concatenate([leaf.columns["contexts"].values for leaf in self.snapshot.leaves])[rows], which


def _aliases(snapshot: Snapshot) -> tuple[Ints, Ints]:
    """The sorted key and the case of each alias. A citation may name several cases; a name must name one."""
    keys, cases, is_name = alias_table(snapshot.leaves)
    kept = ~is_name | (keys.searchsorted(keys, "right") - keys.searchsorted(keys) == 1)
    keys = np.append(keys[kept], hash_words(snapshot.parallels.keys.tolist()))
    order = np.argsort(keys, kind="stable")
    return keys[order], np.append(cases[kept], snapshot.parallels.cases)[order]


def resolve(snapshot: Snapshot, reference: Reference, citing: int | None = None) -> list[int]:
    """The indexed cases that a reference in a draft, or in the `citing` case, could mean.

    Where a page holds several cases, the name chooses among them.
    """
    by_citation = sorted({number for key in reference.keys for number in snapshot.cases_cited_as(key)})
    if len(by_citation) > 1:
        agreeing = [number for number in by_citation if names_agree(reference.name, snapshot.caption(number).title)]
        return agreeing or by_citation
    if by_citation or not reference.name_key:
        return by_citation
    by_name = sorted(set(snapshot.cases_with("alias", NAME + reference.name_key)))
    if len(by_name) != 1 or (citing is not None and UNDATED < snapshot.dates[citing] < snapshot.dates[by_name[0]]):
        return []
    return [] if _says_otherwise(reference, snapshot.caption(by_name[0])) else by_name


def _says_otherwise(reference: Reference, case: Caption) -> bool:
    """Whether what is written with a name shows that it is not this namesake's."""
    year = case.date.year if case.date else next(filter(None, map(year_of, case.citations)), None)
    if reference.year and year and abs(reference.year - year) > 1:
        return True
    volumes = {key.rpartition(" ")[0] for key in case.citations}
    unmatched = [key for key in reference.keys if not (BLANK in key and key.rpartition(" ")[0] in volumes)]
    return bool(unmatched and case.citations) or not names_agree(reference.name, case.title)
