"""Two numbers in one, so that one plain sort orders pairs by their first number and then their second."""

from typing import Any

import numpy as np

from .ranges import Ints, distinct


def pack(firsts: Any, seconds: Any) -> Ints:
    """Each must be from zero to 2**31."""
    packed: Ints = np.left_shift(firsts, 32, dtype=np.int64)
    packed |= seconds
    return packed


def unpack(packed: Ints) -> tuple[Ints, Ints]:
    return packed >> 32, packed & 0xFFFFFFFF


def distinct_pairs(firsts: Ints, seconds: Ints) -> tuple[Ints, Ints]:
    """Each pair once, in order: [2, 1, 2], [5, 9, 5] -> [1, 2], [9, 5]."""
    return unpack(distinct(np.sort(pack(firsts, seconds))))


def count_pairs(firsts: Ints, seconds: Ints) -> tuple[Ints, Ints, Ints]:
    """`distinct_pairs`, and how often each occurs."""
    packed, counts = np.unique(pack(firsts, seconds), return_counts=True)
    return *unpack(packed), counts
