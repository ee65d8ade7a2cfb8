"""Narrowing a ranking by court and date, and taking its top."""

import datetime
from dataclasses import dataclass

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats, Ints
from noteup.analyzers.errors import UsageError
from noteup.analyzers.text.tokens import split_words
from noteup.indexer.segment.store import UNDATED
from noteup.indexer.snapshot.snapshot import Snapshot

from .query.matching import matchers_of, matching_cases
from .query.nodes import InField, Keyword, Word


@dataclass(frozen=True)
class Filter:
    """`court` holds words of the court's name, in any order. The days `after` and `before` are included."""

    court: str | None = None
    after: datetime.date | None = None
    before: datetime.date | None = None
    concepts: tuple[str, ...] = ()
    statutes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.after and self.before and self.after > self.before:
            raise UsageError(f"No date is both after {self.after} and before {self.before}.")

    def apply(self, snapshot: Snapshot, matched: Flags) -> tuple[Ints, int]:
        """The matched cases that pass, and how many failed only for want of a date. The same judgment twice is one."""
        passes, undated = matched.copy(), 0
        for word in set(split_words(self.court)) - {"the", "of"} if self.court else ():
            passes &= matching_cases(matchers_of(snapshot), InField("court", Word(word, inflected=False)))
        for field, values in (("concept", self.concepts), ("statute", self.statutes)):
            for value in values:
                passes &= matching_cases(matchers_of(snapshot), Keyword(field, value))
        if self.after or self.before:
            dates, undated = snapshot.dates, int((passes & (snapshot.dates == UNDATED)).sum())
            passes &= dates >= (self.after or datetime.date.min).toordinal()
            passes &= dates <= (self.before or datetime.date.max).toordinal()
        if snapshot.leaves:
            passes[snapshot.duplicates.repeats(passes)] = False
        return passes.nonzero()[0], undated


def best(
    snapshot: Snapshot, scores: Floats, numbers: Ints, k: int, first_by: Ints | None = None
) -> list[tuple[str, float, int]]:
    """The id, score and number of the top k. Ties go by id, so the order never depends on the segments."""
    if k < 1:
        raise UsageError("Ask for at least one result.")
    scores = scores.take(numbers).astype(np.float32, copy=False)
    keys = scores if first_by is None else first_by[numbers]
    if len(numbers) > k:
        top = (keys >= np.partition(keys, -k)[-k]).nonzero()[0]
        numbers, scores, keys = numbers[top], scores[top], keys[top]
    rows = sorted(
        zip((-keys).tolist(), (-scores).tolist(), map(snapshot.id, numbers.tolist()), numbers.tolist(), strict=True)
    )
    return [(case_id, -score, number) for _, score, case_id, number in rows[:k]]
