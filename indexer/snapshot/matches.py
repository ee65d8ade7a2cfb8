"""The postings of some keys in all the segments of a snapshot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, Keys, bounds_of
from noteup.indexer.segment.postings import PostingLists

from .snapshot import Snapshot

Table = Literal["words", "grams", "statutes", "catchphrases"]


@dataclass(frozen=True)
class Matches:
    """Key after key, live cases only. `frequencies` has one entry a key; the others have one a posting."""

    frequencies: Ints
    cases: Ints
    counts: Ints

    @classmethod
    def find(cls, snapshot: Snapshot, table: Table, keys: Keys) -> "Matches":
        found = cls.in_lists([leaf.postings[table] for leaf in snapshot.leaves], snapshot.firsts, keys)
        return found if snapshot.case_count == snapshot.size else found._of_cases(snapshot.live)

    @classmethod
    def in_lists(cls, tables: Sequence[PostingLists], firsts: Ints, keys: Keys) -> "Matches":
        """The cases of each table are numbered from its entry in `firsts`."""
        spans = np.array([each.spans(keys) for each in tables], np.int64).reshape(len(tables), 2, len(keys))
        starts, ends = spans.transpose(1, 2, 0)  # each (keys, leaves)
        sizes = ends - starts
        held = sizes.nonzero()
        lists = held[1].tolist(), starts[held].tolist(), ends[held].tolist()
        cases: list[Any] = [tables[leaf].cases[start:end] for leaf, start, end in zip(*lists, strict=True)]
        counts: list[Any] = [tables[leaf].counts[start:end] for leaf, start, end in zip(*lists, strict=True)]

        numbers = firsts.take(held[1]).repeat(sizes[held])
        numbers += np.frombuffer(b"".join(cases), np.uint16)
        return cls(np.add.reduce(sizes, axis=1), numbers, np.frombuffer(b"".join(counts), np.uint8))

    def _of_cases(self, wanted: Flags) -> "Matches":
        kept = wanted.take(self.cases)
        return Matches(self._sums(kept), self.cases[kept], self.counts[kept])

    def _sums(self, values: Ints) -> Ints:
        """For each key."""
        sums, present = np.zeros(len(self.frequencies), np.int64), self.frequencies.nonzero()
        sums[present] = np.add.reduceat(values, bounds_of(self.frequencies)[present], dtype=np.uint32)
        return sums

    def burstiness(self) -> Floats:
        """Each key's mean count in the cases that hold it. A word that names a topic recurs; "general" does not."""
        means: Floats = self._sums(self.counts) / np.maximum(self.frequencies, 1)
        return means

    def add_to(self, scores: Floats, key_weights: Floats, posting_weights: Floats | None = None) -> Floats:
        """Adds each posting's weights, multiplied, to its case's score; and returns the scores."""
        weights = key_weights.astype(scores.dtype).repeat(self.frequencies)
        if posting_weights is not None:
            weights *= posting_weights
        np.add.at(scores, self.cases, weights)
        return scores
