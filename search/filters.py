"""Narrowing a ranking by court and date, and taking its top."""

import datetime
from dataclasses import dataclass

import numpy as np

from ..analyzers.arrays import Flags, Floats, Ints
from ..analyzers.errors import UsageError
from ..analyzers.tokens import split_words
from ..indexer.snapshot import Snapshot
from ..indexer.store import UNDATED
from .query.matching import Matcher
from .query.nodes import Keyword
from .query.views import SegmentView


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

    def apply(self, snapshot: Snapshot, numbers: Ints) -> tuple[Ints, int]:
        """The cases that pass, and how many failed only for want of a date. The same judgment twice is one."""
        numbers, undated = self._passing(snapshot, numbers)
        return snapshot.duplicates.one_of_each(numbers, snapshot.id) if len(numbers) > 1 else numbers, undated

    def _passing(self, snapshot: Snapshot, numbers: Ints) -> tuple[Ints, int]:
        if self.court:
            numbers = numbers[self._in_court(snapshot)[numbers]]
        for field, values in (("concept", self.concepts), ("statute", self.statutes)):
            for value in values:
                holds = [Matcher(SegmentView(snapshot, leaf)).cases(Keyword(field, value)) for leaf in snapshot.leaves]
                numbers = numbers[np.concatenate([np.empty(0, bool), *holds])[numbers]]
        if not (self.after or self.before):
            return numbers, 0
        dates = snapshot.dates[numbers]
        first, last = (
            (self.after or datetime.date.min).toordinal(),
            (self.before or datetime.date.max).toordinal(),
        )
        return numbers[(dates >= first) & (dates <= last)], int((dates == UNDATED).sum())

    def _in_court(self, snapshot: Snapshot) -> Flags:
        passes = snapshot.live.copy()
        for word in set(split_words(self.court or "")) - {"the", "of"}:
            holds = np.zeros_like(passes)
            holds[snapshot.cases_with("court", word)] = True
            passes &= holds
        return passes


def best(
    snapshot: Snapshot, scores: Floats, numbers: Ints, k: int, first_by: Ints | None = None
) -> list[tuple[str, float, int]]:
    """The id, score and number of the top k. Ties go by id, so the order never depends on the segments."""
    if k < 1:
        raise UsageError("Ask for at least one result.")
    scores = scores[numbers].astype(np.float32)
    keys = scores if first_by is None else first_by[numbers]
    if len(numbers) > k:
        top = (keys >= np.partition(keys, -k)[-k]).nonzero()[0]
        numbers, scores, keys = numbers[top], scores[top], keys[top]
    rows = sorted(
        zip((-keys).tolist(), (-scores).tolist(), map(snapshot.id, numbers.tolist()), numbers.tolist(), strict=True)
    )
    return [(case_id, -score, number) for _, score, case_id, number in rows[:k]]
