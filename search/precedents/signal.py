"""One sign that a case is a precedent: how to score it, how much it counts, and how to explain it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from noteup.analyzers.arrays.ranges import Floats

from .comparison import Comparison
from .evidence import Answer


class Weight(NamedTuple):
    """For a few lines of facts, and for a full brief. A draft between the two gets a blend."""

    facts: float
    brief: float


@dataclass(frozen=True)
class Signal:
    """`kind` is the heading under which users see it. `score` has an entry for every case.

    The numbers inside the scores were chosen, and the weights fitted, on the benchmarks' drafts: `make fit-weights`.
    """

    name: str
    kind: str
    weight: Weight
    score: Callable[[Comparison], Floats]
    reason: Callable[[Comparison, Answer], str] = lambda comparison, answer: ""
    standardised: bool = True  # in standard deviations over the candidates, before it is weighed

    def measure(self, comparison: Comparison) -> Floats:
        scores = self.score(comparison)
        return comparison.standard(scores) if self.standardised else scores
