"""Running a query's tree on any Whoosh index, ours or a user's, as Library runs it on ours."""

from dataclasses import replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.arrays.ranges import Flags, Floats
from noteup.analyzers.errors import QueryError
from noteup.indexer.codec import ArrayCodec
from noteup.indexer.fields import FIELD_SPECS
from noteup.search.bm25 import BM25, FOR_QUERIES
from noteup.search.hits.word_scores import exact_scores
from noteup.search.query.matching import Matcher, matching_cases
from noteup.search.query.nodes import (
    KEYWORD_FIELDS,
    AllOf,
    AnyOf,
    AtLeast,
    ButNot,
    InField,
    Keyword,
    Near,
    Node,
    Phrase,
    Wildcard,
    Word,
    wanted_words,
)
from noteup.search.query.views import SegmentView, View

from .stock import StockView

Defaults = tuple[tuple[str, float], ...]  # each default field with its boost


class WhooshIndex:
    """One of Whoosh's readers as a View of each segment. Queries call its main default field "text"."""

    def __init__(self, reader: Any, defaults: Defaults) -> None:
        segments = [segment for segment, _ in reader.leaf_readers() if segment.doc_count_all()]
        names = [name for name, _ in defaults]
        is_ours = any(isinstance(segment.codec(), ArrayCodec) for segment in segments)
        self._main = "text" if is_ours or "text" in names else max(names, key=reader.field_length)
        self.views: list[View] = [
            SegmentView(each.codec().snapshot, each.codec().placed_leaf) if is_ours else StockView(each, self._main)
            for each in segments
        ]
        self._boosts = {self.field_for(name): boost for name, boost in defaults}
        self._latest: tuple[Node, Flags, Floats] | None = None

    def field_for(self, name: str) -> str:
        return "text" if name == self._main else name

    @cached_property
    def _live(self) -> Flags:
        return np.concatenate([view.live for view in self.views])

    @cached_property
    def _scorers(self) -> dict[str, BM25]:
        return {
            field: BM25(np.concatenate([view.lengths(field) for view in self.views]), self._live, FOR_QUERIES)
            for field in self._boosts
            if field not in KEYWORD_FIELDS
        }

    def run(self, tree: Node) -> tuple[Flags, Floats]:
        """Whether each document matches, and its score. Whoosh asks once for each segment, so the answer is kept."""
        if not self._latest or self._latest[0] != tree:
            matchers = [Matcher(view) for view in self.views]
            anywhere = tree if list(self._boosts) == ["text"] else _in_any_of(list(self._boosts), tree)
            matched, scores = matching_cases(matchers, anywhere) & self._live, np.zeros(len(self._live), np.float32)
            for field, bm25 in self._scorers.items():
                in_field = matchers if field == "text" else [Matcher(view, field) for view in self.views]
                scores += self._boosts[field] * exact_scores(in_field, tree, bm25)
            self._latest = tree, matched, scores
        return self._latest[1:]

    def wanted_terms(self, name: str, tree: Node) -> set[str]:
        """The terms of one field that count towards a match."""
        field = self.field_for(name)
        if field in KEYWORD_FIELDS:
            return set()
        words = [word for own, word in wanted_words(tree) if own == field or (not own and field in self._boosts)]
        return {
            view.terms(field)[term]
            for view in self.views
            for word in words
            if view.is_indexed(field, word)
            for term in view.spellings(field, word).tolist()
        }


_open: WeakKeyDictionary[Any, dict[Defaults, WhooshIndex]] = WeakKeyDictionary()


def index_of(reader: Any, defaults: Defaults) -> WhooshIndex:
    """Kept for as long as the reader is."""
    known = _open.setdefault(reader, {})
    if defaults not in known:
        known[defaults] = WhooshIndex(reader, defaults)
    return known[defaults]


def _in_any_of(fields: list[str], node: Node) -> Node:
    """Each word, phrase and proximity may be in any one of the fields."""
    match node:
        case AnyOf(operands) | AllOf(operands):
            return replace(node, operands=tuple(_in_any_of(fields, each) for each in operands))
        case ButNot(wanted, unwanted):
            return ButNot(_in_any_of(fields, wanted), _in_any_of(fields, unwanted))
        case Word() | Wildcard() | Phrase() | Near() | AtLeast():
            if not (choices := [each for field in fields if (each := _in_field(field, node))]):
                raise QueryError(f"{node} cannot be looked for in the {' or '.join(fields)} field.")
            return AnyOf(tuple(choices))
    return node


def _in_field(field: str, node: Node) -> Node | None:
    """None where the field holds keys, and this cannot be one."""
    if not (finds := field in FIELD_SPECS and FIELD_SPECS[field].finds):
        return InField(field, node)
    if not isinstance(node, Word | Wildcard | Phrase):
        return None
    value = node.written if isinstance(node, Phrase) else node.text
    try:
        finds(Strings.of([]), value, ())
    except QueryError:
        return None
    return Keyword(field, value)
