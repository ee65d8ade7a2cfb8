"""The Python API for reading an index. The command line is a thin layer over it."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ..analyzers.catchphrases import Catchphrase
from ..analyzers.errors import NoteupError
from ..indexer.case import Case
from ..indexer.lookup import find_case
from ..indexer.manifest import FORMAT, latest_generation
from ..indexer.snapshot import Snapshot
from ..indexer.store import UNDATED
from .bm25 import BM25
from .filters import Filter
from .precedents import find_precedents
from .query import parse
from .results import Hit, Precedent, Ranking
from .searching import run_query
from .thesaurus import Thesaurus

_EVERYTHING = Filter()


@dataclass(frozen=True)
class Info:
    cases: int
    undated: int
    earliest: datetime.date | None
    latest: datetime.date | None
    segments: int
    bytes: int
    format: int


class Library:
    """An index as it was when opened. Threads may share it, and it needs no closing."""

    def __init__(self, index: str | Path) -> None:
        self._snapshot = Snapshot.open(Path(index))
        self.thesaurus = Thesaurus(self._snapshot)

    def refreshed(self) -> "Library":
        """This library or, if the index has changed since it was opened, a new one."""
        folder = self._snapshot.folder
        return self if latest_generation(folder) == self._snapshot.manifest.generation else Library(folder)

    @cached_property
    def _for_queries(self) -> BM25:
        return BM25(self._snapshot, k1=2.5, b=0.75)

    @cached_property
    def _for_drafts(self) -> BM25:
        return BM25(self._snapshot, k1=1.5, b=0.9)

    def search(
        self, query: str, k: int = 10, where: Filter = _EVERYTHING, *, expand: bool = True, drop: Collection[str] = ()
    ) -> Ranking[Hit]:
        """The best k cases for plain words, any of which may match, or for words and "quoted phrases".

        Plain words are expanded with related concepts, apart from those in `drop`.
        """
        return run_query(self._for_queries, parse(query), k, where, expand, drop)

    def precedents(self, draft: str, k: int | None = None, where: Filter = _EVERYTHING) -> Ranking[Precedent]:
        """The best k cases to cite in the text of a draft; without k, up to ten, and no weak ones."""
        return find_precedents(self._for_drafts, draft, k, where)

    def case(self, reference: str) -> Case:
        """The case with this id, citation or name."""
        return self._snapshot.case(find_case(self._snapshot, reference))

    def catchphrases(self, references: Sequence[str] = (), k: int = 5) -> dict[str, list[Catchphrase]]:
        """By id, the best k of up to 100 for each case named, or for every case."""
        snapshot = self._snapshot
        if "catchphrases" not in snapshot.models.files:
            raise NoteupError("This index has no catchphrases yet; run `noteup index` without --no-models.")
        numbers = [find_case(snapshot, reference) for reference in references]
        return {
            snapshot.id(number): list(
                map(Catchphrase, snapshot.catchphrases(number)[:k], snapshot.row("catchphrase_scores", number).tolist())
            )
            for number in numbers or sorted(np.flatnonzero(snapshot.live).tolist(), key=snapshot.id)
        }

    def info(self) -> Info:
        snapshot = self._snapshot
        dates = snapshot.dates[snapshot.live & (snapshot.dates != UNDATED)]
        earliest, latest = map(datetime.date.fromordinal, (dates.min(), dates.max())) if len(dates) else (None, None)
        size = sum((snapshot.folder / file.name).stat().st_size for file in snapshot.manifest.files())
        return Info(
            snapshot.case_count,
            snapshot.case_count - len(dates),
            earliest,
            latest,
            len(snapshot.leaves),
            size,
            FORMAT,
        )
