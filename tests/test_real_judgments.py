"""Floors on quality, a little under the figures in docs/benchmarks.md."""

import ir_measures
import pytest

from noteup.indexer import read_file, update_index
from noteup.search import Library

pytestmark = pytest.mark.real_data


@pytest.fixture(scope="module")
def libraries(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    for name in ("irled", "scotus"):
        assert not update_index(folder / name, [data / name / "cases"]).failed
    return {name: Library(folder / name) for name in ("irled", "scotus")}


def mean_average_precision(qrels, rankings):
    run = {query: {item.id: item.score for item in ranking} for query, ranking in rankings.items()}
    return ir_measures.AP.calc_aggregate(ir_measures.read_trec_qrels(str(qrels)), run)


@pytest.mark.parametrize(
    ("name", "drafts", "floor"),
    [("irled", "drafts", 0.62), ("irled", "drafts-unmarked", 0.58), ("scotus", "drafts", 0.40)],
)
def test_precedents(data, libraries, name, drafts, floor):
    rankings = {
        path.stem: libraries[name].precedents(read_file(path).text, 1000) for path in (data / name / drafts).iterdir()
    }
    assert mean_average_precision(data / name / "qrels.txt", rankings) >= floor
