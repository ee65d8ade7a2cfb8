"""How much a case is worded like the draft as a whole."""

import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.analyzers.text.hashing import Family, in_family
from noteup.indexer.segment.segment import OPENING_TOKENS
from noteup.indexer.snapshot.matches import Matches
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.signal import Signal, Weight

_BURSTINESS_DAMPING = 0.7
_LENGTH_DAMPING = 0.25  # a long case shares rare words by chance too, though far less than in proportion
_SHORT_ORDER, _STUB = 500, 100  # words added to a length, so that a text of a few lines is no outlier


def _vocabulary(comparison: Comparison) -> Floats:
    """BM25 for the whole draft, where words that name a topic count most."""
    found, counts = comparison.match.found[0], np.bincount(comparison.draft.grams[0].which)
    weights = comparison.match.idf[0] * np.log1p(counts) * found.burstiness() ** _BURSTINESS_DAMPING
    return comparison.collection.for_queries.score(found, weights)


def _rare_wording(comparison: Comparison) -> Floats:
    """Each trigram is shared out among the cases that hold it, so borrowed words count wherever they stand."""
    found = comparison.match.found[2]
    shares = found.add_to(comparison.snapshot.no_scores(), 1 / np.maximum(found.frequencies, 1))
    rarity: Floats = np.sqrt(shares) / (comparison.snapshot.lengths + _SHORT_ORDER) ** _LENGTH_DAMPING
    return rarity


def _opening(comparison: Comparison) -> Floats:
    """The draft's opening, where the facts are, against each opinion's."""
    stems, bm25 = comparison.draft.grams[0], comparison.collection.for_drafts
    which, counts = np.unique(stems.which[stems.tokens < 2 * OPENING_TOKENS], return_counts=True)
    found = Matches.find(comparison.snapshot, "words", in_family(Family.OPENING, comparison.draft.stems[which]))
    return found.add_to(bm25.no_scores(), bm25.idf(found.frequencies) * np.log1p(counts))


SIGNALS = [
    Signal("bigram cosine", "wording", Weight(0.17, 0.11), lambda each: each.wording),
    Signal("vocabulary", "wording", Weight(0.12, 0.05), _vocabulary),
    Signal("rare wording", "wording", Weight(0.02, 0.45), _rare_wording),
    Signal("opening", "wording", Weight(0.21, 0.03), _opening),
    Signal("length", "wording", Weight(0.12, -0.05), lambda each: np.log(each.snapshot.lengths + _STUB)),
]
