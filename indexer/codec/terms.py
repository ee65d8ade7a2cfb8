"""The terms and postings of array segments, as Whoosh's readers and matchers."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np
from whoosh.codec import base
from whoosh.matching import LeafMatcher, ReadTooFar
from whoosh.reading import TermInfo, TermNotFound

from noteup.analyzers.arrays.ranges import Flags, Ints
from noteup.analyzers.errors import QueryError
from noteup.indexer.fields import FIELD_SPECS
from noteup.indexer.schema import ASKED
from noteup.indexer.segment.field import Field

Term = tuple[str, bytes]

_NOWHERE = np.empty(0, np.uint32)


class ArrayTermsReader(base.TermsReader):
    def __init__(self, fields: dict[str, Field], keyword_cases: Callable[[str, str], Flags]) -> None:
        self._fields, self._keyword_cases = dict(sorted(fields.items())), lru_cache(64)(keyword_cases)

    def _positions(self, fieldname: str, text: bytes) -> Ints:
        """For a query's value, one position in each case that it finds."""
        if fieldname not in self._fields:
            return _NOWHERE
        field, term = self._fields[fieldname], text.decode()
        if not (term.startswith(ASKED) and FIELD_SPECS[fieldname].finds):
            return field.occurrences(term)
        try:
            return field.narrow_bounds[:-1][self._keyword_cases(fieldname, term.removeprefix(ASKED))]
        except QueryError:
            return _NOWHERE  # Whoosh's parser tries a word in every default field, be it a citation or not

    def indexed_field_names(self) -> list[str]:
        return list(self._fields)

    def __contains__(self, term: Term) -> bool:
        return len(self._positions(*term)) > 0

    def cursor(self, fieldname: str, fieldobj: Any) -> "ArrayCursor":
        return ArrayCursor(self, fieldname, self._fields.get(fieldname) or Field.of_keywords([]))

    def terms(self) -> Iterator[Term]:
        return self.terms_from("", b"")

    def terms_from(self, fieldname: str, prefix: bytes) -> Iterator[Term]:
        for name, field in self._fields.items():
            if name >= fieldname:
                first = field.terms.first_from(prefix.decode()) if name == fieldname else 0
                yield from ((name, field.terms[term].encode()) for term in range(first, len(field.terms)))

    def items(self) -> Iterator[tuple[Term, TermInfo]]:
        return self.items_from("", b"")

    def items_from(self, fieldname: str, prefix: bytes) -> Iterator[tuple[Term, TermInfo]]:
        return ((term, self.term_info(*term)) for term in self.terms_from(fieldname, prefix))

    def term_info(self, fieldname: str, text: bytes) -> TermInfo:
        if (fieldname, text) not in self:
            raise KeyError(text)
        field = self._fields[fieldname]
        cases, counts = field.count_by_case(self._positions(fieldname, text))
        lengths = field.case_bounds[cases + 1] - field.case_bounds[cases]
        facts = counts.sum(), len(cases), lengths.min(), lengths.max(), counts.max(), cases[0], cases[-1]
        return TermInfo(*map(int, facts))

    def matcher(self, fieldname: str, text: bytes, format_: Any, scorer: Any = None) -> "ArrayMatcher":
        if (fieldname, text) not in self:
            raise TermNotFound(f"No term {fieldname}:{text!r}")
        return ArrayMatcher(
            self._fields[fieldname], self._positions(fieldname, text), (fieldname, text), format_, scorer
        )


class ArrayCursor(base.FieldCursor):
    def __init__(self, reader: ArrayTermsReader, fieldname: str, field: Field) -> None:
        self._reader, self._fieldname, self._terms, self._place = reader, fieldname, field.terms, 0

    def _move(self, place: int) -> str | None:
        self._place = place
        return self.text()

    def first(self) -> str | None:
        return self._move(0)

    def next(self) -> str | None:
        return self._move(self._place + 1)

    def find(self, term: str | bytes) -> str | None:
        return self._move(self._terms.first_from(term.decode() if isinstance(term, bytes) else term))

    def is_valid(self) -> bool:
        return self._place < len(self._terms)

    def text(self) -> str | None:
        return self._terms[self._place] if self.is_valid() else None

    def term_info(self) -> TermInfo | None:
        return self._reader.term_info(self._fieldname, self._terms[self._place].encode()) if self.is_valid() else None


class ArrayMatcher(LeafMatcher):
    def __init__(self, field: Field, positions: Ints, term: Term, format_: Any, scorer: Any) -> None:
        self._term, self.format, self.scorer = term, format_, scorer
        self._case_bounds, self._positions = field.case_bounds, positions
        cases, counts = field.count_by_case(self._positions)
        self._cases: list[int] = cases.tolist()
        self._ends: list[int] = [0, *np.cumsum(counts).tolist()]
        self._place = 0

    def copy(self) -> "ArrayMatcher":
        return copy(self)

    def reset(self) -> None:
        self._place = 0

    def is_active(self) -> bool:
        return self._place < len(self._cases)

    def id(self) -> int:
        return self._cases[self._place]

    def all_ids(self) -> Iterator[int]:
        return iter(self._cases[self._place :])

    def next(self) -> None:
        if not self.is_active():
            raise ReadTooFar
        self._place += 1

    def skip_to(self, docnum: int) -> None:
        if not self.is_active():
            raise ReadTooFar
        self._place = bisect_left(self._cases, docnum, self._place)

    def weight(self) -> float:
        return float(self._ends[self._place + 1] - self._ends[self._place])

    def _case_positions(self) -> list[int]:
        positions = self._positions[self._ends[self._place] : self._ends[self._place + 1]]
        return list((positions - self._case_bounds[self.id()]).tolist())

    def value(self) -> bytes:
        return bytes(self.format.encode(self._case_positions())) if self.supports("positions") else b""

    def value_as(self, astype: str) -> Any:
        return self._case_positions() if astype == "positions" else super().value_as(astype)

    # With any finite quality, Whoosh's top-k shortcuts drop true hits.
    def supports_block_quality(self) -> bool:
        return False

    def max_quality(self) -> float:
        return float("inf")

    def block_quality(self) -> float:
        return float("inf")
