"""Whether other cases cite a case in words like the draft's."""

import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight

_ANY_CITER = 0.3  # the trust in a citing case that is not among the top matches


def _of_all_cases(comparison: Comparison) -> Floats:
    """Summed as cubes, so that one sentence very like the draft beats many that are a little like it."""
    citing, cited = comparison.links
    trust = _ANY_CITER + comparison.top_matches[citing]
    return np.cbrt(comparison.total(cited, comparison.citing_sentences**3 * trust))


def _of_passage_matches(comparison: Comparison) -> Floats:
    """Only from the cases that stand out in some passage."""
    citing, cited = comparison.links
    trust = comparison.standard(comparison.passages.lead)[citing].clip(0)
    return np.sqrt(comparison.total(cited, (comparison.citing_sentences * trust) ** 2))


def _reason(comparison: Comparison, answer: Answer) -> str:
    citing, cited = comparison.links
    own = cited == answer.number
    return comparison.best_named("cited in like words by", citing[own], comparison.citing_sentences[own], most=1)


SIGNALS = [
    Signal("citing sentences", "citing sentences", Weight(0.05, 0.02), _of_all_cases, _reason),
    Signal("sentences of passage matches", "citing sentences", Weight(0.09, 0.21), _of_passage_matches, _reason),
]
