"""What a query needs of a segment, and that of a Noteup index. `plugins/stock.py` has the same for a stock one."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints
from noteup.analyzers.errors import QueryError
from noteup.indexer.snapshot.keywords import keyword_cases
from noteup.indexer.snapshot.leaf import Leaf
from noteup.indexer.snapshot.snapshot import Snapshot

from .nodes import Wildcard, Word

MAX_WILDCARD_WORDS = 50_000


class View(Protocol):
    """Terms are numbered by their place in a field's sorted list, and positions run on through all its cases."""

    @property
    def size(self) -> int: ...
    @property
    def live(self) -> Flags: ...
    def lengths(self, field: str) -> Floats: ...
    def terms(self, field: str) -> Strings: ...
    def spellings(self, field: str, word: Word | Wildcard) -> Ints:
        """The terms that a word of a query stands for."""

    def is_indexed(self, field: str, word: Word | Wildcard) -> bool:
        """False for a word that the field's analyzer drops."""

    def offsets(self, field: str, phrase: Sequence[Word | Wildcard]) -> dict[int, Word | Wildcard]:
        """The words of a phrase that are indexed, by how many positions each stands after the first."""

    def positions(self, field: str, terms: Ints) -> Ints: ...
    def keyword_cases(self, field: str, value: str) -> Flags: ...
    def bounds(self, field: str, unit: str) -> Ints:
        """Of each "case", "s" (sentence) or "p" (paragraph)."""

    def parts(self) -> Ints:
        """The Part of each sentence."""

    def dates(self) -> Ints: ...


@dataclass(frozen=True)
class SegmentView:
    """With `case`, it sees the text of only that one."""

    snapshot: Snapshot
    leaf: Leaf
    case: int | None = None

    @property
    def size(self) -> int:
        return len(self.leaf.live)

    @property
    def live(self) -> Flags:
        return self.leaf.live

    def lengths(self, field: str) -> Floats:
        return self.leaf.segment.measures["length"] if field == "text" else np.diff(self.leaf.field(field).case_bounds)

    def terms(self, field: str) -> Strings:
        return self.leaf.field(field).terms

    def spellings(self, field: str, word: Word | Wildcard) -> Ints:
        if isinstance(word, Wildcard):
            return matching(self.terms(field), word.text)
        if is_inflected(field, word):
            return self.leaf.fields[field].inflections(self.snapshot.word_keys([word.text]).lemmas)
        return spelled_as(self.terms(field), word.text)

    def is_indexed(self, field: str, word: Word | Wildcard) -> bool:
        return True

    def offsets(self, field: str, phrase: Sequence[Word | Wildcard]) -> dict[int, Word | Wildcard]:
        return dict(enumerate(phrase))

    def keyword_cases(self, field: str, value: str) -> Flags:
        return keyword_cases(self.snapshot, self.leaf, field, value)

    def positions(self, field: str, terms: Ints) -> Ints:
        inverted = self.leaf.fields[field]
        if self.case is not None and field == "text":
            return np.sort(inverted.in_case(terms, self.case).values + inverted.case_bounds[self.case]).astype(
                np.uint32
            )
        return inverted.positions_of(terms)

    def bounds(self, field: str, unit: str) -> Ints:
        return (
            self.leaf.segment.bounds[unit]
            if field == "text" and unit != "case"
            else self.leaf.field(field).narrow_bounds
        )

    def parts(self) -> Ints:
        return self.leaf.segment.store.sentence_flags.values >> 1

    def dates(self) -> Ints:
        return self.leaf.segment.store.dates


def is_inflected(field: str, word: Word) -> bool:
    """Names and numbers are not: Woods in a title is no wood."""
    return word.inflected and field == "text" and not word.text[0].isdigit()


def spelled_as(terms: Strings, word: str) -> Ints:
    """A word's term. A provision also finds its subsections: `12` finds `12(b)(6)`."""
    own = terms.find(word)
    return np.array(
        [*([] if own is None else [own]), *(terms.starting_with(f"{word}(") if word[0].isdigit() else ())], np.int64
    )


def matching(terms: Strings, wildcard: str) -> Ints:
    root = re.split(r"[*?]", wildcard)[0]
    span = terms.starting_with(root)
    found = np.arange(span.start, span.stop)
    if wildcard != f"{root}*":
        fits = re.compile(fnmatch.translate(wildcard)).match
        found = found[[bool(fits(word)) for word in terms.cached_list[span.start : span.stop]]]
    if len(found) > MAX_WILDCARD_WORDS:
        raise QueryError(
            f"{wildcard} matches more than {MAX_WILDCARD_WORDS:,} different words; give more letters, as in negligen!"
        )
    return found
