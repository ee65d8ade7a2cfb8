"""Which documents are new, changed, moved or already indexed, and what id each gets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

import numpy as np

from noteup.indexer.inputs.documents import WITHIN, Document, file_of, stem_of
from noteup.indexer.snapshot.snapshot import Snapshot


@dataclass(frozen=True)
class Task:
    """A document to read and index under `id`. Once that succeeds, the case `replaces` is deleted."""

    document: Document
    id: str
    change: Literal["added", "replaced", "moved"]
    replaces: str | None = None


@dataclass(frozen=True)
class _Known:
    id: str
    source: str
    digest: int


class Ledger:
    def __init__(self, snapshot: Snapshot) -> None:
        self._unseen: dict[str, _Known] = {}  # by source
        self._by_digest: dict[int, list[_Known]] = defaultdict(list)
        self._seen: set[str] = set()
        self._new: dict[str, Document | int] = {}  # by id
        self._tables: set[Path] = set()  # the files of many cases that were read
        for leaf in snapshot.leaves:
            store = leaf.segment.store
            rows = list(map(_Known, store.ids.tolist(), store.sources.tolist(), store.digests.tolist()))
            for number in np.flatnonzero(leaf.live).tolist():
                self._unseen[rows[number].source] = rows[number]
                self._by_digest[rows[number].digest].append(rows[number])
        self._ids = {known.id for known in self._unseen.values()}

    def plan(self, document: Document) -> Task | None:
        """What to do with a document; None if the index already holds it."""
        if document.source in self._seen:
            return None
        self._seen.add(document.source)
        if WITHIN in document.source:
            self._tables.add(file_of(document.source))
        if known := self._unseen.pop(document.source, None):
            return None if known.digest == document.digest else Task(document, known.id, "replaced", known.id)

        stem = stem_of(document.source)
        twins = self._by_digest.get(document.digest, []) if self._by_digest else []
        for twin in sorted(twins, key=lambda twin: stem_of(twin.source) != stem):
            same_stem = stem_of(twin.source) == stem
            if twin.source in self._unseen and not file_of(twin.source).exists():
                del self._unseen[twin.source]
                return Task(document, twin.id if same_stem else self._claim_id(document), "moved", twin.id)
            if same_stem:
                return None  # a copy in another folder
        namesake = self._new.get(stem)
        if namesake is not None and getattr(namesake, "digest", namesake) == document.digest:
            return None
        return Task(document, self._claim_id(document), "added")

    def vanished(self, roots: list[Path], failed: Iterable[str]) -> dict[str, str]:
        """By id, what was indexed from these files and folders once, and is gone."""
        prefixes = tuple(prefix for root in roots for prefix in (str(root / "_")[:-1], f"{root}{WITHIN}"))
        whole = self._tables - {file_of(source.partition(", line ")[0]) for source in failed}
        below = (known for source, known in sorted(self._unseen.items()) if source.startswith(prefixes))
        return {
            known.id: known.source
            for known in below
            if file_of(known.source) in whole or not file_of(known.source).exists()
        }

    def _claim_id(self, document: Document) -> str:
        case_id = next(name for name in _names(document.source) if name not in self._ids)
        self._ids.add(case_id)
        self._new[case_id] = document if document.data is None else document.digest  # the data itself would fill memory
        return case_id


def _names(source: str) -> Iterator[str]:
    """Ever longer ids for a file: `lane`, `2019/lane`, `2019/lane.md`, `appeals/2019/lane.md` and so on."""
    parts = [
        part.encode("utf-8", "replace").decode()
        for part in Path(source.replace(f"{WITHIN}#", "/").replace(WITHIN, "/")).parts[1:]
    ]
    stem = stem_of(source).encode("utf-8", "replace").decode()
    yield stem
    yield "/".join([*parts[-2:-1], stem])
    for depth in range(2, len(parts) + 1):
        yield "/".join(parts[-depth:])
    yield from (f"{stem}-{number}" for number in count(2))
