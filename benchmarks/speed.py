"""Noteup beside stock Whoosh, bm25s and tantivy, in one run: `make speed`. Let nothing else run meanwhile."""

import argparse
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from .common import data_folder, duration, print_table, run_measured, sample_queries, seconds, texts_in
from .engines import ENGINES, Tantivy
from .same_work import NoteupPassages, TantivyPassages, index_words


def compared(task: str, times: dict[str, float], names: Sequence[str]) -> list[str]:
    """Each time, and how many times Noteup's it is."""
    cells = {name: f"{duration(time)} ({time / times['Noteup']:.3g}×)" for name, time in times.items()}
    return [task, duration(times["Noteup"]), *(cells.get(name, "") for name in names[1:])]


def mean_times(askers: dict[str, Callable[[Any], Any]], queries: list[Any]) -> dict[str, float]:
    """The engines take turns, a tenth of the queries at a time, so that noise falls on all. The first warms up."""
    times: dict[str, list[float]] = {name: [] for name in askers}
    step = len(queries) // 10
    for first in range(0, len(queries), step):
        for name, ask in askers.items():
            times[name] += [seconds(partial(ask, query)) for query in queries[first : first + step]]
    return {name: statistics.mean(each[step:]) for name, each in times.items()}


def query_rows(engines: dict[str, Any], drafts: list[str]) -> Iterator[list[str]]:
    words, pairs = sample_queries(drafts, 4, 2500), sample_queries(drafts, 2, 1000)
    tasks = {
        "Four words, top 10: the first 500 queries": ("words", words[:500]),
        "The next 1,500": ("words", words[500:2000]),
        "The 500 after those": ("words", words[2000:]),
        "Two-word phrase": ("phrase", pairs[:500]),
        "One word within five of another": ("near", pairs[500:]),
        '`"of the"`': ("phrase", ["of the"] * 10),
        "Precedents for a draft": ("draft", drafts[:20]),
    }
    engines["Noteup"].words("xqzv")  # a word that no index holds loads the dictionary
    for task, (method, queries) in tasks.items():
        able = {name: getattr(engine, method) for name, engine in engines.items() if hasattr(engine, method)}
        if queries[0] == "of the":
            able.pop("Whoosh", None)  # it does not index stop words
        yield compared(task, mean_times(able, queries), list(engines))


def build_engines(engines: dict[str, Any], cases: Path, scratch: Path) -> dict[str, float]:
    times = {}
    for name, engine in engines.items():
        (scratch / name).mkdir()
        times[name] = seconds(partial(engine.build, cases, scratch / name))
        engine.open(scratch / name)
    return times


def rows(cases: Path, drafts: list[str], scratch: Path, names: list[str]) -> Iterator[list[str]]:
    builders = {"Noteup": index_words, "tantivy": Tantivy().build}
    rounds = [
        [seconds(partial(each, cases, Path(mkdtemp(dir=scratch)))) for each in builders.values()] for _ in range(5)
    ]
    medians = map(statistics.median, zip(*rounds, strict=True))
    yield compared("Words and positions indexed", dict(zip(builders, medians, strict=True)), names)

    engines = {name: ENGINES[name]() for name in names}
    builds = build_engines(engines, cases, scratch)
    for task, options in (("`index --no-models`", ["--no-models"]), ("`index`", [])):
        walls = [run_measured("index", mkdtemp(dir=scratch), cases, *options)[0] for _ in range(3)]
        yield compared(task, builds | {"Noteup": statistics.median(walls)}, names)

    yield from query_rows(engines, drafts)
    rankers = {"Noteup": NoteupPassages(scratch / "Noteup"), "tantivy": TantivyPassages(cases)}
    prepared = [{name: ranker.prepare(text) for name, ranker in rankers.items()} for text in drafts[:20]]
    askers = {name: lambda forms, name=name: rankers[name].run(forms[name]) for name in rankers}
    yield compared("A draft's passage queries", mean_times(askers, prepared), names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="*", default=[], choices=["Whoosh", "bm25s"], help="peers to leave out")
    names = [name for name in ENGINES if name not in parser.parse_args().without]
    collection = data_folder() / "irled"
    drafts = list(texts_in(collection / "drafts").values())
    with TemporaryDirectory() as scratch:
        print_table(["`irled`", *names], rows(collection / "cases", drafts, Path(scratch), names))


if __name__ == "__main__":
    main()
