"""The provisions that a case shares with the draft."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from noteup.analyzers.arrays.ranges import Floats, Keys
from noteup.analyzers.statutes.resolve import provision_keys, section_of
from noteup.indexer.snapshot.matches import Matches
from noteup.search.bm25 import BM25
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight

_LEVEL_WEIGHTS = (0.5, 1.0, 0.25)  # a provision, its section, and that section of any enactment
_RARITY_EMPHASIS = 1.5  # a power above one: a provision that every case cites says next to nothing
_MOST_NAMED = 3


def statute_overlap(provisions: list[str], find: Callable[[Keys], Matches], bm25: BM25) -> Floats:
    """For each case, BM25 over a draft's provisions. `find` gives the cases that hold some `provision_keys`."""
    keys, places, counts = np.unique(provision_keys(provisions), return_index=True, return_counts=True)
    found, levels = find(keys), np.take(_LEVEL_WEIGHTS, places % len(_LEVEL_WEIGHTS))
    return bm25.score(found, bm25.idf(found.frequencies) ** _RARITY_EMPHASIS * np.log1p(counts) * levels)


def _score(comparison: Comparison) -> Floats:
    find = partial(Matches.find, comparison.snapshot, "statutes")
    return statute_overlap(comparison.draft.provisions, find, comparison.collection.for_drafts)


def _reason(comparison: Comparison, answer: Answer) -> str:
    theirs = set(map(section_of, comparison.snapshot.terms_of("statute", answer.number)))
    shared = [key for key, _ in Counter(map(section_of, comparison.draft.provisions)).most_common() if key in theirs]
    shared.sort(key=lambda key: key.startswith(("§", "art", "rule")))  # those with no enactment go last
    return f"both cite {', '.join(shared[:_MOST_NAMED])}" if shared else "sections of the same number"


SIGNALS = [Signal("statutes", "statutes", Weight(0.27, 0.02), _score, _reason)]
