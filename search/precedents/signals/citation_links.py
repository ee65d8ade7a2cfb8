"""Whether a case cites, or is cited by, the cases whose text matches the draft best."""

import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight

# A link counts for less from a case that cites many: it is divided by this power of their number.
_CITED_AMONG_MANY, _CITES_AMONG_MANY = 0.3, 0.5
_SUM_DAMPING = 0.7


def _cited_by_top_matches(comparison: Comparison) -> Floats:
    citing, cited = comparison.links
    return comparison.total(cited, comparison.top_matches[citing] / np.bincount(citing)[citing] ** _CITED_AMONG_MANY)


def _cited_by_passage_matches(comparison: Comparison) -> Floats:
    """By the cases that match single passages best, where the top matches match the draft as a whole."""
    citing, cited = comparison.links
    votes = comparison.passages.share[citing] ** 2 / np.bincount(citing)[citing] ** _CITED_AMONG_MANY
    return comparison.total(cited, votes) ** _SUM_DAMPING


def _cites_top_matches(comparison: Comparison) -> Floats:
    citing, cited = comparison.links
    return comparison.total(citing, comparison.top_matches[cited] / np.bincount(citing)[citing] ** _CITES_AMONG_MANY)


def _who_cites_it(comparison: Comparison, answer: Answer) -> str:
    citing, cited = comparison.links
    citers = citing[cited == answer.number]
    return comparison.best_named("cited by", citers, comparison.top_matches[citers])


def _what_it_cites(comparison: Comparison, answer: Answer) -> str:
    citing, cited = comparison.links
    sources = cited[citing == answer.number]
    return comparison.best_named("cites", sources, comparison.top_matches[sources])


SIGNALS = [
    Signal("cited by matches", "citation links", Weight(0.28, 0.08), _cited_by_top_matches, _who_cites_it),
    Signal("cited by passage matches", "citation links", Weight(0.09, 0.2), _cited_by_passage_matches, _who_cites_it),
    Signal("cites matches", "citation links", Weight(0.34, 0.2), _cites_top_matches, _what_it_cites),
]
