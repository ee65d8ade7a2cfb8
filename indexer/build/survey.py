"""What the files of a run hold now, set beside what the index knows. The ledger decides from this."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from noteup.analyzers.errors import UnreadableError
from noteup.indexer.inputs.documents import Document, documents_in, file_of, table_of
from noteup.indexer.snapshot.snapshot import Snapshot

from .report import Report


class Known(NamedTuple):
    """A case in the index."""

    number: int
    id: str
    source: str
    digest: int
    readers: str


class Found(NamedTuple):
    """A document of this run, without its bytes."""

    source: str
    digest: int
    is_numbered: bool


class Survey:
    """A case is `settled` if its bytes are still where it was read from; for a row, anywhere in the same table."""

    def __init__(
        self, snapshot: Snapshot, files: Iterable[Path], documents: Iterable[Document], report: Report
    ) -> None:
        self.known, self._vanished = _known_cases(snapshot), snapshot.manifest.vanished
        self.found = {each.source: each for document in documents if (each := _found(document, report))}
        self._files, self._elsewhere = set(files), dict[Path, set[tuple[str, int]]]()

        by_place = {_place(case): case for case in self.known}
        places = set(map(_place, self.found.values()))
        self.settled = {each.source: by_place[_place(each)] for each in self.found.values() if _place(each) in by_place}
        self.unsettled = [case for case in self.known if _place(case) not in places]

    @cached_property
    def unsettled_by_digest(self) -> dict[int, list[Known]]:
        by_digest = defaultdict(list)
        for case in self.unsettled:
            by_digest[case.digest].append(case)
        return dict(by_digest)

    @cached_property
    def digests(self) -> set[int]:
        return {each.digest for each in self.found.values()}

    @cached_property
    def repeated(self) -> set[str]:
        """The sources of rows whose id another row of the table has, or had at the last run."""
        before = (case.source for case in self.known if case.id not in self._vanished)
        counts = (Counter(re.sub(r"~\d+$", "", source) for source in sources) for sources in (before, self.found))
        return {source for each in counts for source, count in each.items() if count > 1 and table_of(source) != source}

    def is_gone(self, case: Known) -> bool:
        """Whether an unsettled case's source no longer holds it. One outside this run is looked at now."""
        file = file_of(case.source)
        if file in self._files or not file.exists():
            return True
        if file not in self._elsewhere:
            found = (_found(document, Report()) for document in documents_in(file, Report(), named=True))
            self._elsewhere[file] = {_place(each) for each in found if each}
        return _place(case) not in self._elsewhere[file]


def _place(case: Known | Found) -> tuple[str, int]:
    return table_of(case.source), case.digest


def _found(document: Document, report: Report) -> Found | None:
    try:
        return Found(document.source, document.digest, document.is_numbered)
    except (OSError, MemoryError, UnreadableError) as error:
        report.note(document.source, error)
        return None


def _known_cases(snapshot: Snapshot) -> list[Known]:
    known = []
    for leaf in snapshot.leaves:
        store = leaf.segment.store
        numbers = range(leaf.first, leaf.first + len(store))
        columns = store.ids.tolist(), store.sources.tolist(), store.digests.tolist(), store.readers.tolist()
        cases = list(map(Known, numbers, *columns))
        known += [cases[number] for number in np.flatnonzero(leaf.live).tolist()]
    return known
