"""An inverted field: its sorted terms, and where each occurs.

A position counts tokens from the start of the segment, not of the case, so that a phrase or a proximity query
is arithmetic on two sorted arrays.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from noteup.analyzers.arrays.pairs import pack
from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import Flags, Ints, Keys, bounds_of, locate, owners, run_bounds, spread
from noteup.analyzers.batch import FoundTerms
from noteup.analyzers.text.folding import merge_vocabularies
from noteup.analyzers.text.hashing import WordKeys, hash_words

LEMMA, STEM = 0, 1


@dataclass(frozen=True)
class Field:
    terms: Strings
    positions: Ragged  # a row a term
    case_bounds: Ints  # case n holds positions case_bounds[n]:case_bounds[n + 1]
    keys: Keys  # (2, terms): the LEMMA and STEM key of each term; or (1, terms), its hash; or no rows
    key_order: Ints  # each row of `keys`, argsorted

    @classmethod
    def invert(cls, words: list[str], terms: Ints, case_bounds: Ints, keys: Keys) -> "Field":
        """From the sorted distinct words, and each token's place among them."""
        ordered = pack(terms, np.arange(len(terms)))
        ordered.sort()
        bounds = ordered.searchsorted(pack(np.arange(len(words) + 1), 0))
        return cls(Strings.of(words), Ragged(ordered.astype(np.uint32), bounds), case_bounds, keys, keys.argsort())

    @classmethod
    def of_found(cls, found: FoundTerms, keyed_by: str = "") -> "Field":
        """From what an analyzer found."""
        return cls.invert(found.words, found.terms, found.text_bounds, _keys(found.words, keyed_by))

    @classmethod
    def of_keywords(cls, keywords: Sequence[Sequence[str]], keyed_by: str = "") -> "Field":
        """From each case's list of whole terms."""
        words, (terms,) = merge_vocabularies([list(chain.from_iterable(keywords))])
        return cls.invert(words, terms, bounds_of(list(map(len, keywords))), _keys(words, keyed_by))

    def occurrences(self, word: str) -> Ints:
        term = self.terms.find(word)
        return self.positions.values[:0] if term is None else self.positions.row(term)

    def positions_of(self, terms: Ints) -> Ints:
        """Those of several terms together, in order."""
        if len(terms) == 1:
            return self.positions.row(terms[0])
        return np.sort(np.concatenate([self.positions.values[:0], *map(self.positions.row, terms.tolist())]))

    def cases_with(self, word: str) -> Ints:
        return self.count_by_case(self.occurrences(word))[0]

    def cases_holding(self, terms: Ints) -> Flags:
        holds: Flags = np.diff(self.positions_of(terms).searchsorted(self.narrow_bounds)) > 0
        return holds

    @cached_property
    def narrow_bounds(self) -> Ints:
        """`case_bounds` in the type of the positions, so that comparing the two converts neither."""
        return self.case_bounds.astype(np.uint32)

    def inflections(self, lemma: Keys) -> Ints:
        """The terms that have one lemma key, which comes in an array."""
        keys, order = self.keys[LEMMA], self.key_order[LEMMA]
        terms: Ints = order[keys.searchsorted(lemma, "left", order)[0] : keys.searchsorted(lemma, "right", order)[0]]
        return terms

    def with_stems(self, keys: Keys) -> Ragged:
        """For each stem key, the terms that have it."""
        low, high = (self.keys[STEM].searchsorted(keys, side, self.key_order[STEM]) for side in ("left", "right"))
        return Ragged(self.key_order[STEM][spread(low, high - low)], bounds_of(high - low))

    def in_case(self, terms: Ints, case: int) -> Ragged:
        """For each term, its positions in one case, counted from the start of that case."""
        edges, values = self.narrow_bounds[case : case + 2], self.positions.values
        firsts, ends = self.positions.bounds[terms], self.positions.bounds[terms + 1]
        spans = [
            values[first:end].searchsorted(edges) for first, end in zip(firsts.tolist(), ends.tolist(), strict=True)
        ]
        low, high = np.array(spans, np.int64).reshape(-1, 2).T
        return Ragged(values[spread(firsts + low, high - low)] - self.case_bounds[case], bounds_of(high - low))

    def count_by_case(self, positions: Ints) -> tuple[Ints, Ints]:
        """The cases that hold these sorted positions, and how many each holds."""
        if len(positions) > len(self.case_bounds):
            counts = np.diff(positions.searchsorted(self.narrow_bounds))
            cases = np.flatnonzero(counts)
            return cases, counts[cases]
        cases = locate(self.case_bounds, positions)
        runs = run_bounds(cases)
        return cases[runs[:-1]], np.diff(runs)

    def stream(self) -> Ints:
        """The term at each position: the inverse of `invert`."""
        terms = np.empty(self.case_bounds[-1], np.int32)
        terms[self.positions.values] = owners(self.positions.bounds)
        return terms

    @cached_property
    def cached_stream(self) -> Ints:
        """For the small fields."""
        return self.stream()

    def select(self, live: Flags) -> "Field":
        lengths = np.diff(self.case_bounds)
        terms = self.stream()[np.repeat(live, lengths)]
        used = np.bincount(terms, minlength=len(self.terms)) > 0
        words = self.terms.select(used).tolist()
        return Field.invert(words, (np.cumsum(used) - 1)[terms], bounds_of(lengths[live]), self.keys[:, used])

    @classmethod
    def concat(cls, parts: Sequence["Field"]) -> "Field":
        words, renumbered = merge_vocabularies([part.terms.tolist() for part in parts])
        sizes = np.zeros(len(words), np.int64)
        keys = np.empty((len(parts[0].keys), len(words)), np.uint64)
        for part, terms in zip(parts, renumbered, strict=True):
            sizes[terms] += part.positions.sizes
            keys[:, terms] = part.keys
        bounds = bounds_of(sizes)
        positions, filled, first_position = np.empty(bounds[-1], np.uint32), bounds[:-1].copy(), 0
        for part, terms in zip(parts, renumbered, strict=True):
            positions[spread(filled[terms], part.positions.sizes)] = part.positions.values + first_position
            filled[terms] += part.positions.sizes
            first_position += int(part.case_bounds[-1])
        lengths = np.concatenate([np.diff(part.case_bounds) for part in parts])
        return cls(Strings.of(words), Ragged(positions, bounds), bounds_of(lengths), keys, keys.argsort())


def _keys(words: list[str], kind: str) -> Keys:
    if kind == "inflections":
        keys = WordKeys.of(words)
        return np.stack([keys.lemmas, keys.stems])
    return hash_words(words)[None] if kind == "hashes" else np.empty((0, len(words)), np.uint64)
