"""Noteup beside stock Whoosh, bm25s and tantivy, in one run: `make speed`. Let nothing else run meanwhile."""

import argparse
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from noteup.analyzers.lexicon import STOP_WORDS

from .common import data_folder, print_table, seconds, texts_in
from .engines import ENGINES

NOTEUP = str(Path(sys.executable).with_name("noteup"))


def sample_queries(drafts: list[str], length: int, count: int) -> list[str]:
    """Runs of words drawn from the drafts: distinct, so that no cache of results could help."""
    pattern = re.compile(rf"\b(?:[a-z]{{3,}} ){{{length}}}")
    runs = {run.strip() for text in drafts for run in pattern.findall(text) if STOP_WORDS.isdisjoint(run.split())}
    return random.Random(0).sample(sorted(runs), min(count, len(runs)))


def run_measured(*command: Any) -> tuple[float, float]:
    """Wall seconds, and the peak of resident memory in MB summed over the command's processes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        try:
            if process.wait(timeout=0.05):
                sys.exit(f"Failed: {command}")
            return time.perf_counter() - start, peak / 1e6
        except psutil.TimeoutExpired:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))


def compared(task: str, times: dict[str, float]) -> list[str]:
    """Each time, and how many times Noteup's it is."""

    def show(name: str) -> str:
        if name not in times:
            return ""
        amount = f"{times[name]:.3g} s" if times[name] >= 1 else f"{times[name] * 1000:.3g} ms"
        return amount if name == "Noteup" else f"{amount} ({times[name] / times['Noteup']:.3g}×)"

    return [task, *map(show, ENGINES)]


def mean_time(ask: Callable[[str], Any], queries: list[str]) -> float:
    """The first tenth only warms up, as does a word that no index holds."""
    ask(f"{queries[0]} xqzv")
    times = [seconds(partial(ask, query)) for query in queries]
    return statistics.mean(times[len(times) // 10 :])


def side_by_side(cases: Path, drafts: list[str], scratch: Path, names: list[str]) -> Iterator[list[str]]:
    engines, builds = {name: ENGINES[name]() for name in names}, {}
    for name, engine in engines.items():
        (scratch / name).mkdir()
        builds[name] = seconds(partial(engine.build, cases, scratch / name))
        engine.open(scratch / name)
    yield compared("Build", builds)
    tasks = {
        "Four words, top 10": ("words", sample_queries(drafts, 4, 500)),
        "Two-word phrase": ("phrase", sample_queries(drafts, 2, 500)),
        "One word within five of another": ("near", sample_queries(drafts, 2, 500)),
        "Precedents for a draft": ("draft", drafts[:22]),
    }
    for task, (method, queries) in tasks.items():
        able = {name: getattr(engine, method) for name, engine in engines.items() if hasattr(engine, method)}
        yield compared(task, {name: mean_time(ask, queries) for name, ask in able.items()})
    library = engines["Noteup"].library
    common = {name: engines[name].phrase for name in ("Noteup", "tantivy") if name in engines}
    yield compared('`"of the"`', {name: mean_time(ask, ["of the"] * 10) for name, ask in common.items()})
    with_text = {
        "`a!`": (library.search, ["a!"] * 10),
        "Common words, nested": (library.search, ["((of OR in) /s (the OR a)) /p ((to /5 be) OR (it +3 is))"] * 10),
        "Four words, with snippets": (
            lambda query: [hit.snippet for hit in library.search(query)],
            tasks["Four words, top 10"][1],
        ),
        "Precedents, with passages": (
            lambda text: [each.evidence for each in library.precedents(text, 10)],
            drafts[:22],
        ),
    }
    for task, (ask, queries) in with_text.items():
        yield compared(task, {"Noteup": mean_time(ask, queries)})


def commands(cases: Path, draft: Path, queries: list[str], scratch: Path) -> Iterator[list[str]]:
    index = scratch / "command"
    wall, memory = run_measured(NOTEUP, "index", "--no-models", index, cases)
    ratio = sum(path.stat().st_size for path in index.rglob("*")) / sum(path.stat().st_size for path in cases.iterdir())
    yield ["`index --no-models`", f"{wall:.2f} s", f"{memory:,.0f} MB; the index is {ratio:.2f} times the files"]

    def median(*lines: list[Any]) -> float:
        run = partial(subprocess.run, capture_output=True, check=True)
        return statistics.median(seconds(partial(run, list(map(str, line)))) for line in lines)

    floor = median(*[[sys.executable, "-c", "import numpy, click"]] * len(queries))
    cold = median(*([NOTEUP, "search", index, query] for query in queries))
    yield ["`search`", f"{cold:.3f} s", f"{cold / floor:.1f} times `import numpy, click` ({floor:.3f} s)"]
    yield ["`precedents`", f"{median(*[[NOTEUP, 'precedents', index, draft]] * 5):.3f} s", ""]


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="*", default=[], choices=list(ENGINES)[1:], help="peers to leave out")
    names = [name for name in ENGINES if name not in parser.parse_args().without]
    collection = data_folder() / "irled"
    drafts = list(texts_in(collection / "drafts").values())
    with TemporaryDirectory() as scratch:
        print_table(["Warm, from Python", *ENGINES], side_by_side(collection / "cases", drafts, Path(scratch), names))
        rows = commands(
            collection / "cases", min((collection / "drafts").iterdir()), sample_queries(drafts, 4, 21), Path(scratch)
        )
        print_table(["Command, from a cold start", "Wall time", ""], rows)


if __name__ == "__main__":
    main()
