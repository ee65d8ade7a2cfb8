"""Fits the default weights of the precedent signals, and reports them cross-validated: `make fit-weights`.

With `--own FOLDER` it fits on that collection's own citations instead: the latest cases, with their citations hidden,
are drafts, and only the earlier ones are indexed.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import ir_measures
import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.indexer import remove_cases, update_index
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search.collection import Collection
from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.draft import Draft
from noteup.search.precedents.signals import SIGNALS
from noteup.search.precedents.weights import WEIGHTS_FILE, PaperMethod, longness

from .common import data_folder, indexed, print_table, texts_in

# Each set's share of the fit. The two of irled are the same drafts.
SETS = {
    ("irled", "drafts"): 0.2,
    ("irled", "drafts-unmarked"): 0.2,
    ("scotus", "drafts"): 0.5,
    ("scotus", "facts"): 0.5,
}
FOLDS, CANDIDATES, LEAST_WEIGHT = 4, 120, 0.02
NAMES = list(SIGNALS)


@dataclass(frozen=True)
class Query:
    signals: Floats  # (cases, signals)
    longness: float
    relevant: list[int]
    relevant_count: int
    fold: int  # the same for every form of one draft
    importance: float

    def features(self, cases: slice | Floats = slice(None)) -> Floats:
        return np.hstack([self.signals[cases] * (1 - self.longness), self.signals[cases] * self.longness])

    def average_precision(self, scores: Floats) -> float:
        ranks = np.flatnonzero(np.isin(np.argsort(-scores)[:1000], self.relevant)) + 1
        return float((np.arange(1, len(ranks) + 1) / ranks).sum() / self.relevant_count)


def queries_of(index: Path, drafts: dict[str, str], cited: dict[str, set[str]], share: float) -> list[Query]:
    collection, queries = Collection(Snapshot.open(index)), []
    for place, (name, text) in enumerate(sorted(drafts.items())):
        comparison = Comparison(collection, Draft(text, collection.snapshot.scope_for(text)))
        signals = np.column_stack(
            [signal.measure(comparison) * comparison.candidates for signal in SIGNALS.values()]
        ).astype(np.float32)
        relevant = [number for case in cited[name] for number in collection.snapshot.cases_with("id", case)]
        queries.append(
            Query(signals, longness(comparison.draft), relevant, len(cited[name]), place % FOLDS, share / len(drafts))
        )
    return queries


def judged_sets(scratch: Path) -> Iterator[tuple[str, list[Query]]]:
    for (name, folder), share in SETS.items():
        cited: dict[str, set[str]] = {}
        for qrel in ir_measures.read_trec_qrels(str(data_folder() / name / "qrels.txt")):
            cited.setdefault(qrel.query_id, set()).add(qrel.doc_id)
        yield (
            f"`{name}/{folder}`",
            queries_of(indexed(name, scratch), texts_in(data_folder() / name / folder), cited, share),
        )


def own_citations(cases: Path, index: Path) -> Iterator[tuple[str, list[Query]]]:
    """A Draft already gives no weight to the names and citations in it."""
    update_index(index, [cases], models=False)
    snapshot = Snapshot.open(index)
    citing, cited = Collection(snapshot).graph.links
    is_late = snapshot.dates > np.quantile(snapshot.dates, 0.9)
    answers: dict[str, set[str]] = {}
    for draft, case in zip(citing.tolist(), cited.tolist(), strict=True):
        if is_late[draft] and not is_late[case]:
            answers.setdefault(snapshot.id(draft), set()).add(snapshot.id(case))
    texts = {name: snapshot.text(snapshot.cases_with("id", name)[0]) for name in answers}
    remove_cases(index, [snapshot.id(number) for number in np.flatnonzero(is_late).tolist()])
    update_index(index, [])  # trains on the earlier cases alone
    yield "whole", queries_of(index, texts, answers, 0.75)
    yield (
        "first 300 words",
        queries_of(index, {name: " ".join(text.split()[:300]) for name, text in texts.items()}, answers, 0.75),
    )


def fit(queries: list[Query], left_out: str = "") -> Floats:
    """Adam on a smoothed average precision. Every signal but length keeps a positive weight, so `why` makes sense."""
    leading = [
        NAMES.index(name) for name in ("best passage", "bigram cosine", "vocabulary", "doc2vec", "cited by matches")
    ]
    tops = [np.argsort(-query.signals[:, leading].sum(axis=1))[:CANDIDATES] for query in queries]
    features = np.array([query.features(top) for query, top in zip(queries, tops, strict=True)])
    is_relevant = np.array([np.isin(top, query.relevant) for query, top in zip(queries, tops, strict=True)])
    rows, columns = np.nonzero(is_relevant)
    importance = np.array([query.importance / query.relevant_count for query in queries])[rows, None]
    used = np.tile([SIGNALS[name].kind != left_out for name in NAMES], 2)
    least = np.tile([-np.inf if name == "length" else LEAST_WEIGHT for name in NAMES], 2)

    weights, mean, variance = 0.05 * used, 0.0, 0.0
    for step in range(1, 121):
        scores = features @ weights.astype(np.float32)
        ahead = 0.5 + 0.5 * np.tanh(scores[rows] - scores[rows, columns][:, None])
        right, wrong = (
            (ahead * is_relevant[rows]).sum(axis=1, keepdims=True) + 0.5,
            (ahead * ~is_relevant[rows]).sum(axis=1, keepdims=True),
        )
        slopes = (
            2 * ahead * (1 - ahead) * np.where(is_relevant[rows], wrong, -right) / (right + wrong) ** 2 * importance
        )
        slopes[np.arange(len(rows)), columns] -= slopes.sum(axis=1)
        by_case = np.zeros_like(scores)
        np.add.at(by_case, rows, slopes.astype(np.float32))
        gradient = by_case.ravel() @ features.reshape(-1, len(weights)) - 0.008 * weights
        mean, variance = 0.9 * mean + 0.1 * gradient, 0.99 * variance + 0.01 * gradient**2
        weights = (
            np.maximum(weights + 0.02 * mean / (1 - 0.9**step) / (np.sqrt(variance / (1 - 0.99**step)) + 1e-6), least)
            * used
        )
    return weights


def table(sets: dict[str, list[Query]]) -> Iterator[list[object]]:
    everything = [query for queries in sets.values() for query in queries]

    def row(label: str, weights_by_fold: list[Floats]) -> list[object]:
        precisions = (
            [query.average_precision(query.features() @ weights_by_fold[query.fold]) for query in queries]
            for queries in sets.values()
        )
        return [label, *(float(np.mean(each)) for each in precisions)]

    for kind in ["", *dict.fromkeys(signal.kind for signal in SIGNALS.values())]:
        by_fold = [fit([query for query in everything if query.fold != fold], kind) for fold in range(FOLDS)]
        yield row(f"Without {kind}" if kind else "All signals", by_fold)
    paper = PaperMethod().weights()
    for label, weights in {**{f"{name} alone": {name: 1} for name in paper}, "`--method paper`": paper}.items():
        yield row(label, [np.tile([weights.get(name, 0) for name in NAMES], 2)] * FOLDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--own", type=Path, metavar="FOLDER", help="fit on this collection's own citations")
    parser.add_argument(
        "--write", action="store_true", help="save the fitted weights, which then outrank the signals' own"
    )
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        sets = dict(own_citations(options.own, Path(scratch)) if options.own else judged_sets(Path(scratch)))
    print_table(["MAP, cross-validated", *sets], table(sets))
    if options.write:
        weights = fit([query for queries in sets.values() for query in queries]).reshape(2, -1).T.round(2).tolist()
        lines = ",\n".join(f"  {json.dumps(name)}: {pair}" for name, pair in zip(NAMES, weights, strict=True))
        WEIGHTS_FILE.parent.mkdir(exist_ok=True)
        WEIGHTS_FILE.write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
