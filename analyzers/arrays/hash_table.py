"""A hash table that takes and finds many keys at once. For that it beats both sorting and binary search."""

import numpy as np

from .ranges import Ints, Keys

_MIXER = np.uint64(0xC2B2AE3D27D4EB4F)
_MOST_BITS = 18  # a larger table would not stay in the processor's cache
_EMPTY = -1


class HashTable:
    """Each distinct key gets a slot. Keys that lose theirs to another key go to a smaller table, with another hash."""

    def __init__(self, keys: Keys, mixer: np.uint64 = _MIXER) -> None:
        self._keys, self._mixer, self._bits = keys, mixer, min(len(keys).bit_length() + 2, _MOST_BITS)
        self._slots = self._slots_of(keys)
        self._holders = np.full(1 << self._bits, _EMPTY, np.int32)  # for each slot, a place in `keys`
        self._holders[self._slots] = np.arange(len(keys), dtype=np.int32)
        self._lost = np.flatnonzero(keys.take(self._holders).take(self._slots) != keys) if len(keys) else self._slots
        self._overflow = HashTable(keys[self._lost], np.multiply(mixer, _MIXER)) if len(self._lost) else None

    def _slots_of(self, keys: Keys) -> Ints:
        slots = keys * self._mixer
        slots >>= np.uint64(64 - self._bits)
        return slots.view(np.int64)

    def representatives(self) -> Ints:
        """For each key, the place of the one that stands for all its equals: [7, 4, 7] -> [2, 1, 2]."""
        places = self._holders.take(self._slots)
        if self._overflow:
            places[self._lost] = self._lost[self._overflow.representatives()]
        return places

    def find(self, wanted: Keys) -> Ints:
        """The place of each wanted key, or -1."""
        places = self._holders.take(self._slots_of(wanted))
        taken = np.flatnonzero(places != _EMPTY)
        by_another = taken[self._keys.take(places[taken]) != wanted[taken]]
        places[by_another] = _EMPTY
        if self._overflow:
            overflowed = self._overflow.find(wanted[by_another])
            places[by_another] = np.where(overflowed == _EMPTY, _EMPTY, self._lost[overflowed])
        return places


def lookup(keys: Keys, wanted: Keys) -> Ints:
    """Where each wanted hash stands among some distinct `keys`, or -1."""
    return HashTable(keys).find(wanted)
