"""The links found from the text alone, against CourtListener's `opinions_cited`; and the speed, against eyecite's."""

import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import eyecite

from noteup.analyzers import Tokens, find_citations
from noteup.indexer.snapshot.graph import Graph
from noteup.indexer.snapshot.snapshot import Snapshot

from .common import seconds

logging.getLogger("eyecite").setLevel(logging.ERROR)


def links_in(snapshot: Snapshot) -> set[tuple[str, str]]:
    return {(snapshot.id(citing), snapshot.id(cited)) for citing, cited in zip(*Graph.of(snapshot).links, strict=True)}


def link_rows(cases: Path, index: Path) -> Iterator[list[Any]]:
    records = {path.stem: json.loads(path.read_bytes()) for path in cases.iterdir()}
    given = {
        (name, cited)
        for name, record in records.items()
        for cited in re.findall(r"opinions/(\d+)", str(record["opinions_cited"]))
    }
    given = {(name, cited) for name, cited in given if cited in records and cited != name}
    snapshot = Snapshot.open(index)
    found = links_in(snapshot)

    texts = [snapshot.text(number) for number in range(0, snapshot.size, 15)]
    times = [
        min(seconds(work) for _ in range(2))
        for work in (lambda: list(find_citations(Tokens(texts))), lambda: list(map(eyecite.get_citations, texts)))
    ]
    yield [len(given), len(given & found) / len(given), f"{times[1] / times[0]:.0f}×"]
