"""The passage ranker: BM25 over the stems, bigrams and trigrams of each passage; each case keeps its best."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..analyzers.arrays import Flags, Floats, Ints, bounds_of, spread
from ..indexer.segment import LOG_COUNT
from .bm25 import BM25, Found
from .draft import Draft

GRAM_WEIGHTS = (1.0, 0.7, 0.5)
MARK_SHARE = 0.8  # of the passage scores, where the draft has marks
_NO_SCORE = -50
_MOST_SCORES = 1 << 24  # passages times cases held at once


@dataclass(frozen=True)
class BestPassages:
    """Per case: its best standard score in any passage; its greatest lead over a passage's third-best case; its
    share of all the passages, each of which goes mostly to its winner; and the passage that it answers."""

    best: Floats
    lead: Floats
    share: Floats
    answered: Ints


def standardise(scores: Floats, rivals: Flags) -> Floats:
    """Standard scores along the last axis. An imagined case that scores zero keeps them defined for one rival."""
    weights = (rivals / (rivals.sum() + 1)).astype(scores.dtype)
    mean = np.einsum("...i,i", scores, weights)[..., None]
    variance = np.einsum("...i,...i,i", scores, scores, weights)[..., None] - mean**2
    standard: Floats = (scores - mean) / np.sqrt(np.maximum(variance, 1e-12))
    return standard


class PassageMatch:
    """A draft's n-grams, looked up once, and the scores that follow from them. Each has one entry a case."""

    def __init__(self, bm25: BM25, draft: Draft) -> None:
        self._bm25, self.snapshot, self.draft = bm25, bm25.snapshot, draft
        self.found = [Found.of(self.snapshot, grams.keys) for grams in draft.grams]
        self.idf = [bm25.idf(found.frequencies) for found in self.found]
        # What each distinct n-gram of the draft is worth, by order: stems, bigrams, trigrams.
        self.weights = [weight * idf for weight, idf in zip(GRAM_WEIGHTS, self.idf, strict=True)]

    def for_paragraphs(self) -> "PassageMatch":
        """The same, with the draft's paragraphs as its passages."""
        other = copy(self)
        other.draft = self.draft.in_paragraphs()
        return other

    def shares(self, order: int) -> Flags:
        """The cases that share any n-gram of this order with the draft."""
        shares = np.zeros(self.snapshot.size, bool)
        for leaf, found in zip(self.snapshot.leaves, self.found[order].by_leaf, strict=True):
            shares[leaf.first :][found.cases] = True
        return shares

    def copies(self) -> Flags:
        """The cases that are the draft itself, or a version of it. A quotation is shared in one direction only."""
        shared = self._sum_by_case(2, np.ones(len(self.idf[2])), np.ones_like(LOG_COUNT))
        sizes = self.snapshot.measure("trigrams"), max(len(self.idf[2]), 1)
        copies: Flags = (shared >= 0.8 * np.minimum(*sizes)) & (shared >= 0.5 * np.maximum(*sizes))
        return copies

    def bigram_cosine(self) -> Floats:
        """Of the whole draft and each case, in SMART's lnc.ltc weighting, whose case norms never change."""
        counts = np.bincount(self.draft.grams[1].which, minlength=len(self.idf[1]))
        weights = LOG_COUNT.take(counts, mode="clip") * self.idf[1]
        norms = self.snapshot.measure("bigram_norm") * np.linalg.norm(weights)
        cosine: Floats = self._sum_by_case(1, weights, LOG_COUNT) / np.maximum(norms, 1e-9)
        return cosine

    def _sum_by_case(self, order: int, key_weights: Floats, count_weights: Floats) -> Floats:
        sums = [
            np.bincount(
                found.cases,
                key_weights.repeat(found.sizes) * count_weights.take(found.counts),
                len(leaf.live),
            )
            for leaf, found in zip(self.snapshot.leaves, self.found[order].by_leaf, strict=True)
        ]
        return np.concatenate([np.empty(0), *sums])

    def best_passages(self, rivals: Flags) -> BestPassages:
        # One row for the sliding passages, and one for those around marks.
        best, lead = np.full((2, 2, self.snapshot.size), _NO_SCORE, np.float32)
        share, answered = np.zeros_like(best), np.zeros(best.shape, np.int64)
        for rows, block in self.standard_scores(rivals):
            at_mark = self.draft.at_mark[rows]
            for kind in set(at_mark.astype(int).tolist()):
                scores, first = block[at_mark == kind], rows.start + int((at_mark == kind).argmax())
                top, podium = scores.max(axis=0), np.sort(np.partition(scores, -min(3, len(rivals)))[:, -3:])
                better = top > best[kind]
                best[kind, better], answered[kind, better] = top[better], first + scores.argmax(axis=0)[better]
                lead[kind] = np.maximum(lead[kind], (scores - podium[:, :1].clip(0)).max(axis=0))
                odds = np.exp((scores - podium[:, -1:]) / np.float32(1.5))
                share[kind] += (1 / odds.sum(axis=1)) @ odds
        blend = np.array([1 - MARK_SHARE, MARK_SHARE] if self.draft.at_mark.any() else [1, 0], np.float32)
        passage = np.where(best[1] >= MARK_SHARE * best[0], answered[1], answered[0]) if blend[1] else answered[0]
        return BestPassages(blend @ best, blend @ lead, blend @ np.sqrt(share), passage)

    def standard_scores(self, rivals: Flags) -> Iterator[tuple[slice, Floats]]:
        """Blocks of passages, each with its (passages, cases) BM25 scores, standardised so that passages compare."""
        from scipy import sparse

        queries = sparse.hstack([self._queries(sparse, order) for order in range(3)], format="csr")
        matrices = [self._cases(sparse, leaf) for leaf in range(len(self.snapshot.leaves))]
        step = max(_MOST_SCORES // self.snapshot.size, 1)
        for first in range(0, queries.shape[0], step):
            block = queries[first : first + step]
            scores = standardise(np.hstack([(block @ matrix).toarray() for matrix in matrices]), rivals)
            scores[:, ~rivals] = _NO_SCORE
            yield slice(first, first + step), scores

    def _queries(self, sparse: Any, order: int) -> Any:
        """(passages, keys)"""
        firsts, sizes = self.draft.occurrences(order)
        keys = self.draft.grams[order].which[spread(firsts, sizes)]
        matrix = sparse.csr_array(
            (np.ones(len(keys), np.float32), keys, bounds_of(sizes)), (len(sizes), len(self.idf[order]))
        )
        matrix.sum_duplicates()
        matrix.data = self.weights[order][matrix.indices].astype(np.float32)  # repeating a word adds nothing
        return matrix

    def _cases(self, sparse: Any, leaf: int) -> Any:
        """(keys, cases of one segment)"""
        matches = [found.by_leaf[leaf] for found in self.found]
        weights = np.concatenate([self._bm25.saturate(leaf, found) for found in matches])
        cases = np.concatenate([found.cases for found in matches], dtype=np.int32)
        bounds = bounds_of(np.concatenate([found.sizes for found in matches])).astype(np.int32)
        return sparse.csr_array((weights, cases, bounds), (len(bounds) - 1, len(self.snapshot.leaves[leaf].live)))
