"""What the rules could not tell of an index's cases, so that the user can teach it."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from noteup.analyzers.arrays.ranges import owners
from noteup.indexer.segment.store import UNDATED
from noteup.indexer.snapshot.snapshot import Snapshot


@dataclass(frozen=True)
class Gaps:
    no_court: int = 0
    no_date: int = 0
    no_citation: int = 0
    unplaced_series: dict[str, int] = field(default_factory=dict)  # how many cases cite each, the commonest first

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Gaps":
        series = Counter[str]()
        for leaf in snapshot.leaves:
            unplaced = leaf.fields["unplaced"]
            uses = np.bincount(
                unplaced.stream()[leaf.live[owners(unplaced.case_bounds)]], minlength=len(unplaced.terms)
            )
            series.update(dict(zip(unplaced.terms.tolist(), uses.tolist(), strict=True)))
        missing = (
            snapshot.column(lambda leaf: leaf.segment.store.courts.sizes == 0, bool),
            snapshot.dates == UNDATED,
            snapshot.column(lambda leaf: np.diff(leaf.fields["citation"].case_bounds) == 0, bool),
        )
        no_court, no_date, no_citation = (int((each & snapshot.live).sum()) for each in missing)
        return cls(no_court, no_date, no_citation, dict((+series).most_common()))
