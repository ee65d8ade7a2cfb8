"""How well courts, paragraphs and citations are read outside the collections that ranking is measured on.

Rules were written from the cases whose id has an even CRC-32. These figures are from the others.
"""

import json
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import eyecite
from eyecite.models import FullCaseCitation, ShortCaseCitation

from noteup.analyzers import Tokens, find_citations
from noteup.analyzers.cases.references import find_references
from noteup.analyzers.jurisdictions.law import law_with
from noteup.analyzers.jurisdictions.series import squash
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search import Library

from .citations import links_in

COURTS = {"SGCA": "Court of Appeal", "SGHC": "High Court", "SGHCR": "High Court"}  # by the citation in a file's name


def is_held_out(case_id: str) -> bool:
    return zlib.crc32(case_id.encode()) % 2 == 1


def singapore_rows(folder: Path, index: Path) -> Iterator[list[Any]]:
    library, snapshot = Library(index), Snapshot.open(index)
    paths = [path for path in sorted((folder / "cases").iterdir()) if is_held_out(path.stem)]
    cases = [snapshot.caption(number) for number in range(snapshot.size) if is_held_out(snapshot.id(number))]
    yield _row("Court", [COURTS[case.id.split("_")[1]] in case.court for case in cases])
    yield _row("Paragraph number of a hit", [right for path in paths for right in _hit_is_numbered(library, path)])

    given = [tuple(line.split("\t")) for line in (folder / "links.tsv").read_text().splitlines()]
    found = links_in(snapshot)
    yield _row("Links through a law report", [link in found for link in given if is_held_out(link[0])])


def _hit_is_numbered(library: Library, path: Path) -> Iterator[bool]:
    """Search for some words from one numbered paragraph. These files set its number off with a wide gap."""
    lines = re.findall(r"(?m)^(\d+)[ \xa0]{5,}.*? ((?:[a-z]+ ){10})", path.read_text())
    text = " ".join(path.read_text().lower().split())
    if once := [(number, words) for number, words in lines if text.count(words) == 1]:
        number, words = random.Random(path.stem).choice(once)
        hits = [hit for hit in library.search(f'"{words}"', 50) if hit.id == path.stem]
        yield bool(hits) and hits[0].snippet.numbered == int(number)


def eyecite_rows(table: Path) -> Iterator[list[Any]]:
    full, short, ours = [], [], []
    for record in map(json.loads, table.read_text().splitlines()):
        if is_held_out(record["id"]):
            for kind, is_agreed, _ in compare_with_eyecite(record["text"]):
                {"full": full, "short": short, "ours": ours}[kind].append(is_agreed)
    yield _row("eyecite's full citations that Noteup reads alike", full)
    yield _row("eyecite's short citations that Noteup takes to the same volume", short)
    yield _row("Noteup's full citations that eyecite finds too", ours)


def compare_with_eyecite(text: str) -> Iterator[tuple[str, bool, int]]:
    """The kind of each citation, whether the two agree on it, and its offset."""
    tokens, scope = Tokens(text), law_with().scope("United States")
    citations, references = find_citations(tokens, [scope]), find_references(tokens, scope)
    keys = {offset: each.key for each in citations for offset in range(each.start, each.end)}
    meant = {offset: each.keys for each in references for offset in range(each.start, each.end)}
    seen = Counter[int]()
    for cited in eyecite.get_citations(text):
        if not isinstance(cited, FullCaseCitation | ShortCaseCitation):
            continue
        start, end = cited.span()
        seen.update(range(start, end))
        volume, page = cited.groups.get("volume") or "", cited.groups.get("page")
        names = {cited.corrected_reporter(), *(each.short_name for each in cited.all_editions)}
        volumes = {squash(f"{volume} {name}") for name in names}
        if volume.isdigit():  # Noteup writes 12 Wheat. as 25 U.S.
            continued = (series for name in names for series in scope.series(name) if series.name == "U.S.")
            volumes |= {squash(series.cite("", volume, "")) for series in continued}
        if isinstance(cited, ShortCaseCitation):
            yield "short", any(squash(key.rpartition(" ")[0]) in volumes for key in meant.get(start, ())), start
        else:
            yield "full", squash(keys.get(start, "")) in {each + squash(page or "") for each in volumes}, start
    for each in citations:
        yield "ours", bool(seen[each.start] or seen[each.end - 1]), each.start


def _row(name: str, results: list[bool]) -> list[Any]:
    return [name, len(results), sum(results) / len(results)]
