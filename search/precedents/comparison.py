"""A draft set against every case: the work that the signals share. Arrays have one entry a case unless they say not."""

import datetime
import re
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.pairs import count_pairs, pack
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, run_bounds, spread
from noteup.analyzers.mining.likelihood import SIGNIFICANT, attraction
from noteup.indexer.segment.links import is_context_word
from noteup.indexer.segment.store import UNDATED
from noteup.search.collection import Collection

from .draft import Draft
from .passages import BestPassages, PassageMatch, standardise

_TOP_MATCHES = 30  # the cases whose citations count
_TRUST_DAMPING = 0.75  # a power below one, so that the very best match does not speak alone
_WORD_TO_PAIR = 0.4  # what a shared word is worth beside a shared pair of words
_HALF_SURE = 2 * SIGNIFICANT  # the likelihood ratio at which being cited together counts half
_PAIR_SLOTS = 1 << 22
_MENTIONS = 4_000  # scored at once, which keeps the work in the processor's cache
_YEAR = re.compile(r"1[89]\d\d|20\d\d")


class Comparison:
    def __init__(self, collection: Collection, draft: Draft) -> None:
        self.collection, self.snapshot, self.draft = collection, collection.snapshot, draft
        self.match = PassageMatch(self.snapshot, collection.for_drafts, draft)

    @cached_property
    def candidates(self) -> Flags:
        """The draft's own copy is no candidate, and what it cites is no evidence."""
        return self.snapshot.live & ~self.match.copies()

    def standard(self, scores: Floats) -> Floats:
        return standardise(scores.astype(np.float64), self.candidates)

    def total(self, cases: Ints, values: Floats) -> Floats:
        return np.bincount(cases, values, self.snapshot.size)

    def best_named(self, lead: str, numbers: Ints, merits: Floats, most: int = 2) -> str:
        """For a reason: "cited by A and B", where those have most merit; empty if none has any."""
        best = [int(numbers[place]) for place in np.argsort(-merits, kind="stable")[:most] if merits[place] > 0]
        names = (case.short_title or case.name for case in map(self.collection.listed, best))
        return f"{lead} {' and '.join(names)}" if best else ""

    @cached_property
    def passages(self) -> BestPassages:
        return self.match.best_passages(self.candidates)

    @cached_property
    def wording(self) -> Floats:
        return self.standard(self.match.bigram_cosine())

    @cached_property
    def themes(self) -> dict[str, Floats]:
        """The draft's own "topics" and "vector", if the index has those models."""
        model = self.snapshot.models.themes
        return self.draft.themes(model) if model else {}

    def similarity(self, name: str) -> Floats:
        return self.collection.themes[name] @ self.themes[name] if self.themes else np.zeros(self.snapshot.size)

    @cached_property
    def ages(self) -> Floats:
        """In years, from the latest that the draft or the index mentions. The undated count as middle-aged."""
        dates = self.snapshot.dates
        known = dates[self.candidates & (dates != UNDATED)]
        if not len(known):
            return np.full(len(dates), np.inf)
        today = datetime.date.today().year  # a later year is a term of a lease, or a sum of money
        years = [int(word) for word in self.draft.tokens.words if _YEAR.fullmatch(word) and int(word) <= today]
        now = max(known.max(), max(years, default=0) * 365.25)
        ages: Floats = (now - np.where(dates == UNDATED, np.median(known), dates)).clip(0) / 365.25
        return ages

    @cached_property
    def links(self) -> tuple[Ints, Ints]:
        """Citing and cited, one entry a link, in order."""
        citing, cited = self.collection.graph.links
        return citing[self.candidates[citing]], cited[self.candidates[citing]]

    @cached_property
    def top_matches(self) -> Floats:
        """For the cases that match best by their text, how far to trust each; zero for the rest."""
        scores = self.standard(self.passages.best) + self.wording + self.standard(self.similarity("vector"))
        scores = np.where(self.candidates, scores, 0)
        floor = max(np.sort(scores)[-_TOP_MATCHES - 1 :][0], 0)
        trust: Floats = (scores - floor).clip(0) ** _TRUST_DAMPING
        return trust

    @cached_property
    def citing_sentences(self) -> Floats:
        """For each link, how much the words around its best mention are the draft's."""
        draft, graph = self.draft, self.collection.graph
        if not len(self.links[0]):
            return np.empty(0)
        stems = draft.token_stems[is_context_word(draft.tokens) & (draft.token_stems != 0)].astype(np.uint16)
        idf = np.zeros(1 << 16, np.float32)
        idf[draft.stems.astype(np.uint16)] = self.match.idf[0]
        word_worth = _WORD_TO_PAIR * idf * np.log1p(np.bincount(stems, minlength=len(idf)), dtype=np.float32)
        is_pair = np.zeros(_PAIR_SLOTS, bool)
        is_pair[_pair_slots(stems)] = True

        def score(contexts: Ints) -> Floats:
            mentions, places = np.divmod(np.flatnonzero(is_pair.take(_pair_slots(contexts))), contexts.shape[1] - 1)
            pair_worth = np.minimum(idf[contexts[mentions, places]], idf[contexts[mentions, places + 1]])
            words: Floats = word_worth.take(contexts).sum(axis=1)
            return words + np.bincount(mentions, pair_worth, len(contexts))

        contexts, which = graph.contexts
        scores = np.concatenate(list(map(score, np.array_split(contexts, len(contexts) // _MENTIONS + 1))))[which]
        best = np.maximum.reduceat(scores, run_bounds(pack(graph.citing, graph.cited))[:-1])
        worth: Floats = (best - np.median(scores)).clip(0)[self.candidates[graph.links[0]]]
        return worth

    @cached_property
    def cited_together(self) -> tuple[Ints, Ints, Floats]:
        """Each top match, each case that is cited together with it, and the worth of that by their likelihood ratio."""
        citing, cited = self.links
        to_matches = np.flatnonzero(self.top_matches[cited])
        low, high = citing.searchsorted(citing[to_matches]), citing.searchsorted(citing[to_matches], "right")
        matches, others, together = count_pairs(cited[to_matches].repeat(high - low), cited[spread(low, high - low)])
        times = np.bincount(cited)
        ratios = attraction(together, times[matches], times[others], self.candidates.sum()) * (matches != others)
        return matches, others, self.top_matches[matches] * ratios / (ratios + _HALF_SURE)


def _pair_slots(stems: Ints) -> Ints:
    slots: Ints = (stems[..., :-1] * np.uint32(40_503) + stems[..., 1:]) & np.uint32(_PAIR_SLOTS - 1)
    return slots
