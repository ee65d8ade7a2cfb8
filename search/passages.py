"""The passage ranker: BM25 over the stems, bigrams and trigrams of each passage; each case keeps its best."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..analyzers.arrays import Flags, Floats, Ints, bounds_of, spread
from ..indexer.segment import LOG_COUNT
from .bm25 import BM25, Found
from .draft import Draft

GRAM_WEIGHTS = (1.0, 0.7, 0.5)
_MOST_SCORES = 1 << 24  # passages times cases held at once


@dataclass(frozen=True)
class BestPassages:
    """Per case: its best score around a mark and anywhere in the draft, and the passages that gave them."""

    at_mark: Floats
    anywhere: Floats
    mark: Ints
    passage: Ints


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

    def shares_a_word(self) -> Flags:
        shares = np.zeros(self.snapshot.size, bool)
        for leaf, found in zip(self.snapshot.leaves, self.found[0].by_leaf, strict=True):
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

    def best_passages(self, rivals: Flags) -> "BestPassages":
        """Each passage's scores are standardised over the `rivals`, so that passages can be compared."""
        best = BestPassages(
            *np.full((2, self.snapshot.size), -np.inf, np.float32),
            *np.zeros((2, self.snapshot.size), np.int64),
        )
        for rows, scores in self._scores():
            scores = standardise(scores, rivals)
            at_mark = self.draft.at_mark[rows]
            for kind, top, which in (
                (at_mark, best.at_mark, best.mark),
                (~at_mark, best.anywhere, best.passage),
            ):
                if kind.any():
                    winners = scores[kind].argmax(axis=0)
                    values = scores[kind].max(axis=0)
                    better = values > top
                    top[better], which[better] = (
                        values[better],
                        np.flatnonzero(kind)[winners[better]] + rows.start,
                    )
        return best

    def _scores(self) -> Iterator[tuple[slice, Floats]]:
        """Blocks of passages, each with its (passages, cases) BM25 scores."""
        from scipy import sparse

        queries = sparse.hstack([self._queries(sparse, order) for order in range(3)], format="csr")
        matrices = [self._cases(sparse, leaf) for leaf in range(len(self.snapshot.leaves))]
        step = max(_MOST_SCORES // self.snapshot.size, 1)
        for first in range(0, queries.shape[0], step):
            block = queries[first : first + step]
            yield slice(first, first + step), np.hstack([(block @ matrix).toarray() for matrix in matrices])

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
