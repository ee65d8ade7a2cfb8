"""Scoring cases by a query's words, and by the concepts that expansion adds to them."""

from collections.abc import Iterable
from itertools import compress

import numpy as np

from ..analyzers.arrays import Flags, Floats, Ints
from ..analyzers.concepts import Concepts
from ..analyzers.keys import Family, WordKeys, gram_keys, in_family
from ..analyzers.spelling import keyword
from .bm25 import BM25, Found
from .expansion import BEST_HITS, correlates, synonyms
from .filters import best
from .results import Added

_WEIGHTS = np.array([1.0, 1.0, 1.25, 0.0, 0.8])  # by Family
WORD_WEIGHT = 2.5  # about what a word earns in all its families
_CATCHPHRASE_WEIGHT = 0.2
_EXPANSION_WEIGHT = 0.55
_LEAST_EXPANSION = 0.1  # of the best, for a case that holds none of the query's own words
_RARE_SPELLING = 0.1  # of the cases with the usual one: rarer is a misprint


class WordScores:
    """A word matches by its lemma. Its stem, its neighbours and its place in the opinion add to the score."""

    def __init__(self, bm25: BM25, words: WordKeys, matched: Flags | None = None) -> None:
        """`matched` says which cases match, where the lemmas do not."""
        self._bm25, self._snapshot = bm25, bm25.snapshot
        content = words.stems != 0
        stems = words.stems[content]
        # Stop words count only where they are all there is.
        self.lemmas = words.lemmas[content] if len(stems) else words.lemmas
        count = len(self.lemmas)
        keys = np.concatenate(
            [in_family(Family.LEMMA, self.lemmas), gram_keys(stems), in_family(Family.OPENING, stems)]
        )
        found = Found.of(self._snapshot, keys)
        weights = bm25.idf(found.frequencies) * found.burstiness() ** 0.5
        weights[len(keys) - len(stems) :] = weights[count : count + len(stems)]  # an opening weighs as its stem
        self.scores = bm25.score(found, weights * _WEIGHTS[keys >> np.uint64(61)])
        if "catchphrases" in self._snapshot.models.files:
            grams = slice(count, len(keys) - len(stems))
            self.scores += bm25.presence(
                Found.of(self._snapshot, keys[grams], "catchphrases"), _CATCHPHRASE_WEIGHT * weights[grams]
            )
        self.scores = (
            self.scores * found.held(self._snapshot, count).astype(bool)
            if matched is None
            else (self.scores + 1e-6) * matched
        )
        self.added: list[Added] = []

        terms = np.r_[:count, count + len(stems) : len(keys) - len(stems)]
        self._asked, self._asked_frequencies = keys[terms], found.frequencies[terms]

    def expand(self, concepts: Concepts, drop: Iterable[str]) -> None:
        dropped = set(map(keyword, drop))
        self._add_synonyms(concepts, dropped)
        if len(numbers := np.flatnonzero(self.scores)):
            self._add_correlates(concepts, numbers, dropped)

    def _add_synonyms(self, concepts: Concepts, dropped: set[str]) -> None:
        for synonym in synonyms(concepts, self._asked):
            found, usual = Found.of(self._snapshot, np.array([synonym.key])), self._asked_frequencies[synonym.asked]
            least = _RARE_SPELLING * usual if synonym.weight == 1 else 0
            if found.frequencies[0] > least and keyword(synonym.added.term) not in dropped:
                weight = self._bm25.idf(np.maximum(found.frequencies, usual)) * found.burstiness() ** 0.5
                self.scores += self._bm25.score(found, WORD_WEIGHT * synonym.weight * weight)
                self.added.append(synonym.added)

    def _add_correlates(self, concepts: Concepts, numbers: Ints, dropped: set[str]) -> None:
        scores: Floats = self.scores
        hits = [number for _, _, number in best(self._snapshot, scores, numbers, BEST_HITS)]
        chosen = correlates(concepts, self._asked, [self._snapshot.row("salient", hit) for hit in hits], scores[hits])
        kept = [not (dropped and added and keyword(added.term) in dropped) for added in chosen.added]
        told = {added.term for added in self.added}
        self.added += (added for added in compress(chosen.added, kept) if added and added.term not in told)
        related = self._bm25.score(Found.of(self._snapshot, chosen.keys), chosen.weights * kept)
        related /= related.max(initial=1e-9)
        related *= (scores > 0) | (related >= _LEAST_EXPANSION)
        # Like a probabilistic OR: concepts close part of a case's gap to the best, and cannot take it past.
        scores += _EXPANSION_WEIGHT * related * (scores[hits[0]] - scores)
