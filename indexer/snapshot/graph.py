"""Who cites whom in a snapshot, resolved from the keys that its segments store."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.pairs import pack, unpack
from noteup.analyzers.arrays.ranges import Ints, distinct, locate, owners, spread
from noteup.analyzers.cases.cited import aliases_of
from noteup.analyzers.cases.names import names_agree
from noteup.analyzers.cases.references import Reference
from noteup.indexer.segment.store import UNDATED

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
    columns = [(np.empty(0, np.uint64), np.empty(0, np.int64), np.empty(0, bool))]
    for leaf in snapshot.leaves:
        aliases = leaf.fields["alias"]
        terms, cases = aliases.stream(), owners(aliases.case_bounds)
        is_name = terms >= aliases.terms.first_from("a")  # citations begin with a digit, a bracket or a capital
        live = leaf.live[cases]
        columns.append((aliases.keys[0][terms[live]], cases[live] + leaf.first, is_name[live]))
    keys, cases, is_name = map(np.concatenate, zip(*columns, strict=True))
    order = np.argsort(keys, kind="stable")
    keys, cases, is_name = keys[order], cases[order], is_name[order]
    kept = ~is_name | (keys.searchsorted(keys, "right") - keys.searchsorted(keys) == 1)
    return keys[kept], cases[kept]


def resolve(snapshot: Snapshot, reference: Reference) -> list[int]:
    """The indexed cases that a reference could mean. Where a page holds several, its name chooses among them."""
    by_citation = sorted({number for key in reference.keys for number in snapshot.cases_with("citation", key)})
    if len(by_citation) > 1:
        return [
            number for number in by_citation if names_agree(reference.name, snapshot.caption(number).title)
        ] or by_citation
    by_name = snapshot.cases_with("alias", aliases_of(reference)[-1]) if reference.name_key and not by_citation else []
    return by_citation or (sorted(set(by_name)) if len(set(by_name)) == 1 else [])
