"""Stored postings against a plain count, at sizes on both sides of the change to narrow tails."""

from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pytest

from noteup.analyzers.text.hashing import Family, in_family
from noteup.indexer.segment.postings import GramPostings, Postings
from noteup.indexer.segment.tally import MAX_COUNT, Tally

CASES = 50


def occurrences(random, keys, size):
    return keys[(len(keys) * random.random(size) ** 3).astype(int)], random.integers(CASES, size=size)


@pytest.mark.parametrize(
    ("kind", "size"), [*product([Postings, GramPostings], [0, 1, 3000]), (GramPostings, 1_000_000)]
)
def test_counted_thinned_and_merged(kind, size):
    random = np.random.default_rng(size)
    hashes = random.integers(1 << 64, size=2 * size + 20, dtype=np.uint64)
    hashes[:10] = [0] * 5 + [(1 << 64) - 1] * 5  # the edges of each family
    keys = in_family(
        np.resize([Family.BIGRAM, Family.TRIGRAM] if kind is GramPostings else list(Family), len(hashes)), hashes
    )
    parts, live = [occurrences(random, keys, size) for _ in range(4)], random.random(CASES) < 0.8
    stored = [kind.of(Tally.count(*part)).select(live) for part in parts]
    merged = kind.concat(stored, np.arange(4) * live.sum())
    assert size < 10**6 or (stored[0].tail_bits > merged.tail_bits == 16)

    asked, expected = np.append(keys[:20], random.choice(keys, 100)), defaultdict(Counter)
    for number, (found, cases) in enumerate(parts):
        chosen = np.isin(found, asked) & live[cases]
        for key, case in zip(found[chosen].tolist(), (np.cumsum(live) - 1)[cases[chosen]].tolist(), strict=True):
            expected[key][case + number * int(live.sum())] += 1
    for key, start, end in zip(asked.tolist(), *merged.spans(asked), strict=True):
        assert list(zip(merged.cases[start:end], merged.counts[start:end], strict=True)) == [
            (case, min(count, MAX_COUNT)) for case, count in sorted(expected[key].items())
        ]
