"""Ranking the cases of an index as precedents for a draft."""

from functools import partial
from textwrap import shorten

import numpy as np

from ..analyzers.errors import NoteupError
from .bm25 import BM25
from .draft import Draft
from .evidence import paired_passages
from .filters import Filter, best
from .passages import BestPassages, PassageMatch, standardise
from .results import Evidence, Precedent, Ranking

DEFAULT_LENGTH = 10
_MARK_SHARE = 0.8  # of the passage score, where the draft has marks
_QUOTATION, _MOST_PHRASES = 12, 4
_COSINE_WEIGHT = 0.5
_WEAK = 0.5  # of the best score


def find_precedents(bm25: BM25, text: str, k: int | None, where: Filter) -> Ranking[Precedent]:
    snapshot, draft = bm25.snapshot, Draft(text)
    match = PassageMatch(bm25, draft)
    if not match.found[0].frequencies.any():
        raise NoteupError("The draft has no word that occurs in the indexed cases, apart from the commonest.")
    rivals = snapshot.live & ~match.copies()
    passages = match.best_passages(rivals)
    scores = passages.anywhere
    if draft.at_mark.any():
        scores = _MARK_SHARE * passages.at_mark + (1 - _MARK_SHARE) * scores
    scores = standardise(scores, rivals) + _COSINE_WEIGHT * standardise(match.bigram_cosine(), rivals)

    numbers, undated = where.apply(snapshot, np.flatnonzero(rivals & match.shares_a_word()))
    if k is None and len(numbers):
        top = scores[numbers].max()
        numbers = numbers[scores[numbers] >= min(top, _WEAK * top)]
    precedents = [
        Precedent(case_id, score, partial(snapshot.caption, number), partial(_evidence, match, passages, number))
        for case_id, score, number in best(snapshot, scores, numbers, DEFAULT_LENGTH if k is None else k)
    ]
    return Ranking(precedents, len(numbers), undated)


def _evidence(match: PassageMatch, passages: BestPassages, number: int) -> Evidence:
    at_mark = passages.at_mark[number] >= _MARK_SHARE * passages.anywhere[number]
    passage = passages.mark[number] if at_mark else passages.passage[number]
    answers, paragraph, phrases = paired_passages(match, int(passage), number)
    if not phrases:
        return Evidence(answers, paragraph, "Shares words with the draft as a whole.")
    place = f"paragraph {answers.numbered or answers.paragraph} of the draft{', near a mark' if at_mark else ''}"
    if (length := len(phrases[0].split())) >= _QUOTATION:
        shared = f"a passage of {length} words (“{shorten(phrases[0], 70, placeholder=' …')}”)"
    else:
        shared = ", ".join(f"“{phrase}”" for phrase in phrases[:_MOST_PHRASES])
    return Evidence(answers, paragraph, f"Shares {shared} with {place}.")
