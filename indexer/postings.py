"""How often each hashed key occurs in each case: the postings that ranking reads.

A posting is one 64-bit number: 40 bits of key, 16 of case and 8 of count. So building, merging and looking
up are a sort, a sort and a binary search.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..analyzers.arrays import Flags, Ints, Keys, run_bounds

MAX_CASES = 1 << 16
MAX_COUNT = 255
_CASE_SHIFT = np.uint64(8)
_LOW_BITS = np.uint64((1 << 24) - 1)


@dataclass(frozen=True)
class Matches:
    """The postings of some keys, key after key: `sizes` has one entry a key, the others one a posting."""

    sizes: Ints
    cases: Ints
    counts: Ints


@dataclass(frozen=True)
class Postings:
    entries: Keys

    @classmethod
    def count(cls, keys: Keys, cases: Ints) -> "Postings":
        """From the key and the case of every occurrence."""
        entries = keys & ~_LOW_BITS
        entries |= cases.astype(np.uint32) << np.uint32(8)
        entries.sort()
        runs = run_bounds(entries)
        entries = entries.take(runs[:-1])
        entries |= np.minimum(np.diff(runs), MAX_COUNT).view(np.uint64)
        return cls(entries)

    @property
    def cases(self) -> Ints:
        return (self.entries >> _CASE_SHIFT).astype(np.uint16)

    @property
    def counts(self) -> Ints:
        return self.entries.astype(np.uint8)

    def find(self, keys: Keys) -> Matches:
        starts = self.entries.searchsorted(keys & ~_LOW_BITS)
        ends = self.entries.searchsorted(keys | _LOW_BITS, "right")
        runs = [
            self.entries[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True) if end > start
        ]
        found = Postings(np.concatenate(runs) if runs else self.entries[:0])
        return Matches(ends - starts, found.cases, found.counts)

    def select(self, live: Flags) -> "Postings":
        cases = self.cases
        kept = live[cases]
        dead_before = np.cumsum(~live).astype(np.uint64) << _CASE_SHIFT
        return Postings(self.entries[kept] - dead_before[cases[kept]])

    @classmethod
    def concat(cls, parts: Sequence["Postings"], first_cases: Ints) -> "Postings":
        entries = np.empty(sum(len(part.entries) for part in parts), np.uint64)
        done = 0
        for part, first_case in zip(parts, first_cases.astype(np.uint64), strict=True):
            np.add(part.entries, first_case << _CASE_SHIFT, out=entries[done : done + len(part.entries)])
            done += len(part.entries)
        entries.sort()
        return cls(entries)
