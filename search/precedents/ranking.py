"""Ranking the cases of an index as precedents for a draft."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from noteup.analyzers.arrays.ranges import Floats, Ints
from noteup.analyzers.errors import NoteupError
from noteup.indexer.snapshot.graph import resolve
from noteup.search.collection import Collection
from noteup.search.filters import Filter, best
from noteup.search.results import Evidence, Paragraph, Precedent, Ranking, Reason

from .comparison import Comparison
from .draft import Draft
from .evidence import Answer, answer_to
from .passages import PassageMatch
from .signals import SIGNALS
from .weights import PaperMethod, default_weights

DEFAULT_LENGTH = 10
_WEAK = 0.2  # of the best score
_PARAGRAPH_WORDS, _PARAGRAPH_CANDIDATES, _WEAK_IN_PARAGRAPH = 8, 200, 0.7


class Precedents:
    def __init__(
        self, collection: Collection, text: str, where: Filter, uncited: bool, method: PaperMethod | None
    ) -> None:
        self._collection, self._snapshot, self._draft = (
            collection,
            collection.snapshot,
            Draft(text, collection.snapshot.scope_for(text)),
        )
        self._comparison = comparison = Comparison(collection, self._draft)
        if not comparison.match.found[0].frequencies.any():
            raise NoteupError("The draft has no word that occurs in the indexed cases, apart from the commonest.")
        if method and not comparison.themes and (method.lda or method.doc2vec):
            raise NoteupError("This index has no LDA or doc2vec model yet; run `noteup index` without --no-models.")
        weights = method.weights() if method else default_weights(self._draft)
        self._parts = {name: weight * SIGNALS[name].measure(comparison) for name, weight in weights.items() if weight}
        self._scores: Floats = np.sum(list(self._parts.values()), axis=0)

        eligible = comparison.candidates & comparison.match.shares(0)
        if uncited:
            eligible[list(self._cited)] = False
        if method and method.threshold is not None:
            eligible &= self._scores >= method.threshold
        self._numbers, self._undated = where.apply(self._snapshot, eligible)

    @cached_property
    def _cited(self) -> set[int]:
        distinct = {(each.keys, each.name_key): each for each in self._draft.references if each.is_full}
        return {number for each in distinct.values() for number in resolve(self._snapshot, each)}

    def ranking(self, k: int | None) -> Ranking[Precedent]:
        numbers = self._numbers if k is not None else self._strong(self._numbers, self._scores, _WEAK)
        rows = best(self._snapshot, self._scores, numbers, DEFAULT_LENGTH if k is None else k)
        passages = self._comparison.passages.answered if rows else np.empty(0)
        return Ranking([self._precedent(*row, int(passages[row[2]])) for row in rows], len(numbers), self._undated)

    def _strong(self, numbers: Ints, scores: Floats, share: float) -> Ints:
        """Not those far behind the best, nor, for more than a line of draft, those that share only single words."""
        if len(self._draft.grams[0].tokens) > 2 * _PARAGRAPH_WORDS:
            numbers = numbers[self._comparison.match.shares(1)[numbers]]
        top = scores[numbers].max(initial=-np.inf)
        return numbers.compress(scores[numbers] >= min(top, share * top))

    def by_paragraph(self, k: int) -> list[Paragraph]:
        """Each paragraph is a passage of its own; a case's match with it counts for twice its overall score."""
        tokens, found = self._draft.tokens, []
        candidates = np.array(
            [row[2] for row in best(self._snapshot, self._scores, self._numbers, _PARAGRAPH_CANDIDATES)], int
        )
        overall = np.log1p(self._scores.clip(0)) / 2
        match = self._comparison.match.for_paragraphs()
        for rows, scores in match.standard_scores(self._comparison.candidates):
            for number, row in enumerate(scores, rows.start):
                merit = row + overall
                has_substance = match.draft.ends[number] - match.draft.firsts[number] >= _PARAGRAPH_WORDS
                chosen = (
                    self._strong(candidates[row[candidates] > 1], merit, _WEAK_IN_PARAGRAPH)
                    if has_substance
                    else candidates[:0]
                )
                precedents = [self._precedent(*each, number, match) for each in best(self._snapshot, merit, chosen, k)]
                found.append(
                    Paragraph(
                        self._draft.excerpts.stretch(*tokens.paragraph_bounds[number : number + 2]).passage(),
                        precedents,
                    )
                )
        return found

    def _precedent(
        self, case_id: str, score: float, number: int, passage: int, match: PassageMatch | None = None
    ) -> Precedent:
        evidence = partial(self._evidence, match or self._comparison.match, passage, number)
        return Precedent(case_id, score, partial(self._collection.profile, number), evidence)

    def _evidence(self, match: PassageMatch, passage: int, number: int) -> Evidence:
        answer = answer_to(match, passage, number)
        return Evidence(answer.in_draft, answer.in_case, tuple(self._reasons(answer)), number in self._cited)

    def _reasons(self, answer: Answer) -> Iterator[Reason]:
        """For each kind of signal that raised the case's score, its share of that; the largest first."""
        by_kind: dict[str, float] = defaultdict(float)
        for name, part in self._parts.items():
            by_kind[SIGNALS[name].kind] += float(part[answer.number])
        raised = {kind: value for kind, value in by_kind.items() if value > 0}
        for kind, value in sorted(raised.items(), key=lambda item: -item[1]):
            reasons = dict.fromkeys(SIGNALS[name].reason for name in self._parts if SIGNALS[name].kind == kind)
            evidence = "; ".join(filter(None, (reason(self._comparison, answer) for reason in reasons)))
            yield Reason(kind, round(value / sum(raised.values()), 3), evidence)
