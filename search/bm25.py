"""BM25 (Robertson and Zaragoza, with Lucene's idf) straight from the postings.

Deleted cases count for nothing, so scores depend on the cases in an index and not on its history.
"""

from dataclasses import dataclass

import numpy as np

from ..analyzers.arrays import Floats, Ints, Keys, bounds_of
from ..indexer.postings import Matches
from ..indexer.snapshot import Snapshot


@dataclass(frozen=True)
class Found:
    """The postings of some keys in each segment, and each key's number of cases over all of them."""

    by_leaf: list[Matches]
    frequencies: Ints

    @classmethod
    def of(cls, snapshot: Snapshot, keys: Keys, side: str | None = None) -> "Found":
        return cls.gather([leaf.find(keys, side) for leaf in snapshot.leaves], len(keys))

    @classmethod
    def gather(cls, by_leaf: list[Matches], key_count: int) -> "Found":
        return cls(by_leaf, sum((matches.sizes for matches in by_leaf), np.zeros(key_count, np.int64)))

    def burstiness(self) -> Floats:
        """Each key's mean count in the cases that hold it. A word that names a topic recurs; "general" does not."""
        totals = sum(np.diff(bounds_of(matches.counts)[bounds_of(matches.sizes)]) for matches in self.by_leaf)
        means: Floats = totals / np.maximum(self.frequencies, 1)
        return means

    def held(self, snapshot: Snapshot, key_count: int) -> Ints:
        """For each case, how many of the first `key_count` keys it holds."""
        counts = [
            np.bincount(matches.cases[: matches.sizes[:key_count].sum()], minlength=len(leaf.live))
            for leaf, matches in zip(snapshot.leaves, self.by_leaf, strict=True)
        ]
        return np.concatenate([np.empty(0, np.int64), *counts])


class BM25:
    def __init__(self, snapshot: Snapshot, k1: float, b: float) -> None:
        self.snapshot = snapshot
        total = snapshot.measure("length")[snapshot.live].sum(dtype=np.float64)
        mean_length = max(float(total), 1) / max(snapshot.case_count, 1)
        self._norms = [k1 * (1 - b + b / mean_length * leaf.segment.measures["length"]) for leaf in snapshot.leaves]
        self._all_norms = np.concatenate([np.empty(0), *self._norms])

    def idf(self, frequencies: Ints) -> Floats:
        idf: Floats = np.log((self.snapshot.case_count + 1) / (frequencies + 0.5))
        return idf

    def saturate(self, leaf: int, matches: Matches) -> Floats:
        """Each posting's count, damped and set against its case's length."""
        counts = matches.counts.astype(np.float32)
        counts /= counts + self._norms[leaf].take(matches.cases)
        return counts

    def score(self, found: Found, weights: Floats) -> Floats:
        """For each case, the sum over the keys, whose weights include their idf."""
        scores = [
            np.bincount(
                matches.cases,
                self.saturate(leaf, matches) * weights.repeat(matches.sizes),
                len(self._norms[leaf]),
            )
            for leaf, matches in enumerate(found.by_leaf)
        ]
        return np.concatenate([np.empty(0), *scores])

    def score_counts(self, counts: list[list[Ints]]) -> Floats:
        """The same from, for each segment and each thing counted, its count in every case."""
        scores = np.zeros(self.snapshot.size)
        for pieces in zip(*counts, strict=True):
            whole = np.concatenate(pieces) * self.snapshot.live
            scores += self.idf(np.array(np.count_nonzero(whole))) * whole / (whole + self._all_norms)
        return scores

    def presence(self, found: Found, weights: Floats) -> Floats:
        """For each case, the sum of the weights of the keys that it holds at all."""
        sums = [
            np.bincount(matches.cases, weights.repeat(matches.sizes), len(norms))
            for norms, matches in zip(self._norms, found.by_leaf, strict=True)
        ]
        return np.concatenate([np.empty(0), *sums])
