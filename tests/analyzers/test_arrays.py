import numpy as np
import pytest

from noteup.analyzers.arrays.hash_table import HashTable, lookup
from noteup.analyzers.arrays.pairs import count_pairs
from noteup.analyzers.arrays.ranges import runs_of


def test_lookup():
    random = np.random.default_rng(0)
    keys = np.unique(random.integers(0, 2**63, 5000, np.uint64))
    wanted = np.concatenate([keys[::-1], keys + np.uint64(1)])
    assert lookup(keys, wanted).tolist() == [*range(len(keys) - 1, -1, -1), *[-1] * len(keys)]


@pytest.mark.parametrize("size", [0, 1, 50, 600_000])
def test_equal_keys_and_only_those_share_a_representative(size):
    random = np.random.default_rng(size)
    keys = random.choice(random.integers(0, 2**63, size // 2 + 1, np.uint64), size)
    representatives = HashTable(keys).representatives()
    assert (keys[representatives] == keys).all() and len(set(representatives)) == len(set(keys))


def test_pairs_and_runs():
    counted = count_pairs(np.array([2, 1, 2], np.int32), np.array([5, 2**31 - 1, 5], np.int32))
    assert np.array(counted).tolist() == [[1, 2], [2**31 - 1, 5], [1, 2]]
    assert np.array(runs_of(np.array([3, 4, 5, 9]))).tolist() == [[3, 9], [5, 9]]
    assert np.array(runs_of(np.array([], int))).tolist() == [[], []]
