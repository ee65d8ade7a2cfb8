"""A Tally as it is stored and searched: for each key, the cases that hold it and their counts."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Self

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, Keys, run_bounds
from noteup.analyzers.text.hashing import FAMILY_SHIFT, Family

from .tally import KEY_SHIFT, Tally

# The keys of bigrams and then trigrams run on from here, and 37 bits tell them apart.
_FIRST_GRAM, _GRAM_BITS = Family.BIGRAM << FAMILY_SHIFT, 37
_GRAM_SHIFT = FAMILY_SHIFT + 1 - _GRAM_BITS


@dataclass(frozen=True)
class PostingLists(ABC):
    """One entry a posting, in order of key. The two kinds differ in how they store the keys."""

    cases: Ints
    counts: Ints

    @classmethod
    @abstractmethod
    def of(cls, tally: Tally) -> Self: ...

    @abstractmethod
    def spans(self, keys: Keys) -> tuple[Any, Any]:
        """Where each key's postings start, and where they end."""

    @abstractmethod
    def _posting_keys(self) -> Keys: ...

    def _tally(self) -> Tally:
        return Tally.of_columns(self._posting_keys(), self.cases, self.counts)

    def select(self, live: Flags) -> Self:
        return self.of(self._tally().select(live))

    @classmethod
    def concat(cls, parts: Sequence[Self], first_cases: Ints) -> Self:
        size = sum(len(part.cases) for part in parts)
        return cls.of(Tally.concat((part._tally() for part in parts), first_cases, size))


@dataclass(frozen=True)
class Postings(PostingLists):
    """For words and the like, which are few and have long lists: each key is stored once."""

    keys: Keys
    bounds: Ints

    @classmethod
    def of(cls, tally: Tally) -> Self:
        keys = tally.entries >> KEY_SHIFT
        bounds = run_bounds(keys)
        return cls(tally.cases, tally.counts, keys[bounds[:-1]], bounds.astype(np.uint32))

    def spans(self, keys: Keys) -> tuple[Ints, Ints]:
        keys = keys >> KEY_SHIFT
        return self.bounds.take(self.keys.searchsorted(keys)), self.bounds.take(self.keys.searchsorted(keys, "right"))

    def _posting_keys(self) -> Keys:
        return (self.keys << KEY_SHIFT).repeat(np.diff(self.bounds))


@dataclass(frozen=True)
class GramPostings(PostingLists):
    """For n-grams, which are millions and mostly in one case: a key's high bits choose a bucket, and each posting
    keeps only the rest."""

    buckets: Ints  # bounds
    tails: Ints
    tail_bits: int

    @classmethod
    def of(cls, tally: Tally) -> Self:
        size_bits = len(tally.entries).bit_length()
        tail_bits = 16 if size_bits > 21 else min(_GRAM_BITS + 4 - size_bits, 32)
        tails = tally.bits(_GRAM_SHIFT, np.uint16 if tail_bits == 16 else np.uint32)
        tails &= (1 << tail_bits) - 1
        buckets = tally.entries.searchsorted(_bucket_keys(tail_bits)).astype(np.uint32)
        return cls(tally.cases, tally.counts, buckets, tails, tail_bits)

    def spans(self, keys: Keys) -> tuple[list[int], list[int]]:
        keys = keys - _FIRST_GRAM >> _GRAM_SHIFT
        buckets, wanted = (keys >> self.tail_bits).view(np.int64), (keys & (1 << self.tail_bits) - 1).tolist()
        firsts, ends = self.buckets.take(buckets).tolist(), self.buckets[1:].take(buckets).tolist()
        starts = list(map(bisect_left, repeat(self.tails.data), wanted, firsts, ends))
        return starts, list(map(bisect_right, repeat(self.tails.data), wanted, starts, ends))

    def _posting_keys(self) -> Keys:
        keys = _bucket_keys(self.tail_bits)[:-1].repeat(np.diff(self.buckets))
        keys |= np.left_shift(self.tails, _GRAM_SHIFT, dtype=np.uint64)
        return keys


def _bucket_keys(tail_bits: int) -> Keys:
    """The first key of each bucket, and the end of the last."""
    return (np.arange((1 << _GRAM_BITS - tail_bits) + 1, dtype=np.uint64) << _GRAM_SHIFT + tail_bits) + _FIRST_GRAM
