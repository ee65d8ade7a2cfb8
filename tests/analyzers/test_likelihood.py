from decimal import Decimal, getcontext
from random import Random

import pytest
from nltk.metrics import BigramAssocMeasures

from noteup.analyzers.mining.likelihood import attraction, likelihood_ratio


def tables(largest):
    """Zero cells included."""
    random = Random(largest)
    for _ in range(300):
        events = random.randint(4, largest)
        first, second = (random.choice([random.randint(1, 3), random.randint(1, events - 1)]) for _ in range(2))
        low, high = max(0, first + second - events), min(first, second)
        yield random.choice([low, high, random.randint(low, high)]), first, second, events


@pytest.mark.parametrize("largest", [20, 10**5, 10**10])
def test_against_nltk(largest):
    rows = list(tables(largest))
    expected = [
        BigramAssocMeasures.likelihood_ratio(both, (first, second), events) for both, first, second, events in rows
    ]
    assert likelihood_ratio(*zip(*rows, strict=True)) == pytest.approx(expected, rel=1e-6, abs=1e-4)


def test_it_keeps_its_digits_at_trillions_of_events():
    getcontext().prec = 60
    both, first, second, events = map(Decimal, (3, 40, 7000, 5 * 10**12))
    cells = [(both, first, second), (first - both, first, events - second), (second - both, events - first, second)]
    cells.append((events - first - second + both, events - first, events - second))
    exact = 2 * sum(seen * (seen * events / (row * column)).ln() for seen, row, column in cells)
    assert likelihood_ratio(3, 40, 7000, 5 * 10**12) == pytest.approx(float(exact), rel=1e-12)


def test_empty_margins_and_repulsion():
    assert likelihood_ratio([0, 5, 0], [0, 5, 0], [3, 10, 0], [10, 10, 0]).tolist() == [0, 0, 0]
    assert likelihood_ratio(0, 50, 50, 100) > 100
    assert attraction(0, 50, 50, 100) == 0
