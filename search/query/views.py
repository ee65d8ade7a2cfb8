"""What a query needs of a segment, and that of a Noteup index. `stock.py` has the same for a stock one."""

import fnmatch
import re
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.arrays.ranges import Ints
from noteup.indexer.snapshot.snapshot import Leaf, Snapshot

from .lexemes import QueryError

MAX_WILDCARD_WORDS = 50_000


class View(Protocol):
    """Terms are numbered by their place in a field's sorted list, and positions run on through all its cases."""

    @property
    def size(self) -> int: ...
    def terms(self, field: str) -> Strings: ...
    def inflections(self, word: str) -> Ints: ...
    def positions(self, field: str, terms: Ints) -> Ints: ...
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

    def terms(self, field: str) -> Strings:
        if field not in self.leaf.fields:
            remedy = "`noteup train categories`" if field == "category" else "`noteup index` without --no-models"
            raise QueryError(f"This index has no {field} field yet; run {remedy}.")
        return self.leaf.fields[field].terms

    def inflections(self, word: str) -> Ints:
        return self.leaf.fields["text"].inflections(self.snapshot.word_keys([word]).lemmas)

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
            else self.leaf.fields[field].narrow_bounds
        )

    def parts(self) -> Ints:
        return self.leaf.segment.store.sentence_flags.values >> 1

    def dates(self) -> Ints:
        return self.leaf.segment.store.dates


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
