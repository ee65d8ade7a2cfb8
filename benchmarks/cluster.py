"""`irled` built on a Dask cluster of two workers on this machine, beside the ordinary build: `make cluster`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from distributed import LocalCluster

from noteup.search import Library

from .common import data_folder, duration, print_table, run_measured, texts_in
from .quality import evaluate


def rows(collection: Path, scheduler: str, scratch: str) -> Iterator[list[Any]]:
    drafts = texts_in(collection / "drafts")
    for task, options in (("`index --no-models`", ["--no-models"]), ("`index`", [])):
        cells, rankings = [], []
        for where in ([], ["--scheduler", scheduler]):
            index = mkdtemp(dir=scratch)
            wall, _ = run_measured("index", index, collection / "cases", *options, *where)
            library = Library(index)
            ranked = {name: library.precedents(text, k=1000) for name, text in drafts.items()}
            cells.append(f"{duration(wall)}, MAP {evaluate(collection / 'qrels.txt', ranked)[0]:.3f}")
            rankings.append([ranking.items for ranking in ranked.values()])
        yield [task, *cells, f"{sum(ours == theirs for ours, theirs in zip(*rankings, strict=True))} of {len(drafts)}"]


def main() -> None:
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        TemporaryDirectory() as scratch,
    ):
        print_table(
            ["`irled`", "One machine", "Dask", "Identical rankings"],
            rows(data_folder() / "irled", cluster.scheduler_address, scratch),
        )


if __name__ == "__main__":
    main()
