"""How often each hashed key occurs in each case, in the form in which that is counted and merged.

An entry is one 64-bit number: 40 bits of key, 16 of case and 8 of count. So counting and merging are each a sort.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, Keys, run_bounds

MAX_CASES = 1 << 16
MAX_COUNT = 255
KEY_SHIFT = 24
_CASE_SHIFT = 8


@dataclass(frozen=True)
class Tally:
    entries: Keys  # sorted

    @classmethod
    def count(cls, keys: Keys, cases: Ints) -> "Tally":
        """From the key and the case of every occurrence."""
        entries = keys & ~np.uint64((1 << KEY_SHIFT) - 1)
        entries |= cases.astype(np.uint32) << _CASE_SHIFT
        entries.sort()
        runs = run_bounds(entries)
        entries = entries.take(runs[:-1])
        entries |= np.minimum(np.diff(runs), MAX_COUNT).view(np.uint64)
        return cls(entries)

    @classmethod
    def of_columns(cls, keys: Keys, cases: Ints, counts: Ints) -> "Tally":
        """`keys` have zeros in their low bits, and become the entries."""
        keys |= np.left_shift(cases, _CASE_SHIFT, dtype=np.uint32) | counts
        return cls(keys)

    def bits(self, shift: int, dtype: type) -> Ints:
        """As many bits of each entry as the type holds, from `shift` up."""
        column: Ints = np.right_shift(self.entries, shift, out=np.empty(len(self.entries), dtype), casting="unsafe")
        return column

    @property
    def cases(self) -> Ints:
        return self.bits(_CASE_SHIFT, np.uint16)

    @property
    def counts(self) -> Ints:
        return self.entries.astype(np.uint8)

    def select(self, live: Flags) -> "Tally":
        cases = self.cases
        kept = live[cases]
        dead_before = np.cumsum(~live).astype(np.uint64) << _CASE_SHIFT
        return Tally(self.entries[kept] - dead_before[cases[kept]])

    @classmethod
    def concat(cls, parts: Iterable["Tally"], first_cases: Ints, size: int) -> "Tally":
        """Given their total `size`, only one part at a time need be in memory."""
        entries, done = np.empty(size, np.uint64), 0
        for part, first_case in zip(parts, first_cases.tolist(), strict=True):
            np.add(part.entries, first_case << _CASE_SHIFT, out=entries[done : done + len(part.entries)])
            done += len(part.entries)
        entries.sort()
        return cls(entries)
