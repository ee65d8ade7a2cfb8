"""How often, and how lately, a case is cited."""

import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.analyzers.text.wording import plural
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight

_FADING_YEARS = 5  # in which a citation's worth falls by a factor of e
_SCALE = 2  # to about the range of a standard score


def _much_cited(comparison: Comparison) -> Floats:
    """Being much cited counts in proportion to how well a case matches."""
    mean_match = (comparison.standard(comparison.passages.share).clip(0) + comparison.wording.clip(0)) / 2
    authority: Floats = mean_match * np.log1p(np.bincount(comparison.links[1], minlength=comparison.snapshot.size))
    return authority


def _cited_lately(comparison: Comparison) -> Floats:
    citing, cited = comparison.links
    return _SCALE * np.log1p(comparison.total(cited, np.exp(-comparison.ages[citing] / _FADING_YEARS)))


def _reason(comparison: Comparison, answer: Answer) -> str:
    return f"cited in {plural(int(np.count_nonzero(comparison.links[1] == answer.number)), 'indexed case')}"


SIGNALS = [
    Signal("authority", "authority", Weight(0.02, 0.02), _much_cited, _reason, standardised=False),
    Signal("cited lately", "authority", Weight(0.08, 0.05), _cited_lately, _reason, standardised=False),
]
