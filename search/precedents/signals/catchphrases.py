"""Whether the draft uses a case's catchphrases."""

import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.analyzers.catchphrases.model import HEADLINE
from noteup.indexer.snapshot.matches import Matches
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight

_MOST_NAMED = 3


def _score(comparison: Comparison) -> Floats:
    snapshot, grams = comparison.snapshot, comparison.draft.grams
    if "catchphrases" not in snapshot.models.files:
        return np.zeros(snapshot.size)
    weights = [np.log1p(np.bincount(each.which)) * idf for each, idf in zip(grams, comparison.match.idf, strict=True)]
    found = Matches.find(snapshot, "catchphrases", np.concatenate([each.keys for each in grams]))
    return found.add_to(snapshot.no_scores(), np.concatenate(weights))


def _reason(comparison: Comparison, answer: Answer) -> str:
    phrases = comparison.snapshot.catchphrases(answer.number)[:HEADLINE]
    return ", ".join([phrase for phrase in phrases if phrase.lower() in comparison.draft.lowered][:_MOST_NAMED])


SIGNALS = [Signal("catchphrases", "catchphrases", Weight(0.18, 0.02), _score, _reason)]
