"""Respelling a query that found nothing."""

import re
from collections import Counter
from difflib import SequenceMatcher
from functools import partial

import numpy as np

from noteup.analyzers.text.folding import fold
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search.query.nodes import FIELDS

_WHOLE_WORD = re.compile(r"(?<![\w*?])[^\W\d]{4,}+(?![*!?:(\d])")  # no wildcard, field name or atleast
_LEAST_LIKENESS, _MOST_LENGTH_DIFFERENCE = 0.75, 2
_FOR_BEING_COMMON = 0.025  # times the logarithm of its uses; enough to choose among words that are equally alike


def respelled(snapshot: Snapshot, query: str) -> str | None:
    """The query with each unknown word changed to a like one in the index; None if that changes nothing."""
    changed = _WHOLE_WORD.sub(partial(_respell, snapshot), query)
    return changed if changed != query else None


def _respell(snapshot: Snapshot, match: re.Match[str]) -> str:
    word = fold(match[0])
    if snapshot.cases_with("text", word) or word in FIELDS:
        return match[0]
    uses = _uses_of_like_words(snapshot, word)
    ratios = {other: SequenceMatcher(None, other, word).ratio() for other in uses}
    alike = [other for other, ratio in ratios.items() if ratio >= _LEAST_LIKENESS]
    return max(alike, key=lambda other: ratios[other] + _FOR_BEING_COMMON * np.log(uses[other]), default=match[0])


def _uses_of_like_words(snapshot: Snapshot, word: str) -> Counter[str]:
    """A rough first choice: the same first letter, about the same length, and mostly the same letters."""
    uses, likeness = Counter[str](), SequenceMatcher(b=word)
    for text in (leaf.fields["text"] for leaf in snapshot.leaves):
        span = text.terms.starting_with(word[0])
        is_about_as_long = np.abs(text.terms.sizes[span.start : span.stop] - len(word)) <= _MOST_LENGTH_DIFFERENCE
        for term in (span.start + np.flatnonzero(is_about_as_long)).tolist():
            likeness.set_seq1(text.terms[term])
            if likeness.quick_ratio() >= _LEAST_LIKENESS:
                uses[text.terms[term]] += len(text.positions.row(term))
    return uses
