"""How well Noteup ranks, with default settings: `make quality`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ir_measures
from ir_measures import AP, RR, P, R

from noteup.indexer import update_index
from noteup.search import Library

from .common import data_folder, print_table, texts_in

DRAFT_SETS = {"irled": ["drafts", "drafts-unmarked"], "scotus": ["drafts", "facts"], "aila": ["facts"]}
MEASURES = [AP @ 1000, P @ 10, RR, R @ 100]


def evaluate(qrels: Path, rankings: dict[str, Any]) -> list[float]:
    run = {query: {item.id: item.score for item in ranking} for query, ranking in rankings.items()}
    judged = [qrel for qrel in ir_measures.read_trec_qrels(str(qrels)) if qrel.query_id in run]
    results = ir_measures.calc_aggregate(MEASURES, judged, run)
    return [float(results[measure]) for measure in MEASURES]


def precedent_rows(data: Path, libraries: dict[str, Library]) -> Iterator[list[Any]]:
    for name, folders in DRAFT_SETS.items():
        for folder in folders:
            drafts = texts_in(data / name / folder)
            rankings = {draft: libraries[name].precedents(text, k=1000) for draft, text in drafts.items()}
            yield [f"`{name}/{folder}`", len(drafts), *evaluate(data / name / "qrels.txt", rankings)]


def main() -> None:
    data = data_folder()
    with TemporaryDirectory() as scratch:
        for name in DRAFT_SETS:
            update_index(Path(scratch, name), [data / name / "cases"])
        libraries = {name: Library(Path(scratch, name)) for name in DRAFT_SETS}
        print_table(["Precedents", "Drafts", "MAP", "P@10", "MRR", "Recall@100"], precedent_rows(data, libraries))


if __name__ == "__main__":
    main()
