"""Where words and phrases occur in a segment's text."""

import numpy as np

from ..analyzers.arrays import Ints, contains
from ..indexer.field import LEMMA, Field


def inflections(field: Field, lemma_key: np.uint64) -> Ints:
    """The positions of every word with this lemma."""
    rows = [field.positions.row(term) for term in field.terms_with(LEMMA, np.array([lemma_key])).values.tolist()]
    return np.sort(np.concatenate([field.positions.values[:0], *rows]))


def phrase_starts(field: Field, words: list[str]) -> Ints:
    """The positions at which these very words begin, within one case."""
    rows = sorted(((field.occurrences(word), place) for place, word in enumerate(words)), key=lambda row: len(row[0]))
    rarest, first_place = rows[0]
    starts = rarest[rarest >= first_place] - first_place
    for positions, place in rows[1:]:
        starts = starts[contains(positions, starts + place)]
    case_ends = field.case_bounds[field.case_bounds.searchsorted(starts, "right")]
    return np.compress(starts + len(words) <= case_ends, starts)
