"""Sets of places in a field, and the arithmetic of phrases and proximity on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, contains, distinct


@dataclass(frozen=True)
class Spans:
    """The first and last position of each place, in order of the first."""

    firsts: Ints
    lasts: Ints
    is_even: bool = True  # all are of one length, so `lasts` is in order too

    @classmethod
    def of_words(cls, positions: Ints) -> "Spans":
        return cls(positions, positions)

    @classmethod
    def union(cls, parts: Sequence["Spans"]) -> "Spans":
        if len(parts) == 1:
            return parts[0]
        if all(part.lasts is part.firsts for part in parts):
            return cls.of_words(distinct(np.sort(np.concatenate([part.firsts for part in parts]))))
        packed = distinct(
            np.sort(np.concatenate([part.firsts.astype(np.int64) << 16 | part.lasts - part.firsts for part in parts]))
        )
        kind = parts[0].firsts.dtype
        return cls((packed >> 16).astype(kind), ((packed >> 16) + (packed & 0xFFFF)).astype(kind), is_even=False)

    def __len__(self) -> int:
        return len(self.firsts)

    def where(self, chosen: Flags) -> "Spans":
        firsts = self.firsts[chosen]
        return Spans(firsts, firsts if self.lasts is self.firsts else self.lasts[chosen], self.is_even)

    @cached_property
    def sorted_lasts(self) -> Ints:
        return self.lasts if self.is_even else np.sort(self.lasts)

    def followed_by(self, other: "Spans", bounds: Ints, distance: int | None) -> Flags:
        """For each place, whether one of the other's starts after it, in the same unit and within the distance."""
        if not len(other):
            return np.zeros(len(self), bool)
        nearest = other.firsts.take(other.firsts.searchsorted(self.lasts, "right"), mode="clip")
        return _are_close(self.lasts, nearest, bounds, distance)

    def preceded_by(self, other: "Spans", bounds: Ints, distance: int | None) -> Flags:
        if not len(other):
            return np.zeros(len(self), bool)
        nearest = other.sorted_lasts.take(other.sorted_lasts.searchsorted(self.firsts) - 1, mode="clip")
        return _are_close(nearest, self.firsts, bounds, distance)


def _are_close(earlier: Ints, later: Ints, bounds: Ints, distance: int | None) -> Flags:
    close: Flags = earlier < later
    if distance:
        close &= later - earlier <= distance
    places = np.flatnonzero(close)
    close[places] = later[places] < bounds.take(bounds.searchsorted(earlier[places], "right"))
    return close


def in_sequence(words: dict[int, Ints], case_bounds: Ints) -> Spans:
    """Where a phrase stands within a case, from the sorted positions of the word at each offset in it."""
    rarest, *others = sorted(words, key=lambda offset: len(words[offset]))
    firsts = words[rarest][words[rarest].searchsorted(words[rarest].dtype.type(rarest)) :] - rarest
    for offset in others:
        firsts = _common(firsts + offset, words[offset]) - offset
    lasts = firsts + max(words)
    whole = lasts < case_bounds.take(case_bounds.searchsorted(firsts, "right"))
    return Spans(firsts[whole], lasts[whole])


def _common(fewer: Ints, more: Ints) -> Ints:
    """Sorting both together beats a binary search for each, unless one is far the longer."""
    if len(more) < 6 * len(fewer):
        return np.intersect1d(fewer, more, assume_unique=True)
    return fewer[contains(more, fewer)]
