"""A segment of a stock Whoosh index as a View: its postings are read into arrays, and matched by the same code."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any
from weakref import proxy

import numpy as np
from whoosh.analysis import StopFilter
from whoosh.fields import DATETIME

from noteup.analyzers.analysis import MARKS
from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, distinct
from noteup.analyzers.errors import QueryError
from noteup.analyzers.jurisdictions.law import law_with
from noteup.analyzers.text.lemmas import lemma
from noteup.indexer.fields import FIELD_SPECS
from noteup.search.query.nodes import Wildcard, Word
from noteup.search.query.views import is_inflected, matching, spelled_as

_STRIDE = 1 << 24  # positions set aside for each document
_ANY_MARK = frozenset(mark for marks in MARKS.values() for mark in marks)


class StockView:
    """`text_field` is the index's own name for what queries call the text."""

    def __init__(self, reader: Any, text_field: str) -> None:
        self._reader: Any = proxy(reader)  # views are kept for as long as their reader is, so must not keep it
        self._text_field, self.size = text_field, reader.doc_count_all()
        self._terms: dict[str, Strings] = {}
        self._marks: dict[tuple[str, str], Ints] = {}

    def _name(self, field: str) -> str:
        name = self._text_field if field == "text" else field
        if name not in self._reader.schema or not self._reader.schema[name].indexed:
            raise QueryError(f"This index has no {name} field to search.")
        return name

    @cached_property
    def live(self) -> Flags:
        return np.array([not self._reader.is_deleted(number) for number in range(self.size)], bool)

    def lengths(self, field: str) -> Floats:
        name = self._name(field)
        return np.array([self._reader.doc_field_length(number, name) or 0 for number in range(self.size)], np.float32)

    def terms(self, field: str) -> Strings:
        if field not in self._terms:
            words = (term.decode() for term in self._reader.lexicon(self._name(field)))
            self._terms[field] = Strings.of(word for word in words if word not in _ANY_MARK)
        return self._terms[field]

    def _analyzed(self, field: str, word: str) -> list[str]:
        """A word as the field's own filters leave it: stemmed, perhaps, or dropped."""
        return list(self._reader.schema[self._name(field)].process_text(word, mode="query"))

    def is_indexed(self, field: str, word: Word | Wildcard) -> bool:
        return isinstance(word, Wildcard) or bool(self._analyzed(field, word.text))

    def offsets(self, field: str, phrase: Sequence[Word | Wildcard]) -> dict[int, Word | Wildcard]:
        """A StopFilter either closes the gap that it makes, or leaves it."""
        kept = {place: word for place, word in enumerate(phrase) if self.is_indexed(field, word)} or {0: phrase[0]}
        steps = getattr(self._reader.schema[self._name(field)].analyzer, "items", [])
        if any(isinstance(step, StopFilter) and not step.renumber for step in steps):
            return {place - min(kept): word for place, word in kept.items()}
        return dict(enumerate(kept.values()))

    def spellings(self, field: str, word: Word | Wildcard) -> Ints:
        terms, forms = self.terms(field), [word.text]
        if field == "text" and not self.is_indexed(field, word):
            raise QueryError(f"The {self._text_field} field does not index the word {word.text!r}; leave it out.")
        found = [np.empty(0, np.int64)]
        if isinstance(word, Wildcard):
            found.append(matching(terms, word.text))
            # A stem may be shorter than the root that was typed: `warranty!` should find "warranti".
            forms = [root] if (root := word.text.removesuffix("*")).isalpha() else []
        elif is_inflected(field, word):
            found.append(np.array(self._by_lemma.get(lemma(word.text), []), np.int64))
            forms.append(lemma(word.text))
        for form in forms:
            analyzed = self._analyzed(field, form)
            found.append(spelled_as(terms, analyzed[0] if len(analyzed) == 1 else form))
        return np.unique(np.concatenate(found))

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        by_lemma = defaultdict(list)
        for term, word in enumerate(self.terms("text").tolist()):
            by_lemma[lemma(word)].append(term)
        return by_lemma

    def positions(self, field: str, terms: Ints) -> Ints:
        return self._read(field, [self.terms(field)[term] for term in terms.tolist()])

    def _read(self, field: str, words: list[str]) -> Ints:
        positions = []
        for word in words:
            postings = self._reader.postings(self._name(field), word)
            while postings.is_active():
                places = postings.value_as("positions") if postings.supports("positions") else [0]
                positions += [postings.id() * _STRIDE + place for place in places]
                postings.next()
        return distinct(np.sort(np.array(positions, np.int64)))

    def keyword_cases(self, field: str, value: str) -> Flags:
        finds = FIELD_SPECS[field].finds
        assert finds
        found = np.zeros(self.size, bool)
        law, analyzer = law_with(), self._reader.schema[self._name(field)].analyzer
        names = [name] if (name := getattr(analyzer, "jurisdiction", "")) else law.jurisdictions
        terms = finds(self.terms(field), value, list(map(law.scope, names)))
        found[self.positions(field, terms) // _STRIDE] = True
        return found

    def bounds(self, field: str, unit: str) -> Ints:
        """Beside the text, a field without marks, such as a title, is one sentence."""
        documents = np.arange(self.size + 1) * _STRIDE
        if unit == "case":
            return documents
        if (field, unit) not in self._marks:
            marks = [mark for mark in MARKS[unit] if (self._name(field), mark) in self._reader]
            if not marks and field == "text" and len(self.terms(field)):
                raise QueryError(f"/s and /p need the {self._text_field} field to be indexed with LegalAnalyzer().")
            self._marks[field, unit] = np.union1d(documents, self._read(field, marks))
        return self._marks[field, unit]

    def parts(self) -> Ints:
        raise QueryError("part: works only on an index that `noteup index` built.")

    def dates(self) -> Ints:
        dates, field = np.zeros(self.size, np.int64), self._reader.schema[self._name("date")]
        if not isinstance(field, DATETIME):
            raise QueryError("date: needs the date field to be a DATETIME.")
        for term in field.sortable_terms(self._reader, "date"):
            dates[list(self._reader.postings("date", term).all_ids())] = field.from_bytes(term).toordinal()
        return dates
