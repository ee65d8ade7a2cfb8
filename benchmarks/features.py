"""Every way of reading an index, through Python, HTTP and the command line, at four sizes: `make features`."""

import argparse
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from noteup.app.commands.demo import SAMPLE
from noteup.indexer import read_file, update_index
from noteup.search import Library

from .common import command_time, data_folder, indexed, print_table, sample_queries, seconds, served

DRAFTS = {"sample": None, "irled": "irled/drafts", "scotus": "scotus/later", "synthetic": "irled/drafts"}
ROUNDS, SEED = 11, 1  # not the seed that `make speed` uses


class Feature(NamedTuple):
    """How to ask for it: each part takes one of the `inputs`. An empty path or command means there is none."""

    inputs: str
    python: Callable[[Library, Any], Any]
    path: str
    command: str


def _shown(hits: Any) -> Any:
    return [(hit.case, hit.snippet) for hit in hits]


def _case_page(library: Library, case: str) -> Any:
    return library.reading(case), library.similar(case), library.cited_by(case, latest=50)


def _search(inputs: str) -> Feature:
    return Feature(inputs, lambda library, query: _shown(library.search(query)), "/api/search?q={}", "search")


FEATURES = {
    "Search, expanded, with snippets": _search("words"),
    "Phrase": _search("phrases"),
    "Connectors and a wildcard": _search("connectors"),
    "Search page, with counts": Feature(
        "words", lambda library, query: library.search(query).counts("concept"), "/?q={}", "search --counts"
    ),
    "Precedents, with evidence": Feature(
        "drafts",
        lambda library, text: [(each.case, each.evidence) for each in library.precedents(text)],
        "/api/precedents",
        "precedents",
    ),
    "Precedents by paragraph": Feature(
        "drafts",
        lambda library, text: [
            each.evidence for row in library.precedents_by_paragraph(text) for each in row.precedents
        ],
        "",
        "precedents --by-paragraph",
    ),
    "Check a draft": Feature("drafts", Library.check_draft, "/api/check-draft", "check-draft"),
    "Show a case": Feature("cases", Library.case, "/api/case/{}", "show"),
    "Page of a much-cited case": Feature("cases", _case_page, "/case/{}", ""),
    "Cited by, of much-cited cases": Feature("cases", Library.cited_by, "/api/cited-by/{}", "cited-by"),
    "Catchphrases": Feature("cases", lambda library, case: library.catchphrases([case]), "", "catchphrases"),
    "Related terms": Feature(
        "terms",
        lambda library, term: library.thesaurus.related(term),
        "/api/concepts/related?term={}",
        "concepts related",
    ),
}


def inputs_for(library: Library, drafts: list[Path]) -> dict[str, list[Any]]:
    texts = [read_file(path).text for path in drafts]
    words, pairs = (sample_queries(texts, length, ROUNDS, SEED) for length in (3, 2))
    return {
        "words": words,
        "phrases": [f'"{pair}"' for pair in pairs],
        "connectors": ["{} /s {:.5}! /p {}".format(*query.split()) for query in words],
        "drafts": (drafts * ROUNDS)[:ROUNDS],
        "cases": [hit.id for hit in library.search("court", ROUNDS, sort="cited")],
        "terms": [phrase.term for phrase in library.thesaurus.phrases(ROUNDS)],
    }


def timings(index: Path, drafts: list[Path]) -> dict[str, str]:
    """For each feature, the median milliseconds in each interface."""
    library, cells = Library(index), {}
    inputs = inputs_for(library, drafts)
    with served(index) as address, httpx.Client(base_url=address, timeout=300, trust_env=False) as client:

        def request(path: str, value: str) -> None:
            response = (
                client.get(path.format(quote(value))) if "{}" in path else client.post(path, json={"text": value})
            )
            response.raise_for_status()

        def median(ask: Callable[[str], Any], values: list[str]) -> float:
            return statistics.median(seconds(partial(ask, value)) for value in values)

        for name, feature in FEATURES.items():
            given = inputs[feature.inputs]
            values = [read_file(each).text if isinstance(each, Path) else each for each in given]
            times = [
                median(partial(feature.python, library), values),
                feature.path and median(partial(request, feature.path), values),
                feature.command and command_time([*feature.command.split(), index, each] for each in given[:5]),
            ]
            cells[name] = " / ".join(f"{1000 * time:,.{int(time < 0.01)}f}" if time else "–" for time in times)
    return cells


def columns(names: list[str], scratch: Path) -> Iterator[dict[str, str]]:
    for name in names:
        if folder := DRAFTS[name]:
            yield timings(indexed(name, scratch), sorted((data_folder() / folder).iterdir())[-30:])
        else:
            update_index(scratch / name, [SAMPLE / "cases"])
            yield timings(scratch / name, [SAMPLE / "draft.txt"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=list(DRAFTS), choices=list(DRAFTS))
    names = parser.parse_args().only
    with TemporaryDirectory() as scratch:
        measured = list(columns(names, Path(scratch)))
    print_table(
        ["Python / HTTP / command, ms", *names], ([name, *(each[name] for each in measured)] for name in FEATURES)
    )


if __name__ == "__main__":
    main()
