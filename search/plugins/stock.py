"""The same queries on a stock Whoosh index: its postings are read into arrays, and matched by the same code."""

from collections import defaultdict
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary, proxy

import numpy as np
from whoosh.matching import ListMatcher, NullMatcher
from whoosh.query import Query

from noteup.analyzers.analysis import PARAGRAPH_MARK, SENTENCE_MARK
from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.arrays.ranges import Ints, distinct
from noteup.analyzers.text.lemmas import lemma
from noteup.search.query.lexemes import QueryError
from noteup.search.query.matching import Matcher
from noteup.search.query.nodes import Node

_STRIDE = 1 << 24  # positions set aside for each document


class StockView:
    def __init__(self, reader: Any, text_field: str) -> None:
        self._reader, self._text_field, self.size = proxy(reader), text_field, reader.doc_count_all()
        self._terms: dict[str, Strings] = {}
        self._marks: dict[str, Ints] = {}

    def _name(self, field: str) -> str:
        name = self._text_field if field == "text" else field
        if name not in self._reader.schema:
            raise QueryError(f"This index has no {name} field.")
        return name

    def terms(self, field: str) -> Strings:
        if field not in self._terms:
            self._terms[field] = Strings.of(term.decode() for term in self._reader.lexicon(self._name(field)))
        return self._terms[field]

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        by_lemma = defaultdict(list)
        for term, word in enumerate(self.terms("text").tolist()):
            by_lemma[lemma(word)].append(term)
        return by_lemma

    def inflections(self, word: str) -> Ints:
        return np.array(self._by_lemma.get(lemma(word), []), np.int64)

    def positions(self, field: str, terms: Ints) -> Ints:
        words = [
            word for term in terms.tolist() if (word := self.terms(field)[term]) not in (SENTENCE_MARK, PARAGRAPH_MARK)
        ]
        return self._read(field, words)

    def _read(self, field: str, words: list[str]) -> Ints:
        positions = []
        for word in words:
            postings = self._reader.postings(self._name(field), word)
            while postings.is_active():
                places = postings.value_as("positions") if postings.supports("positions") else [0]
                positions += [postings.id() * _STRIDE + place for place in places]
                postings.next()
        return distinct(np.sort(np.array(positions, np.int64)))

    def bounds(self, field: str, unit: str) -> Ints:
        documents = np.arange(self.size + 1) * _STRIDE
        if field != "text" or unit == "case":
            return documents
        if unit not in self._marks:
            mark = SENTENCE_MARK if unit == "s" else PARAGRAPH_MARK
            if self.terms(field).find(mark) is None:
                raise QueryError("/s and /p need a field that was indexed with LegalAnalyzer.")
            self._marks[unit] = np.union1d(documents, self._read(field, [mark]))
        return self._marks[unit]

    def parts(self) -> Ints:
        raise QueryError("part: works only through Noteup's own Library.")

    def dates(self) -> Ints:
        """From a DATETIME field named `date`."""
        dates, field = np.zeros(self.size, np.int64), self._reader.schema[self._name("date")]
        for term in field.sortable_terms(self._reader, "date"):
            dates[list(self._reader.postings("date", term).all_ids())] = field.from_bytes(term).toordinal()
        return dates


_VIEWS: WeakKeyDictionary[Any, dict[str, StockView]] = WeakKeyDictionary()


class ConnectorQuery(Query):
    def __init__(self, fieldname: str, tree: Node) -> None:
        self.fieldname, self.tree, self.boost = fieldname, tree, 1.0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConnectorQuery) and (self.fieldname, self.tree) == (other.fieldname, other.tree)

    def __hash__(self) -> int:
        return hash((self.fieldname, self.tree))

    def __str__(self) -> str:
        return str(self.tree)

    __unicode__ = __repr__ = __str__

    def estimate_size(self, ixreader: Any) -> int:
        return int(ixreader.doc_count())

    def matcher(self, searcher: Any, context: Any = None) -> Any:
        reader = searcher.reader()
        matcher = Matcher(_VIEWS.setdefault(reader, {}).setdefault(self.fieldname, StockView(reader, self.fieldname)))
        documents = [
            number for number in np.flatnonzero(matcher.cases(self.tree)).tolist() if not reader.is_deleted(number)
        ]
        counts = (each.counts(node) for each, node in matcher.evidence(self.tree))
        scores = sum((count / (count + 1.2) for count in counts), np.ones(matcher.view.size))
        return ListMatcher(documents, (self.boost * scores[documents]).tolist()) if documents else NullMatcher()
