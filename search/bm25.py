"""BM25 (Robertson and Zaragoza, with Lucene's idf) straight from the postings.

Deleted cases count for nothing, so scores depend on the cases in an index and not on its history.
"""

import numpy as np

from noteup.analyzers.arrays.ranges import Floats, Ints
from noteup.indexer.snapshot.matches import Matches
from noteup.indexer.snapshot.snapshot import Snapshot


class BM25:
    def __init__(self, snapshot: Snapshot, k1: float, b: float) -> None:
        self.snapshot, lengths = snapshot, snapshot.measure("length")
        mean_length = max(float(lengths[snapshot.live].sum(dtype=np.float64)), 1) / max(snapshot.case_count, 1)
        self._norms = k1 * (1 - b + b / mean_length * lengths)

    def idf(self, frequencies: Ints | int) -> Floats:
        idf: Floats = np.log((self.snapshot.case_count + 1) / (frequencies + 0.5))
        return idf

    def saturate(self, cases: Ints, counts: Ints) -> Floats:
        """Each count, damped and set against its case's length."""
        damped, norms = counts.astype(np.float32), self._norms.take(cases)
        norms += damped
        damped /= norms
        return damped

    def score(self, found: Matches, weights: Floats, onto: Floats | None = None) -> Floats:
        """For each case, the sum over the keys, whose weights include their idf."""
        scores = self.snapshot.no_scores() if onto is None else onto
        return found.add_to(scores, weights, self.saturate(found.cases, found.counts))

    def score_counts(self, counts: Ints) -> Floats:
        """The same for one thing, from its count in every case."""
        damped = counts.astype(np.float32)
        damped *= self.snapshot.live
        damped /= damped + self._norms
        damped *= float(self.idf(int(np.count_nonzero(damped > 0))))
        return damped
