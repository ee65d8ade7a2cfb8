"""A snapshot with what searches work out from it once and then share."""

from functools import cached_property, lru_cache, partial

import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.indexer.snapshot.graph import Graph
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.indexer.snapshot.usual_name import as_usually_cited

from .bm25 import BM25, FOR_DRAFTS, FOR_QUERIES
from .citator.history import adverse_history
from .hits.facets import FacetValues
from .hits.word_scores import WordScorer
from .results import Citing, Profile


class Collection:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._histories: dict[int, tuple[Citing, ...]] = {}
        self.listed = lru_cache(1 << 12)(partial(as_usually_cited, snapshot))
        self._facets: dict[str, FacetValues] = {}

    @cached_property
    def for_queries(self) -> BM25:
        return BM25(self.snapshot.measure("length"), self.snapshot.live, FOR_QUERIES)

    @cached_property
    def word_scorer(self) -> WordScorer:
        return WordScorer(self.snapshot, self.for_queries)

    @cached_property
    def for_drafts(self) -> BM25:
        return BM25(self.snapshot.measure("length"), self.snapshot.live, FOR_DRAFTS)

    @cached_property
    def graph(self) -> Graph:
        return Graph.of(self.snapshot)

    @cached_property
    def themes(self) -> dict[str, Floats]:
        """(cases, dimensions) for "topics" and "vector"."""
        leaves = self.snapshot.leaves
        return {
            name: np.concatenate([leaf.columns[name].values for leaf in leaves], dtype=np.float32)
            for name in ("topics", "vector")
        }

    def facet(self, name: str) -> FacetValues:
        if name not in self._facets:
            self._facets[name] = FacetValues.of(self.snapshot, name)
        return self._facets[name]

    def profile(self, number: int) -> Profile:
        if number not in self._histories:
            self._histories[number] = adverse_history(self.snapshot, number)
        snapshot, group = self.snapshot, self.snapshot.duplicates.of(number)
        is_outdated = group[0] != number and snapshot.as_copy(group[0]).is_newer_than(snapshot.as_copy(number))
        return Profile(
            **vars(self.listed(number)),
            history=self._histories[number],
            copies=tuple(snapshot.id(other) for other in group if other != number),
            newer_copy=snapshot.id(group[0]) if is_outdated else "",
        )
