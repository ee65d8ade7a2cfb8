"""The server under 16 clients while `index` commits again and again: `make load`.

Fourteen search, one sends drafts, and one goes round every other route.
"""

import random
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np

from noteup.app.web import api, pages
from noteup.indexer import train_categories

from .common import NOTEUP, data_folder, indexed, print_table, served, texts_in

SEARCHERS, SECONDS, FILES_A_COMMIT = 14, 60, 40
CASE = "Olmstead v. United States"

Request = tuple[str, str, dict[str, Any]]  # the method, the route's path, and the rest


def searches(draft: str) -> Iterator[Request]:
    chooser, words = random.Random(draft), re.findall(r"\b[a-z]{5,}\b", draft)
    return (("GET", "/api/search", {"params": {"q": " ".join(chooser.sample(words, 4))}}) for _ in count())


def precedents(drafts: list[str]) -> Iterator[Request]:
    return (("POST", "/api/precedents", {"json": {"text": draft}}) for draft in cycle(drafts))


def every_route(draft: str) -> Iterator[Request]:
    """From the routers themselves, so that a new route is not forgotten."""
    bodies = {
        "/api/text": {"content": draft.encode()},
        "/draft": {"data": {"text": draft}},
        "/authorities": {"data": {"case": CASE, "format": "docx"}},
    }
    requests = []
    for route in [*api.router.routes, *pages.router.routes]:
        (method,) = route.methods
        asked = {"params": {"q": "search warrant", "term": "warrant"}}
        rest = asked if method == "GET" else bodies.get(route.path, {"json": {"text": draft}})
        requests.append((method, re.sub(r"\{.*\}", CASE, route.path), rest))
    return cycle([("GET", "/", {}), *requests])


def run_client(address: str, requests: Iterator[Request]) -> list[tuple[float, bool]]:
    """Each request's time, and whether it succeeded."""
    results, end = [], time.monotonic() + SECONDS
    with httpx.Client(base_url=address, timeout=SECONDS, trust_env=False) as client:
        while (start := time.monotonic()) < end:
            method, path, rest = next(requests)
            is_success = client.request(method, path, **rest).is_success
            results.append((time.monotonic() - start, is_success))
    return results


def keep_committing(index: Path, paths: list[Path], is_over: Callable[[], bool]) -> int:
    for commits, first in enumerate(range(0, len(paths), FILES_A_COMMIT)):
        if is_over():
            return commits
        command = [*NOTEUP, "index", index, *paths[first : first + FILES_A_COMMIT], "--no-models"]
        subprocess.run(command, check=True, capture_output=True)
    return commits + 1


def row(name: str, results: list[tuple[float, bool]]) -> list[object]:
    times, succeeded = np.array(results).T
    return [name, len(times) / SECONDS, *np.percentile(1000 * times, [50, 99]).tolist(), int((succeeded == 0).sum())]


def main() -> None:
    data = data_folder()
    drafts = list(texts_in(data / "scotus/drafts").values())
    with TemporaryDirectory() as scratch:
        index = copytree(indexed("scotus", Path(scratch)), Path(scratch, "served"))
        train_categories(index, data / "scotus/categories-train.tsv")
        kinds = [precedents(drafts), every_route(drafts[0]), *map(searches, drafts[:SEARCHERS])]
        with served(index) as address, ThreadPoolExecutor(len(kinds)) as pool:
            clients = [pool.submit(run_client, address, requests) for requests in kinds]
            commits = keep_committing(index, sorted((data / "irled/cases").iterdir()), clients[0].done)
            of_drafts, of_routes, *of_searches = (client.result() for client in clients)
    print_table(
        [f"Requests during {commits} commits", "A second", "50th percentile, ms", "99th, ms", "Errors"],
        [
            row("search", [each for client in of_searches for each in client]),
            row("draft", of_drafts),
            row("every route in turn", of_routes),
        ],
    )


if __name__ == "__main__":
    main()
