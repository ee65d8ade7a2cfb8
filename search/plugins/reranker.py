"""The paper's three scores, applied to the Results of your own Whoosh search."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from noteup.analyzers.arrays.ranges import Floats, bounds_of
from noteup.analyzers.batch import Batch
from noteup.analyzers.cases.home import home_of
from noteup.analyzers.errors import UsageError
from noteup.analyzers.themes.model import Themes
from noteup.indexer.segment.links import statute_postings
from noteup.indexer.segment.tally import MAX_CASES
from noteup.indexer.snapshot.matches import Matches
from noteup.search.bm25 import BM25, FOR_DRAFTS
from noteup.search.precedents.draft import Draft
from noteup.search.precedents.passages import standardise
from noteup.search.precedents.signals.statutes import statute_overlap
from noteup.search.precedents.weights import PaperMethod

_PAPER = PaperMethod()


class Reranker:
    """`folder` holds saved Themes, or is a Noteup index's. Whoosh's own score counts too, at weight `own`."""

    def __init__(self, folder: str | Path, method: PaperMethod = _PAPER, own: float = 0.5) -> None:
        self._themes, self._method, self._own = Themes.load(folder), method, own

    def rerank(
        self, results: Iterable[Any], draft: str, text: str | Callable[[Any], str] = "text"
    ) -> list[tuple[Any, float]]:
        """The hits with their new scores, best first. `text` is a stored field, or a function of a hit."""
        if not (hits := list(results)):
            return []
        if len(hits) > MAX_CASES:
            raise UsageError(f"Up to {MAX_CASES:,} hits can be reranked; search with a lower limit.")
        cases = Batch([hit[text] if isinstance(text, str) else text(hit) for hit in hits])
        usual, _ = Counter(cases.scopes).most_common(1)[0]
        home = home_of(draft, usual.law)
        own = [hit.score if isinstance(hit.score, float) else 0 for hit in hits]  # sorted results hold their key there
        signals = np.array(
            [*self._paper_scores(Draft(draft, usual.law.scope(home) if home else usual), cases), own], float
        )
        weights = np.array([*self._method.weights().values(), self._own])
        scores = weights @ standardise(signals, np.ones(len(hits), bool))
        least = -np.inf if self._method.threshold is None else self._method.threshold
        best_first = np.argsort(-scores, kind="stable")
        return [(hits[place], float(scores[place])) for place in best_first if scores[place] >= least]

    def _paper_scores(self, draft: Draft, batch: Batch) -> list[Floats]:
        """Statutes, LDA and doc2vec, as a Library works them out; the hits stand for the whole collection."""
        cases = batch.tokens
        lengths = np.diff(bounds_of(cases.keys.stems[cases.terms] != 0)[cases.text_bounds])
        bm25 = BM25(lengths.astype(np.float32), np.ones(len(lengths), bool), FOR_DRAFTS)
        find = partial(Matches.in_lists, [statute_postings(batch.provisions)], np.zeros(1, np.int64))
        (topics, vectors), own = self._themes.infer(cases), draft.themes(self._themes)
        return [statute_overlap(draft.provisions, find, bm25), topics @ own["topics"], vectors @ own["vector"]]
