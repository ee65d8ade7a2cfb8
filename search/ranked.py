"""Scoring and matching a query."""

from functools import cached_property

import numpy as np

from ..analyzers.arrays import Floats, Ints, distinct
from ..analyzers.keys import extend
from ..indexer.postings import Matches
from ..indexer.snapshot import Leaf
from .bm25 import BM25, Found
from .matching import inflections, phrase_starts
from .query import Query
from .results import Passage
from .snippets import snippet

_STEM_WEIGHT, _BIGRAM_WEIGHT = 1.0, 0.5


class Search:
    """A word matches by its lemma. Its stem, and its standing next to the word after it, add to the score."""

    def __init__(self, bm25: BM25, query: Query) -> None:
        self._bm25, self._snapshot, self._query = bm25, bm25.snapshot, query
        self._spans: dict[int, list[tuple[Ints, int]]] = {}
        keys = self._snapshot.word_keys(query.words)
        content = keys.stems != 0
        self._stems = keys.stems[content]
        # Stop words count only where they are required, or are all there is.
        self._lemmas = keys.lemmas if query.phrases or not len(self._stems) else keys.lemmas[content]

    def run(self) -> tuple[Floats, Ints]:
        """The score of every case, and the numbers of those that match."""
        required = [Found.of(self._snapshot, "lemmas", self._lemmas)]
        if self._query.phrases:
            required.append(self._phrases)
        scores = sum(map(self._bm25.score, required[1:]), self._bm25.score(required[0]))
        numbers = self._with_all(required) if self._query.phrases else np.flatnonzero(scores)
        scores += self._bm25.score(Found.of(self._snapshot, "stems", self._stems), _STEM_WEIGHT)
        if len(self._stems) > 1:
            bigrams = extend(self._stems[:-1], self._stems[1:])
            scores += self._bm25.score(Found.of(self._snapshot, "bigrams", bigrams), _BIGRAM_WEIGHT)
        return scores, numbers

    def snippet(self, number: int) -> Passage:
        leaf, _ = self._snapshot.locate(number)
        if leaf.first not in self._spans:
            self._spans[leaf.first] = self._find_spans(leaf)
        return snippet(self._snapshot, number, self._spans[leaf.first])

    def _find_spans(self, leaf: Leaf) -> list[tuple[Ints, int]]:
        """For each word and phrase, the positions at which it starts in a segment, and its length."""
        text = leaf.segment.fields["text"]
        words = [(inflections(text, key), 1) for key in distinct(np.sort(self._lemmas))]
        return words + [(phrase_starts(text, phrase), len(phrase)) for phrase in self._query.phrases]

    @cached_property
    def _phrases(self) -> Found:
        by_leaf = []
        for leaf in self._snapshot.leaves:
            text = leaf.segment.fields["text"]
            rows = [text.count_by_case(phrase_starts(text, phrase)) for phrase in self._query.phrases]
            cases, counts = map(np.concatenate, zip(*rows, strict=True))
            by_leaf.append(leaf.without_deleted(Matches(np.array([len(row[0]) for row in rows]), cases, counts)))
        return Found.gather(by_leaf, len(self._query.phrases))

    def _with_all(self, required: list[Found]) -> Ints:
        held = np.zeros(self._snapshot.size, np.int64)
        for found in required:
            for leaf, matches in zip(self._snapshot.leaves, found.by_leaf, strict=True):
                np.add.at(held, matches.cases.astype(np.int64) + leaf.first, 1)
        return np.flatnonzero(held == sum(len(found.frequencies) for found in required))
