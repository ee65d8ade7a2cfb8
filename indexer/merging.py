"""Which segments to merge: few enough to search quickly, without rewriting a large one for a small change."""

from collections.abc import Sequence

from .manifest import SegmentEntry
from .postings import MAX_CASES

MAX_TOKENS = 48_000_000  # bounds the memory that a merge takes
_MOST_DELETED = 0.3


def next_merge(segments: Sequence[SegmentEntry]) -> list[SegmentEntry]:
    """The segments to rewrite as one, or none.

    A segment joins the smaller ones once together they reach half its size. So a case is rewritten a logarithmic
    number of times, and there are logarithmically many segments below the largest size.
    """
    ordered = sorted(segments, key=_live_tokens)
    tokens, cases, count = 0.0, 0, 0
    for place, entry in enumerate(ordered):
        cases += entry.live_cases
        if tokens + _live_tokens(entry) > MAX_TOKENS or cases > MAX_CASES:
            break
        if place and 2 * tokens >= _live_tokens(entry):
            count = place + 1
        tokens += _live_tokens(entry)
    return ordered[:count] or [entry for entry in ordered if len(entry.deleted) > _MOST_DELETED * entry.cases][:1]


def _live_tokens(entry: SegmentEntry) -> float:
    return entry.tokens * entry.live_cases / entry.cases
