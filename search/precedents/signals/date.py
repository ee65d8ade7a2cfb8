"""How shortly before the draft a case was decided."""

import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight

_FADING_YEARS = 3  # in which being recent falls by a factor of e
_SCALE = 3  # to about the range of a standard score
_OLDEST = 1000  # years; in an index with no dates, every age is infinite


def _recent(comparison: Comparison) -> Floats:
    return _SCALE * np.exp(-comparison.ages / _FADING_YEARS)


def _not_old(comparison: Comparison) -> Floats:
    return -np.log1p(np.minimum(comparison.ages, _OLDEST))


def _reason(comparison: Comparison, answer: Answer) -> str:
    return f"decided {comparison.snapshot.caption(answer.number).date or 'on an unknown date'}"


SIGNALS = [
    Signal("date", "date", Weight(0.15, 0.17), _recent, _reason, standardised=False),
    Signal("youth", "date", Weight(0.22, 0.15), _not_old, _reason),
]
