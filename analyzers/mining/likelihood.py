"""Dunning's likelihood ratio: the one statistic behind phrases, related terms, signatures and co-citation."""

import numpy as np
from numpy.typing import ArrayLike

from noteup.analyzers.arrays.ranges import Floats

SIGNIFICANT = 10.83  # chi-square with one degree of freedom, at 0.001


def likelihood_ratio(both: ArrayLike, first: ArrayLike, second: ArrayLike, events: ArrayLike) -> Floats:
    """-2 log λ, from how many `events` hold the `first` item, the `second`, and `both`.

    Each cell of the table differs from what independence expects by the same amount. Summing
    observed × log(1 + difference / expected) keeps its digits at billions of events, where the textbook
    difference of log-likelihoods loses them.
    """
    both, first, second, events = (np.asarray(count, np.float64) for count in (both, first, second, events))
    events = np.maximum(events, 1)
    excess = both - first * second / events
    cells = [
        (both, first * second, excess),
        (first - both, first * (events - second), -excess),
        (second - both, (events - first) * second, -excess),
        (events - first - second + both, (events - first) * (events - second), excess),
    ]
    with np.errstate(divide="ignore", invalid="ignore"):
        total = sum(np.where(seen > 0, seen * np.log1p(gap * events / margins), 0) for seen, margins, gap in cells)
    ratio: Floats = np.maximum(2 * total, 0)
    return ratio


def attraction(both: ArrayLike, first: ArrayLike, second: ArrayLike, events: ArrayLike) -> Floats:
    """The ratio where two items meet more often than chance, else zero: the statistic itself is two-sided."""
    more_than_chance = np.multiply(both, events, dtype=np.float64) > np.multiply(first, second, dtype=np.float64)
    return np.where(more_than_chance, likelihood_ratio(both, first, second, events), 0)
