"""What an analyzer takes and gives: many texts at once, and the terms of them all."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from .arrays.ranges import Ints, bounds_of
from .cases.citations import Citation, find_citations
from .cases.full_references import full_references
from .cases.home import home_of
from .cases.parties import CaseName, find_names
from .cases.pinpoints import Reference
from .jurisdictions.law import Scope, law_with
from .mining.corpus import Corpus
from .statutes.provisions import Provision
from .statutes.resolve import find_provisions
from .structure.parts import find_parts
from .text.folding import merge_vocabularies
from .text.tokens import Tokens

Result = TypeVar("Result")
Token = tuple[str, int, int, int]  # its term, position, start and end


class Batch:
    """Some texts, with each reading of them done once however many analyzers ask for it."""

    def __init__(self, texts: Sequence[str], scopes: Sequence[Scope] = ()) -> None:
        """Without `scopes`, each text's jurisdiction is read from its head."""
        self.texts, self._scopes = texts, scopes
        self._applied: dict[object, Any] = {}

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self.texts)

    @cached_property
    def parts(self) -> Ints:
        return find_parts(self.tokens)

    @cached_property
    def scopes(self) -> Sequence[Scope]:
        return self._scopes or [law_with().scope(home_of(text, law_with())) for text in self.texts]

    @cached_property
    def citations(self) -> list[Citation]:
        return find_citations(self.tokens, self.scopes)

    @cached_property
    def names(self) -> list[CaseName]:
        return find_names(self.tokens, self.citations)

    @cached_property
    def full_references(self) -> list[Reference]:
        return full_references(self.tokens.text, self.citations, self.names)

    @cached_property
    def provisions(self) -> list[list[Provision]]:
        return find_provisions(self.tokens, self.scopes)

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus.of_tokens(self.tokens)

    def apply(self, method: Callable[[Corpus], Result]) -> Result:
        """What a model's method finds in the corpus."""
        if method not in self._applied:
            self._applied[method] = method(self.corpus)
        result: Result = self._applied[method]
        return result


@dataclass(frozen=True)
class FoundTerms:
    """The tokens of a batch, text after text. Offsets and positions count through the whole batch."""

    words: list[str]  # distinct and sorted
    terms: Ints  # for each token, its place in `words`
    text_bounds: Ints
    starts: Ints
    ends: Ints
    positions: Ints | None = None  # unless each token simply has the next

    @classmethod
    def of(cls, by_text: Sequence[Sequence[Token]]) -> "FoundTerms":
        tokens = list(chain.from_iterable(by_text))
        words, (terms,) = merge_vocabularies([[token[0] for token in tokens]])
        positions, starts, ends = np.array([token[1:] for token in tokens], np.int64).reshape(-1, 3).T
        return cls(words, terms, bounds_of(list(map(len, by_text))), starts, ends, positions)

    @classmethod
    def of_labels(cls, by_text: Sequence[Sequence[str]]) -> "FoundTerms":
        """Terms that stand at no one place in their text."""
        return cls.of([[(label, position, 0, 0) for position, label in enumerate(row)] for row in by_text])

    def __iter__(self) -> Iterator[Token]:
        words = map(self.words.__getitem__, self.terms.tolist())
        positions = range(len(self.terms)) if self.positions is None else self.positions.tolist()
        return zip(words, positions, self.starts.tolist(), self.ends.tolist(), strict=True)
