"""Whether courts cite a case together with those whose text matches the draft best."""

from noteup.analyzers.arrays.ranges import Floats
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight


def _score(comparison: Comparison) -> Floats:
    _, others, worth = comparison.cited_together
    return comparison.total(others, worth)


def _reason(comparison: Comparison, answer: Answer) -> str:
    matches, others, worth = comparison.cited_together
    own = others == answer.number
    return comparison.best_named("cited together with", matches[own], worth[own])


SIGNALS = [Signal("co-citation", "co-citation", Weight(0.1, 0.02), _score, _reason)]
