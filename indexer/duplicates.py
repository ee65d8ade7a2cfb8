"""The same judgment twice, perhaps in two formats: long texts that share nearly all their trigrams."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..analyzers.arrays import Ints, contains, run_bounds
from .postings import Postings
from .store import UNDATED

_BINS, _BAND = 64, 4
_LEAST_TRIGRAMS, _LEAST_SHARED = 300, 0.78


def sketch(trigrams: Postings, case_count: int) -> Ints:
    """(cases, bins): one-permutation MinHash. Keys are sorted hashes, so a bin's least is its first."""
    bins = (trigrams.entries >> np.uint64(55)).astype(np.uint8) & (_BINS - 1)
    sketches = np.zeros((case_count, _BINS), np.uint16)
    for number, (start, end) in enumerate(pairwise(bins.searchsorted(np.arange(_BINS + 1, dtype=np.uint8)).tolist())):
        backwards = Postings(trigrams.entries[start:end][::-1])
        sketches[backwards.cases, number] = backwards.entries >> np.uint64(24)
    return sketches


@dataclass(frozen=True)
class Duplicates:
    """The sorted cases that have a duplicate, and a number that each shares with its duplicates."""

    members: Ints
    groups: Ints

    @classmethod
    def find(cls, sketches: Ints, trigram_counts: Ints, dates: Ints) -> "Duplicates":
        """Cases that agree on a whole band are compared. Two known dates that differ mean two cases."""
        long = np.flatnonzero(trigram_counts >= _LEAST_TRIGRAMS)
        bands = np.ascontiguousarray(sketches[long]).view(np.uint64).T.ravel()
        order = np.argsort(bands, kind="stable")
        runs = run_bounds(bands[order])
        cases = np.tile(long, _BINS // _BAND)[order]
        pairs = np.unique(cases[runs[:-1]].repeat(np.diff(runs)) << 32 | cases)
        pairs = pairs[pairs >> 32 != pairs & 0xFFFFFFFF]
        first, second = pairs >> 32, pairs & 0xFFFFFFFF
        same = (sketches[first] == sketches[second]).mean(axis=1) >= _LEAST_SHARED
        same &= (dates[first] == dates[second]) | (np.minimum(dates[first], dates[second]) == UNDATED)
        groups = np.arange(len(dates))
        for _ in range(3):
            np.minimum.at(groups, second[same], groups[first[same]])
            np.minimum.at(groups, first[same], groups[second[same]])
        members = np.unique(np.append(first[same], second[same]))
        return cls(members, groups[members])

    def of(self, number: int) -> Ints:
        """A case and its duplicates."""
        return np.append(self.members[np.isin(self.groups, self.groups[self.members == number])], number)

    def one_of_each(self, numbers: Ints, id_of: Callable[[int], str]) -> Ints:
        """Of the duplicates among some sorted cases, only the one with the shortest id stays."""
        present = contains(numbers, self.members)
        if np.count_nonzero(present) < 2:
            return numbers
        members, kept, dropped = self.members[present].tolist(), set(), []
        for _, _, group, number in sorted(
            (len(id_of(number)), id_of(number), group, number)
            for number, group in zip(members, self.groups[present].tolist(), strict=True)
        ):
            dropped += [number] * (group in kept)
            kept.add(group)
        return np.delete(numbers, numbers.searchsorted(dropped))
