"""The two ways of weighing the signals."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from noteup.analyzers.errors import NoteupError, UsageError

from .draft import Draft
from .signal import Weight
from .signals import SIGNALS

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "weights.json"
_SHORT, _LONG = 150, 1500  # words, without stop words


@dataclass(frozen=True)
class PaperMethod:
    """Kulkarni, Patil and Shridharan's: a weighted sum of three standard scores, pruned below a threshold."""

    statutes: float = 0.3
    lda: float = 0.2
    doc2vec: float = 0.5
    threshold: float | None = None

    def __post_init__(self) -> None:
        weights = np.array(list(self.weights().values()), float)
        if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.max() > 0):
            raise UsageError("The three weights must be numbers from zero up, and not all zero.")

    def weights(self) -> dict[str, float]:
        return {"statutes": self.statutes, "lda": self.lda, "doc2vec": self.doc2vec}


def longness(draft: Draft) -> float:
    """From 0 for a few lines of facts to 1 for a full brief, which want different weights."""
    if draft.at_mark.any():
        return 1  # a mark asks about its passage, however short the whole
    return float(np.interp(np.log1p(len(draft.grams[0].tokens)), np.log([_SHORT, _LONG]), [0, 1]))


def default_weights(draft: Draft) -> dict[str, float]:
    share = longness(draft)
    return {name: (1 - share) * facts + share * brief for name, (facts, brief) in _weights().items()}


@cache
def _weights() -> dict[str, Weight]:
    """Each signal's own, unless `make fit-weights ARGS=--write` has fitted it another."""
    fitted = json.loads(WEIGHTS_FILE.read_text("utf-8")) if WEIGHTS_FILE.exists() else {}
    if unknown := fitted.keys() - SIGNALS.keys():
        raise NoteupError(f"{WEIGHTS_FILE} weighs {min(unknown)!r}, which is no signal; fit it again, or delete it.")
    return {name: Weight(*fitted.get(name, signal.weight)) for name, signal in SIGNALS.items()}
