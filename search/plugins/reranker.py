"""The paper's three scores, applied to the Results of your own Whoosh search."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from noteup.analyzers.statutes.resolve import find_provisions, provision_keys
from noteup.analyzers.text.tokens import Tokens
from noteup.analyzers.themes.model import Themes
from noteup.search.precedents.passages import standardise
from noteup.search.precedents.signals import LEVEL_WEIGHTS
from noteup.search.precedents.weights import PaperMethod

_PAPER = PaperMethod()


class Reranker:
    """`folder` holds saved Themes. Whoosh's own score counts too, at weight `own`."""

    def __init__(self, folder: str | Path, method: PaperMethod = _PAPER, own: float = 0.5) -> None:
        self._themes, self._method, self._own = Themes.load(folder), method, own

    def rerank(
        self, results: Iterable[Any], draft: str, text: str | Callable[[Any], str] = "text"
    ) -> list[tuple[Any, float]]:
        """The hits with their new scores, best first. `text` is a stored field, or a function of a hit."""
        hits = list(results)
        tokens = Tokens([draft, *(hit[text] if isinstance(text, str) else text(hit) for hit in hits)])
        topics, vectors = self._themes.infer(tokens)
        ours, *theirs = (provision_keys([each.key for each in row]) for row in find_provisions(tokens))
        keys, places = np.unique(ours, return_index=True)
        shared = np.array([np.isin(keys, row) for row in theirs]).reshape(len(hits), len(keys))
        rarity = np.log((len(hits) + 1) / (shared.sum(axis=0) + 0.5)) * np.take(LEVEL_WEIGHTS, places % 3)

        signals = [shared @ rarity, topics[1:] @ topics[0], vectors[1:] @ vectors[0], [hit.score or 0 for hit in hits]]
        scores = np.array([*self._method.weights().values(), self._own]) @ standardise(
            np.array(signals, float), np.ones(len(hits), bool)
        )
        least = -np.inf if self._method.threshold is None else self._method.threshold
        return [
            (hits[place], float(scores[place]))
            for place in np.argsort(-scores, kind="stable")
            if scores[place] >= least
        ]
