"""The server under 16 clients, one of them sending drafts, while `index` adds cases: `make load`."""

import random
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

import httpx
import numpy as np

from .common import NOTEUP, data_folder, indexed, print_table, served, texts_in

CLIENTS, SECONDS = 16, 60


def run_client(address: str, number: int, drafts: list[str]) -> list[tuple[float, bool]]:
    """Each request's time, and whether it succeeded. Client 0 sends the drafts."""
    chooser, words = random.Random(number), re.findall(r"\b[a-z]{5,}\b", drafts[number % len(drafts)])
    results, end = [], time.monotonic() + SECONDS
    with httpx.Client(base_url=address, timeout=SECONDS, trust_env=False) as client:
        while (start := time.monotonic()) < end:
            if number:
                response = client.get("/api/search", params={"q": " ".join(chooser.sample(words, 4))})
            else:
                response = client.post("/api/precedents", json={"text": chooser.choice(drafts)})
            results.append((time.monotonic() - start, response.is_success))
    return results


def row(name: str, results: list[tuple[float, bool]]) -> list[object]:
    times, succeeded = np.array(results).T
    return [name, len(times) / SECONDS, *np.percentile(1000 * times, [50, 99]).tolist(), int((succeeded == 0).sum())]


def main() -> None:
    drafts = list(texts_in(data_folder() / "scotus" / "drafts").values())
    with TemporaryDirectory() as scratch:
        index = copytree(indexed("scotus", Path(scratch)), Path(scratch, "served"))
        adding = [*NOTEUP, "index", index, data_folder() / "irled" / "cases", "--no-models"]
        with served(index) as address, subprocess.Popen(adding), ThreadPoolExecutor(CLIENTS) as pool:
            results = list(pool.map(lambda number: run_client(address, number, drafts), range(CLIENTS)))
    print_table(
        ["Request", "A second", "50th percentile, ms", "99th, ms", "Errors"],
        [row("search", [each for client in results[1:] for each in client]), row("draft", results[0])],
    )


if __name__ == "__main__":
    main()
