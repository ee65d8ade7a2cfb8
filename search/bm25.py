"""BM25 (Robertson and Zaragoza, with Lucene's idf) straight from the postings.

Deleted cases count for nothing, so scores depend on the cases in an index and not on its history.
"""

from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats, Ints
from noteup.indexer.snapshot.matches import Matches


class Settings(NamedTuple):
    k1: float  # how long repeats of a word go on counting
    b: float  # how much a case's length counts against it


FOR_QUERIES, FOR_DRAFTS = Settings(k1=2.5, b=0.75), Settings(k1=1.5, b=0.9)


class BM25:
    """`lengths` and `live` have one entry a case."""

    def __init__(self, lengths: Floats, live: Flags, settings: Settings) -> None:
        self._live, self._case_count, (k1, b) = live, int(live.sum()), settings
        mean_length = max(float(lengths[live].sum(dtype=np.float64)), 1) / max(self._case_count, 1)
        self._norms = k1 * (1 - b + b / mean_length * lengths)

    def no_scores(self) -> Floats:
        return np.zeros(len(self._live), np.float32)

    def idf(self, frequencies: Ints | int) -> Floats:
        idf: Floats = np.log((self._case_count + 1) / (frequencies + 0.5))
        return idf

    def saturate(self, cases: Ints, counts: Ints) -> Floats:
        """Each count, damped and set against its case's length."""
        damped, norms = counts.astype(np.float32), self._norms.take(cases)
        norms += damped
        damped /= norms
        return damped

    def score(self, found: Matches, weights: Floats, onto: Floats | None = None) -> Floats:
        """For each case, the sum over the keys, whose weights include their idf."""
        scores = self.no_scores() if onto is None else onto
        return found.add_to(scores, weights, self.saturate(found.cases, found.counts))

    def score_counts(self, counts: Ints) -> Floats:
        """The same for one thing, from its count in every case."""
        damped = counts.astype(np.float32)
        damped *= self._live
        damped /= damped + self._norms
        damped *= float(self.idf(int(np.count_nonzero(damped > 0))))
        return damped
