"""The same judgment twice, perhaps in two formats: long texts that share nearly all their trigrams."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from noteup.analyzers.arrays.pairs import distinct_pairs
from noteup.analyzers.arrays.ranges import Flags, Ints
from noteup.analyzers.text.hashing import extend

from .store import UNDATED
from .tally import KEY_SHIFT, Tally

_BINS = 64  # four to a band, which is so one 64-bit number
_LEAST_TRIGRAMS, _LEAST_SHARED = 300, 0.78


def sketch(trigrams: Tally, case_count: int) -> Ints:
    """(cases, bins): one-permutation MinHash. Keys are sorted hashes, so a bin's least is its first."""
    bins = trigrams.bits(55, np.uint8) & (_BINS - 1)
    sketches = np.zeros((case_count, _BINS), np.uint16)
    for number, (start, end) in enumerate(pairwise(bins.searchsorted(np.arange(_BINS + 1, dtype=np.uint8)).tolist())):
        backwards = Tally(trigrams.entries[start:end][::-1])
        sketches[backwards.cases, number] = backwards.bits(KEY_SHIFT, np.uint16)
    return sketches


@dataclass(frozen=True)
class Duplicates:
    """The cases that have a duplicate, group after group and the preferred first; and each one's group."""

    members: Ints
    groups: Ints

    @classmethod
    def find(cls, sketches: Ints, trigram_counts: Ints, dates: Ints, preference: Callable[[int], Any]) -> "Duplicates":
        """Two known dates that differ mean two cases."""
        first, second = _sharing_a_band(sketches, np.flatnonzero(trigram_counts >= _LEAST_TRIGRAMS))
        same = np.count_nonzero(sketches[first] == sketches[second], axis=1) >= _LEAST_SHARED * _BINS
        same &= (dates[first] == dates[second]) | (np.minimum(dates[first], dates[second]) == UNDATED)
        first, second, groups = first[same], second[same], np.arange(len(dates))
        for _ in range(3):
            np.minimum.at(groups, second, groups[first])
            np.minimum.at(groups, first, groups[second])
        paired = {*first.tolist(), *second.tolist()}
        members = np.array(sorted(paired, key=lambda number: (groups[number], preference(number))), np.int64)
        return cls(members, groups[members])

    def of(self, number: int) -> Ints:
        """A case and its duplicates."""
        return np.append(self.members[np.isin(self.groups, self.groups[self.members == number])], number)

    def repeats(self, chosen: Flags) -> Ints:
        """The chosen cases that have a chosen duplicate that is preferred."""
        present = chosen[self.members]
        groups = self.groups[present]
        repeats: Ints = self.members[present][1:][groups[1:] == groups[:-1]]
        return repeats


def _sharing_a_band(sketches: Ints, cases: Ints) -> tuple[Ints, Ints]:
    """Each of these cases, paired with the first that agrees with it on all the bins of some band."""
    bits = max(len(sketches).bit_length(), 1)
    packed = extend(sketches.view(np.uint64)[cases], np.uint64(0)) >> bits << bits | cases.view(np.uint64)[:, None]
    packed = np.sort(packed, axis=None)
    later = np.flatnonzero((packed[1:] ^ packed[:-1]) >> bits == 0) + 1
    firsts = packed[packed.searchsorted(packed[later] >> bits << bits)]
    first, second = ((each & (1 << bits) - 1).view(np.int64) for each in (firsts, packed[later]))
    return distinct_pairs(first[first != second], second[first != second])
