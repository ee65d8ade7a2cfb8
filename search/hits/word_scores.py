"""Scoring cases by a query's words, and by the concepts that expansion adds to them."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import compress, starmap
from typing import Any, NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, Keys
from noteup.analyzers.concepts.model import Concepts
from noteup.analyzers.text.folding import keyword
from noteup.analyzers.text.hashing import FAMILY_SHIFT, Family, WordKeys, in_family, pair_keys, term_gram_keys
from noteup.indexer.snapshot.matches import Matches
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search.bm25 import BM25
from noteup.search.filters import best
from noteup.search.query.matching import Matcher
from noteup.search.query.nodes import Node
from noteup.search.results import Added

from .expansion import BEST_HITS, correlates, in_best_hits, synonyms

_WORD_FAMILIES = np.array([Family.LEMMA, Family.STEM, Family.OPENING], np.uint64)
_OPENING_WEIGHT, _PAIR_WEIGHT, _CATCHPHRASE_WEIGHT = 0.8, 1.25, 0.2
WORD_WEIGHT = 2.5  # about what a word earns in all its families
_EXPANSION_WEIGHT = 0.55
_LEAST_EXPANSION = 0.1  # of the best, for a case that holds none of the query's own words
_RARE_SPELLING = 0.1  # of the cases with the usual one: rarer is a misprint
_KEPT_BYTES, _MOST_KEPT = 256_000_000, 20_000
_BYTES_A_CASE = 5  # a score and a flag


class _Word(NamedTuple):
    scores: Floats
    holders: Flags  # the cases with its lemma


class WordScorer:
    """Scores one word in every case, and keeps the latest: queries differ, but their words recur."""

    def __init__(self, snapshot: Snapshot, bm25: BM25) -> None:
        self.snapshot, self.bm25 = snapshot, bm25
        most_kept = min(_KEPT_BYTES // (_BYTES_A_CASE * snapshot.size + 1), _MOST_KEPT)
        self.score = lru_cache(most_kept)(partial(_score_word, snapshot, bm25))


def _score_word(snapshot: Snapshot, bm25: BM25, lemma: int, stem: int) -> _Word:
    keys = in_family(_WORD_FAMILIES, np.array([lemma, stem, stem], np.uint64))
    found = Matches.find(snapshot, "words", keys)
    weights = _worth(bm25, found)
    weights[2] = _OPENING_WEIGHT * weights[1]
    scores = bm25.score(found, weights)
    _add_catchphrases(snapshot, scores, keys[1:2], weights[1:2])
    holders = np.zeros(len(scores), bool)
    holders[found.cases[: found.frequencies[0]]] = True
    return _Word(scores, holders)


def _worth(bm25: BM25, found: Matches) -> Floats:
    worth: Floats = bm25.idf(found.frequencies) * np.sqrt(found.burstiness())
    return worth


def _add_catchphrases(snapshot: Snapshot, scores: Floats, keys: Keys, weights: Floats) -> None:
    if "catchphrases" in snapshot.models.files:
        Matches.find(snapshot, "catchphrases", keys).add_to(scores, _CATCHPHRASE_WEIGHT * weights)


def exact_scores(matchers: list[Matcher], tree: Node, bm25: BM25) -> Floats:
    """BM25 in which each word, phrase and proximity of an exact query is one term. There is a matcher a segment."""
    scores = bm25.no_scores()
    counts = ([each.counts(node) for each, node in matcher.evidence(tree)] for matcher in matchers)
    for by_segment in zip(*counts, strict=True):
        scores += WORD_WEIGHT * bm25.score_counts(np.concatenate(by_segment))
    return scores


class WordScores:
    """A word matches by its lemma. Its stem, its neighbours and its place in the opinion add to the score."""

    def __init__(self, scorer: WordScorer, keys: WordKeys, matched: Flags | None = None) -> None:
        """`matched` says which cases match, where the lemmas do not."""
        self._bm25, self._snapshot, self._keys = scorer.bm25, scorer.snapshot, keys
        self.added: list[Added] = []
        asked = list(zip(keys.lemmas.tolist(), keys.stems.tolist(), strict=True))
        content = [word for word in asked if word[1]] or asked  # stop words count only where they are all there is
        self.scores, holders = self._snapshot.no_scores(), np.zeros(self._snapshot.size, bool)
        for word in starmap(scorer.score, content):
            self.scores += word.scores
            holders |= word.holders
        self.matched = holders if matched is None else matched

        if len(pairs := pair_keys(keys.stems[keys.stems != 0])):
            found = Matches.find(self._snapshot, "grams", pairs)
            weights = _worth(self._bm25, found)
            self._bm25.score(found, _PAIR_WEIGHT * weights, onto=self.scores)
            _add_catchphrases(self._snapshot, self.scores, pairs, weights)

    def expand(self, concepts: Concepts, drop: Iterable[str]) -> None:
        asked, dropped = term_gram_keys(self._keys), set(map(keyword, drop))
        self.scores *= self.matched
        self._add_synonyms(concepts, asked, dropped)
        if len(numbers := np.flatnonzero(self.scores > 0)):
            self._add_correlates(concepts, asked, numbers, dropped)
        self.matched |= self.scores > 0

    def _find(self, key: np.uint64) -> Matches:
        return Matches.find(self._snapshot, "grams" if _is_gram(key) else "words", np.array([key]))

    def _add_synonyms(self, concepts: Concepts, asked: Keys, dropped: set[str]) -> None:
        for synonym in synonyms(concepts, asked):
            found, usual = self._find(synonym.key), self._find(asked[synonym.asked]).frequencies[0]
            least = _RARE_SPELLING * usual if synonym.weight == 1 else 0
            if found.frequencies[0] > least and keyword(synonym.added.term) not in dropped:
                weight = self._bm25.idf(np.maximum(found.frequencies, usual)) * found.burstiness() ** 0.5
                self._bm25.score(found, WORD_WEIGHT * synonym.weight * weight, onto=self.scores)
                self.added.append(synonym.added)

    def _add_correlates(self, concepts: Concepts, asked: Keys, numbers: Ints, dropped: set[str]) -> None:
        scores: Floats = self.scores
        hits = [number for _, _, number in best(self._snapshot, scores, numbers, BEST_HITS)]
        salient = [self._snapshot.row("salient", hit) for hit in hits]
        chosen = correlates(concepts, asked, *in_best_hits(concepts, salient, scores[hits]))
        kept = [not (dropped and added and keyword(added.term) in dropped) for added in chosen.added]
        told = {added.term for added in self.added}
        self.added += (added for added in compress(chosen.added, kept) if added and added.term not in told)
        weights, is_gram = chosen.weights * kept, _is_gram(chosen.keys)
        related = self._bm25.score(Matches.find(self._snapshot, "words", chosen.keys[~is_gram]), weights[~is_gram])
        self._bm25.score(Matches.find(self._snapshot, "grams", chosen.keys[is_gram]), weights[is_gram], onto=related)
        related /= related.max(initial=1e-9)
        related *= (scores > 0) | (related >= _LEAST_EXPANSION)
        # Like a probabilistic OR: concepts close part of a case's gap to the best, and cannot take it past.
        scores += _EXPANSION_WEIGHT * related * (scores[hits[0]] - scores)


def _is_gram(keys: Any) -> Any:
    """Of concepts' keys, which are otherwise lemmas."""
    return keys >> FAMILY_SHIFT != Family.LEMMA
