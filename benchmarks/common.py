"""What the benchmarks share: the data, timing and tables."""

import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.indexer import read_file, update_index

from .synthetic import write_synthetic

NOTEUP = (sys.executable, "-m", "noteup.app")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled


def data_folder() -> Path:
    if not os.environ.get("NOTEUP_DATA"):
        sys.exit("Set NOTEUP_DATA to the folder of evaluation sets; docs/benchmarks.md describes it.")
    return Path(os.environ["NOTEUP_DATA"])


def cases_of(name: str, scratch: Path) -> Path:
    """A set's folder of cases. Those of "synthetic" are ten times those of irled."""
    if name != "synthetic":
        return data_folder() / name / "cases"
    folder = Path(os.environ.get("NOTEUP_INDEXES", scratch), "synthetic-cases")
    if not folder.exists():
        write_synthetic(data_folder() / "irled" / "cases", folder, copies=10)
    return folder


def indexed(name: str, scratch: Path) -> Path:
    """A set's index, built once. NOTEUP_INDEXES may name a folder in which to keep them between runs."""
    index = Path(os.environ.get("NOTEUP_INDEXES", scratch), name)
    update_index(index, [cases_of(name, scratch)])
    return index


def texts_in(folder: Path) -> dict[str, str]:
    return {path.stem: read_file(path).text for path in sorted(folder.iterdir())}


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def duration(amount: float) -> str:
    return f"{amount:.3g} s" if amount >= 0.9995 else f"{amount * 1000:.3g} ms"


def sample_queries(drafts: list[str], length: int, count: int, seed: int = 0) -> list[str]:
    """Distinct runs of words from the drafts. A pair stands together there; a longer run may skip stop words."""
    if length > 2:
        drafts = [" ".join(word for word in text.split() if word not in STOP_WORDS) for text in drafts]
    pattern = re.compile(rf"\b(?:[a-z]{{3,}} ){{{length}}}")
    runs = {run.strip() for text in drafts for run in pattern.findall(text) if STOP_WORDS.isdisjoint(run.split())}
    return random.Random(seed).sample(sorted(runs), min(count, len(runs)))


def run_measured(*words: Any) -> tuple[float, float]:
    """A command's wall seconds, and the peak of resident memory in MB summed over its processes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([*NOTEUP, *map(str, words)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        try:
            if process.wait(timeout=0.1):
                sys.exit(f"Failed: {words}")
            return time.perf_counter() - start, peak / 1e6
        except psutil.TimeoutExpired:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))


def command_time(lines: Iterable[Sequence[Any]]) -> float:
    """The median wall time of some commands."""
    run = partial(subprocess.run, capture_output=True, check=True)
    return statistics.median(seconds(partial(run, [*NOTEUP, *map(str, line)])) for line in lines)


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@contextmanager
def served(index: Path) -> Iterator[str]:
    """The address of a server."""
    with subprocess.Popen([*NOTEUP, "serve", index, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stderr.readline())[0]
        finally:
            server.terminate()


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """In Markdown, each row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(f'{cell:.3f}' if isinstance(cell, float) else str(cell) for cell in row)} |", flush=True)
