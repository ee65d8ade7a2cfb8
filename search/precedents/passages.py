"""The passage ranker: BM25 over the stems, bigrams and trigrams of each passage; each case keeps its best."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, bounds_of, spread
from noteup.indexer.segment.segment import LOG_COUNT
from noteup.indexer.snapshot.matches import Matches, Table
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search.bm25 import BM25

from .draft import Draft

GRAM_WEIGHTS = (1.0, 0.7, 0.5)
_TABLES: tuple[Table, ...] = ("words", "grams", "grams")
MARK_SHARE = 0.8  # of the passage scores, where the draft has marks
_NO_SCORE = -50
_MOST_SCORES = 1 << 22  # passages times cases held at once
_TEMPERATURE = np.float32(1.5)  # of the softmax that shares a passage out, in standard deviations
_COPY_OF_SHORTER, _COPY_OF_LONGER = (
    0.8,
    0.5,
)  # the shares of their trigrams that two versions of one text have in common
_COMMON = 0.06  # of the cases hold a common key


@dataclass(frozen=True)
class BestPassages:
    """Per case: its best standard score in any passage; its greatest lead over a passage's third-best case; its
    share of all the passages, each of which goes mostly to its best match; and the passage that it answers."""

    best: Floats
    lead: Floats
    share: Floats
    answered: Ints


def standardise(scores: Floats, candidates: Flags) -> Floats:
    """Standard scores along the last axis. An imagined case that scores zero keeps them defined for one candidate."""
    weights = (candidates / (candidates.sum() + 1)).astype(scores.dtype)
    mean = np.einsum("...i,i", scores, weights)[..., None]
    variance = np.einsum("...i,...i,i", scores, scores, weights)[..., None] - mean**2
    standard: Floats = (scores - mean) / np.sqrt(np.maximum(variance, 1e-12))
    return standard


class PassageMatch:
    """A draft's n-grams, looked up once, and the scores that follow from them. Each has one entry a case."""

    def __init__(self, snapshot: Snapshot, bm25: BM25, draft: Draft) -> None:
        self._bm25, self.snapshot, self.draft = bm25, snapshot, draft
        self.found = [
            Matches.find(self.snapshot, table, each.keys) for table, each in zip(_TABLES, draft.grams, strict=True)
        ]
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
        shares[self.found[order].cases] = True
        return shares

    def copies(self) -> Flags:
        """The cases that are the draft itself, or a version of it. A quotation is shared in one direction only."""
        shared = np.bincount(self.found[2].cases, minlength=self.snapshot.size)
        sizes = self.snapshot.measure("trigrams"), max(len(self.idf[2]), 1)
        copies: Flags = (shared >= _COPY_OF_SHORTER * np.minimum(*sizes)) & (
            shared >= _COPY_OF_LONGER * np.maximum(*sizes)
        )
        return copies

    def bigram_cosine(self) -> Floats:
        """Of the whole draft and each case, in SMART's lnc.ltc weighting, whose case norms never change."""
        counts = np.bincount(self.draft.grams[1].which, minlength=len(self.idf[1]))
        weights = LOG_COUNT.take(counts, mode="clip") * self.idf[1]
        norms = self.snapshot.measure("bigram_norm") * np.linalg.norm(weights)
        products = self.found[1].add_to(self.snapshot.no_scores(), weights, LOG_COUNT.take(self.found[1].counts))
        cosine: Floats = products / np.maximum(norms, 1e-9)
        return cosine

    def best_passages(self, candidates: Flags) -> BestPassages:
        # One row for the sliding passages, and one for those around marks.
        best, lead = np.full((2, 2, self.snapshot.size), _NO_SCORE, np.float32)
        share, answered = np.zeros_like(best), np.zeros(best.shape, np.int64)
        for rows, block in self.standard_scores(candidates):
            at_mark = self.draft.at_mark[rows]
            for kind in set(at_mark.astype(int).tolist()):
                scores, first = block[at_mark == kind], rows.start + int((at_mark == kind).argmax())
                top, top_three = scores.max(axis=0), np.sort(np.partition(scores, -min(3, len(candidates)))[:, -3:])
                better = top > best[kind]
                best[kind, better], answered[kind, better] = top[better], first + scores.argmax(axis=0)[better]
                lead[kind] = np.maximum(lead[kind], (scores - top_three[:, :1].clip(0)).max(axis=0))
                odds = np.exp((scores - top_three[:, -1:]) / _TEMPERATURE)
                share[kind] += (1 / odds.sum(axis=1)) @ odds
        blend = np.array([1 - MARK_SHARE, MARK_SHARE] if self.draft.at_mark.any() else [1, 0], np.float32)
        passage = np.where(best[1] >= MARK_SHARE * best[0], answered[1], answered[0]) if blend[1] else answered[0]
        return BestPassages(blend @ best, blend @ lead, blend @ np.sqrt(share), passage)

    def standard_scores(self, candidates: Flags) -> Iterator[tuple[slice, Floats]]:
        """Blocks of passages, each with its (passages, cases) BM25 scores, standardised so that passages compare."""
        tables = [
            _KeyScores(self._bm25, self.snapshot.size, *pair) for pair in zip(self.found, self.weights, strict=True)
        ]
        step = max(_MOST_SCORES // self.snapshot.size, 1)
        for first in range(0, len(self.draft.firsts), step):
            rows = slice(first, first + step)
            scores = np.zeros((len(self.draft.firsts[rows]), self.snapshot.size), np.float32)
            for order, table in enumerate(tables):
                table.add_to(scores, *self.draft.keys_by_passage(order, rows))
            scores = standardise(scores, candidates)
            scores[:, ~candidates] = _NO_SCORE
            yield rows, scores


class _KeyScores:
    """What each key adds to each case. Common keys get a full row, since a matrix product is the fastest sum."""

    def __init__(self, bm25: BM25, case_count: int, found: Matches, weights: Floats) -> None:
        self._found, self._starts, self._weights = found, bounds_of(found.frequencies), weights.astype(np.float32)
        self._values = bm25.saturate(found.cases, found.counts)
        self._is_common = found.frequencies > _COMMON * case_count
        self._common = np.zeros((np.count_nonzero(self._is_common), case_count), np.float32)
        for row, key in zip(self._common, np.flatnonzero(self._is_common).tolist(), strict=True):
            postings = slice(*self._starts[key : key + 2])
            row[found.cases[postings]] = self._values[postings]

    def add_to(self, scores: Floats, passages: Ints, keys: Ints) -> None:
        """To (passages, cases) scores, from each distinct pair of passage and key."""
        common, weights = self._is_common[keys], self._weights[keys]
        if len(self._common):
            queries = np.zeros((len(scores), len(self._common)), np.float32)
            queries[passages[common], np.cumsum(self._is_common)[keys[common]] - 1] = weights[common]
            scores += queries @ self._common

        sizes = self._found.frequencies[keys] * ~common
        postings = spread(self._starts[keys], sizes)
        cells = (passages * scores.shape[1]).repeat(sizes) + self._found.cases.take(postings)
        np.add.at(scores.ravel(), cells, weights.repeat(sizes) * self._values.take(postings))
