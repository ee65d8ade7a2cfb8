"""A page of hits, with counts over all of them and a spelling suggestion if there are none."""

import datetime
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal, get_args

import numpy as np

from noteup.analyzers.arrays.ranges import Ints
from noteup.analyzers.errors import UsageError
from noteup.indexer.segment.store import UNDATED
from noteup.search.collection import Collection
from noteup.search.display.snippets import snippet
from noteup.search.filters import Filter, best
from noteup.search.results import Hit, Passage, Ranking

from .run import Search
from .suggestion import respelled

Order = Literal["relevance", "date", "oldest", "cited"]
_ORDERS = get_args(Order)
Facet = Literal["court", "year", "concept", "statute"]


@dataclass(frozen=True, kw_only=True)
class Hits(Ranking[Hit]):
    _search: Search = field(repr=False, compare=False)
    _collection: Collection = field(repr=False, compare=False)
    _numbers: Ints = field(repr=False, compare=False)

    @classmethod
    def page(cls, collection: Collection, search: Search, where: Filter, order: Order, k: int, page: int) -> "Hits":
        if order not in _ORDERS or page < 1:
            raise UsageError(f"Pages count from 1, and sort by {', '.join(_ORDERS)}.")
        snapshot, scores = collection.snapshot, search.scores
        numbers, undated = where.apply(snapshot, search.matched)
        if order == "relevance":
            rows = best(snapshot, scores, numbers, k * page)
        else:
            keys = collection.graph.times_cited if order == "cited" else snapshot.dates
            keys = np.where(keys == UNDATED, -1e9, -keys) if order == "oldest" else keys
            rows = best(snapshot, scores, numbers, k * page, keys)

        def show(number: int) -> Passage:
            return snippet(snapshot, number, search.places(number))

        hits = [
            Hit(case_id, score, partial(collection.profile, number), partial(show, number))
            for case_id, score, number in rows[k * (page - 1) :]
        ]
        return cls(
            hits,
            len(numbers),
            undated + search.undated,
            search.added,
            _search=search,
            _collection=collection,
            _numbers=numbers,
        )

    @property
    def reading(self) -> str:
        """How the query was read."""
        return self._search.reading

    def counts(self, facet: Facet, most: int | None = 10) -> list[tuple[str, int]]:
        """How many of all the hits have each value, commonest first; years in order."""
        snapshot = self._collection.snapshot
        if facet == "year":
            days = snapshot.dates[self._numbers]
            years = (
                (days[days != UNDATED] - datetime.date(1970, 1, 1).toordinal())
                .astype("datetime64[D]")
                .astype("datetime64[Y]")
            )
            return [(str(year), int(count)) for year, count in zip(*np.unique(years, return_counts=True), strict=True)]
        is_hit = np.zeros(snapshot.size, bool)
        is_hit[self._numbers] = True
        return self._collection.facet(facet).commonest(is_hit, most)

    @cached_property
    def suggestion(self) -> str | None:
        """If nothing was found: the query with each unknown word respelled as a like one in the index."""
        return None if self.total else respelled(self._collection.snapshot, self._search.query)
