"""Counting a set of cases by court, concept or statute."""

from dataclasses import dataclass

import numpy as np

from noteup.analyzers.arrays.pairs import pack, unpack
from noteup.analyzers.arrays.ranges import Flags, Ints, distinct, owners
from noteup.analyzers.statutes.resolve import UNIT_ON, section_of
from noteup.analyzers.text.folding import merge_vocabularies
from noteup.indexer.snapshot.leaf import Leaf
from noteup.indexer.snapshot.snapshot import Snapshot


@dataclass(frozen=True)
class FacetValues:
    """The sorted `names`, and each distinct pair of a name and a case that has it."""

    names: list[str]
    values: Ints
    cases: Ints

    @classmethod
    def of(cls, snapshot: Snapshot, facet: str) -> "FacetValues":
        leaves = [leaf for leaf in snapshot.leaves if facet in leaf.fields]
        found = [_uses(leaf, facet) for leaf in leaves]
        names, renumbered = merge_vocabularies([own for own, _, _ in found])
        packed = [
            pack(numbers[values], cases + leaf.first)
            for leaf, numbers, (_, values, cases) in zip(leaves, renumbered, found, strict=True)
        ]
        values, cases = unpack(distinct(np.sort(np.concatenate([np.empty(0, np.int64), *packed]))))
        is_named = np.array([bool(name) and not (facet == "statute" and UNIT_ON.match(name)) for name in names], bool)
        return cls(names, values[is_named[values]], cases[is_named[values]])

    def commonest(self, chosen: Flags, most: int | None) -> list[tuple[str, int]]:
        totals = np.bincount(self.values[chosen[self.cases]])
        present = np.flatnonzero(totals)
        top = present[np.argsort(-totals[present], kind="stable")[:most]]
        return [(self.names[value], int(totals[value])) for value in top.tolist()]


def _uses(leaf: Leaf, facet: str) -> tuple[list[str], Ints, Ints]:
    """A segment's names, and the name and the case of each use. A provision counts as its section."""
    if facet == "court":
        cases = np.arange(len(leaf.live))
        return leaf.segment.store.courts.tolist(), cases, cases
    inverted = leaf.fields[facet]
    names = [section_of(term) if facet == "statute" else term for term in inverted.terms.tolist()]
    return names, inverted.stream(), owners(inverted.case_bounds)
