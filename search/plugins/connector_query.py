"""A query's tree as a Whoosh Query."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from whoosh.matching import ListMatcher, NullMatcher
from whoosh.query import Query

from noteup.search.query.nodes import (
    Node,
    wanted_words,
)

from .whoosh_index import Defaults, index_of


class ConnectorQuery(Query):
    def __init__(self, fields: dict[str, float], tree: Node) -> None:
        self._defaults: Defaults = tuple(fields.items())
        self.fieldname, self.tree, self.boost = next(iter(fields)), tree, 1.0

    def _identity(self) -> tuple[object, ...]:
        return self._defaults, self.fieldname, self.tree, self.boost

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConnectorQuery) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return str(self.tree)

    __unicode__ = __repr__ = __str__

    def estimate_size(self, ixreader: Any) -> int:
        return int(ixreader.doc_count())

    def matcher(self, searcher: Any, context: Any = None) -> Any:
        whole, size = searcher.get_parent(), searcher.doc_count_all()
        if not size:
            return NullMatcher()
        first = next((offset for segment, offset in whole.leaf_searchers() if segment is searcher), 0)
        matched, scores = (
            each[first : first + size] for each in index_of(whole.reader(), self._defaults).run(self.tree)
        )
        if not matched.any():
            return NullMatcher()
        terms = partial(self._terms_in_every_field, whole.reader())
        documents, weights = np.flatnonzero(matched).tolist(), (self.boost * scores[matched]).tolist()
        return _ConnectorMatcher(documents, weights, searcher.reader(), terms)

    def _terms_in_every_field(self, reader: Any) -> set[tuple[str, bytes]]:
        """Asked for all fields at once, Whoosh gives only the first one's."""
        names = [leaf.fieldname for leaf in self.leaves()]
        return {term for name in names for term in self.existing_terms(reader, expand=True, fieldname=name)}

    def leaves(self) -> Iterator["ConnectorQuery"]:
        """To highlight a field, Whoosh asks the leaves that are in it for their terms."""
        for name in dict.fromkeys([*dict(self._defaults), *(own for own, _ in wanted_words(self.tree) if own)]):
            leaf = copy(self)
            leaf.fieldname = name
            yield leaf

    def expanded_terms(self, ixreader: Any, phrases: bool = True) -> list[tuple[str, str]]:
        terms = index_of(ixreader, self._defaults).wanted_terms(self.fieldname, self.tree)
        return [(self.fieldname, term) for term in terms]


class _ConnectorMatcher(ListMatcher):
    def __init__(
        self, documents: list[int], weights: list[float], reader: Any, terms: Callable[[], set[tuple[str, bytes]]]
    ) -> None:
        super().__init__(documents, weights)
        self._reader, self._terms = reader, terms

    def max_quality(self) -> float:
        """With any finite quality, Whoosh's top-k shortcuts drop true hits from a compound query."""
        return float("inf")

    block_quality = max_quality

    def term_matchers(self) -> list["_HeldTerm"]:
        """For a search with `terms=True`."""
        held = (term for term in self._terms() if term in self._reader)
        return [_HeldTerm(self, term, set(self._reader.postings(*term).all_ids())) for term in held]


@dataclass(frozen=True)
class _HeldTerm:
    """As much of a term's matcher as Whoosh needs to note it for each hit that holds it."""

    _hits: ListMatcher
    _term: tuple[str, bytes]
    _holders: set[int]

    def is_active(self) -> bool:
        return bool(self._hits.is_active() and self.id() in self._holders)

    def id(self) -> int:
        return int(self._hits.id())

    def term(self) -> tuple[str, bytes]:
        return self._term
