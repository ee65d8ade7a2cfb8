"""Array types, and the few idioms for ranges and runs that NumPy has no word for."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]
Keys: TypeAlias = NDArray[Any]  # of uint64


def bounds_of(sizes: Any) -> Ints:
    """Where each of several adjoining ranges starts, and where the last ends: [2, 3] -> [0, 2, 5]."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, dtype=np.int64, out=bounds[1:])
    return bounds


def owners(bounds: Ints) -> Ints:
    """The range that each item lies in: [0, 2, 5] -> [0, 0, 1, 1, 1]."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


def locate(bounds: Ints, items: Any) -> Ints:
    """The range that each given item lies in; `owners(bounds)[items]` without the long array."""
    ranges: Ints = bounds.searchsorted(items, "right") - 1
    return ranges


def spread(starts: Ints, sizes: Ints) -> Ints:
    """Every item of every range: starts [7, 2], sizes [2, 3] -> [7, 8, 2, 3, 4]."""
    bounds = bounds_of(sizes)
    items: Ints = (starts - bounds[:-1]).repeat(sizes)
    items += np.arange(bounds[-1])
    return items


def run_bounds(values: Ints) -> Ints:
    """The bounds of each run of equal values: [4, 4, 9] -> [0, 2, 3]."""
    changed = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:-1])
    return np.flatnonzero(changed)


def distinct(ordered: Ints) -> Ints:
    """`np.unique` for values that are already in order."""
    return ordered[run_bounds(ordered)[:-1]]


def contains(ordered: Ints, values: Ints) -> Flags:
    """`np.isin(values, ordered)` by binary search."""
    if not len(ordered):
        return np.zeros(len(values), bool)
    found: Flags = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found


def runs_of(ordered: Ints) -> tuple[Ints, Ints]:
    """The first and the last of each run of consecutive numbers: [3, 4, 5, 9] -> [3, 9], [5, 9]."""
    bounds = run_bounds(ordered - np.arange(len(ordered)))
    return ordered[bounds[:-1]], ordered[bounds[1:] - 1]
