"""Floors on quality, a little under the figures in docs/benchmarks.md."""

import json
from pathlib import Path

import ir_measures
import pytest

from noteup.indexer import read_file, update_index
from noteup.indexer.inputs.pairs import read_pairs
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
    [
        ("irled", "drafts", 0.65),
        ("irled", "drafts-unmarked", 0.61),
        ("scotus", "drafts", 0.44),
        ("scotus", "facts", 0.275),
    ],
)
def test_precedents(data, libraries, name, drafts, floor):
    rankings = {
        path.stem: libraries[name].precedents(read_file(path).text, 1000) for path in (data / name / drafts).iterdir()
    }
    assert mean_average_precision(data / name / "qrels.txt", rankings) >= floor


def test_concept_search(data, libraries):
    queries = read_pairs(data / "scotus/concept-queries.tsv", "query")
    rankings = {name: libraries["scotus"].search(text, 1000) for _, name, text in queries}
    assert mean_average_precision(data / "scotus/concept-qrels.txt", rankings) >= 0.335


def test_the_citator(data, tmp_path):
    update_index(tmp_path / "index", [data / "scotus/cases", data / "scotus/later"], models=False)
    library = Library(tmp_path / "index")
    for case, by in [("296 U.S. 404", "309 U.S. 83"), ("261 U.S. 525", "300 U.S. 379")]:
        assert [each.case.citations[0] for each in library.case(case).history] == [by]
    (check,) = library.check_draft(
        'It is "the right to be let alone." Olmstead v. United States, 277 U.S. 438, 478 (1928).'
    )
    assert [status for status, _ in check.findings] == ["not-the-majority"]


def test_the_shared_example_queries(build):
    examples = Path(__file__).parents[2] / "shared/examples/queries.jsonl"
    if not examples.exists():
        pytest.skip("there are no example queries beside this checkout")
    rows = [json.loads(line) for line in examples.read_text("utf-8").splitlines()]
    texts = {
        f"{number}-{kind}-{place}": text
        for number, row in enumerate(rows)
        for kind in ("match", "no_match")
        for place, text in enumerate(row[kind])
    }
    library = Library(build(texts))
    for number, row in enumerate(rows):
        found = {hit.id for hit in library.search(row["query"], 999, expand=False) if hit.id.startswith(f"{number}-")}
        assert found == {name for name in texts if name.startswith(f"{number}-match")}, row
