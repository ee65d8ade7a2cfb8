"""What the benchmarks share: the data, timing and tables."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from noteup.indexer import read_file, update_index


def data_folder() -> Path:
    if not os.environ.get("NOTEUP_DATA"):
        sys.exit("Set NOTEUP_DATA to the folder of evaluation sets; docs/benchmarks.md describes it.")
    return Path(os.environ["NOTEUP_DATA"])


def indexed(name: str, scratch: Path) -> Path:
    """A set's index, built once. NOTEUP_INDEXES may name a folder in which to keep them between runs."""
    index = Path(os.environ.get("NOTEUP_INDEXES", scratch), name)
    update_index(index, [data_folder() / name / "cases"])
    return index


def texts_in(folder: Path) -> dict[str, str]:
    return {path.stem: read_file(path).text for path in sorted(folder.iterdir())}


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """In Markdown, each row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(f'{cell:.3f}' if isinstance(cell, float) else str(cell) for cell in row)} |", flush=True)
