"""How well Noteup ranks, with default settings: `make quality`."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ir_measures
from ir_measures import AP, RR, P, R

from noteup.indexer import train_categories
from noteup.indexer.inputs.pairs import read_pairs
from noteup.search import Library

from .catchphrases import catchphrase_rows
from .citations import link_rows
from .common import data_folder, indexed, print_table, texts_in
from .jurisdictions import eyecite_rows, singapore_rows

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


def concept_rows(folder: Path, library: Library) -> Iterator[list[Any]]:
    queries = read_pairs(folder / "concept-queries.tsv", "query")
    for name, expand in (("`--no-expand`", False), ("default", True)):
        rankings = {query_id: library.search(text, 1000, expand=expand) for _, query_id, text in queries}
        yield [name, len(queries), *evaluate(folder / "concept-qrels.txt", rankings)]


def category_rows(folder: Path, index: Path) -> Iterator[list[Any]]:
    classifier = train_categories(index, folder / "categories-train.tsv")
    thesaurus, later = Library(index).thesaurus, texts_in(folder / "later")
    right = [
        thesaurus.categorize(later[case]).category == label
        for _, case, label in read_pairs(folder / "categories-test.tsv", "category")
    ]
    yield [
        len(classifier.categories),
        len(right),
        len(classifier.features),
        classifier.word_count,
        sum(right) / len(right),
    ]


def main() -> None:
    data = data_folder()
    with TemporaryDirectory() as scratch:
        indexes = {name: indexed(name, Path(scratch)) for name in DRAFT_SETS}
        libraries = {name: Library(index) for name, index in indexes.items()}
        print_table(["Precedents", "Drafts", "MAP", "P@10", "MRR", "Recall@100"], precedent_rows(data, libraries))
        print_table(
            ["Concept search", "Queries", "MAP", "P@10", "MRR", "Recall@100"],
            concept_rows(data / "scotus", libraries["scotus"]),
        )
        print_table(
            ["Categories", "Test cases", "Terms used", "Distinct words", "Accuracy"],
            category_rows(data / "scotus", indexes["scotus"]),
        )
        print_table(
            ["Catchphrases", "MAP", "R-precision"],
            catchphrase_rows(data / "catchphrases", Path(scratch, "catchphrases")),
        )
        print_table(
            ["Citation links", "Found", "Speed, to eyecite's"], link_rows(data / "scotus/cases", indexes["scotus"])
        )
        print_table(
            ["Reading", "Items", "Right"],
            chain(
                singapore_rows(data / "singapore", indexed("singapore", Path(scratch))),
                eyecite_rows(data / "overrulings/cases.jsonl"),
            ),
        )


if __name__ == "__main__":
    main()
