"""The Python API for reading an index. The command line is a thin layer over it."""

import datetime
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np

from noteup.analyzers.catchphrases.model import Catchphrase
from noteup.analyzers.concepts import corrections as edits
from noteup.analyzers.errors import NoteupError
from noteup.analyzers.statutes.resolve import as_cited
from noteup.analyzers.text.wording import plural
from noteup.indexer.commit.manifest import FORMAT, latest_generation, toc_path, upgrade_command
from noteup.indexer.segment.store import UNDATED
from noteup.indexer.snapshot.lookup import find_case
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.indexer.user_files import CORRECTIONS, JURISDICTION, user_files_stamp

from .citator.checking import Check, DraftCheck
from .citator.history import cited_by
from .collection import Collection
from .display.case_layout import Reading, lay_out
from .filters import Filter, best
from .hits.page import Hits, Order
from .hits.run import Search
from .precedents.ranking import Precedents
from .precedents.weights import PaperMethod
from .results import Citing, Judgment, Paragraph, Precedent, Profile, Ranking
from .thesaurus import Thesaurus

_EVERYTHING = Filter()
_COURTS_NAMED = 3
_TOPIC_WEIGHT = 0.3  # beside doc2vec's cosine, which by itself finds like cases better than LDA does


@dataclass(frozen=True)
class Info:
    cases: int
    undated: int
    earliest: datetime.date | None
    latest: datetime.date | None
    segments: int
    bytes: int
    format: int


def _version(folder: Path) -> tuple[object, ...]:
    """Changes with each commit, even one of an index built anew, and with the user's own files."""
    generation = latest_generation(folder)
    times = []
    for path in (
        toc_path(folder, generation or 0),
        *(folder / name for name in (edits.FILE_NAME, JURISDICTION, CORRECTIONS)),
    ):
        with suppress(FileNotFoundError, NotADirectoryError):
            times.append(path.stat().st_mtime_ns)
    return generation, *times


class Library:
    """An index as it was when opened. Threads may share it, and it needs no closing."""

    def __init__(self, index: str | Path) -> None:
        self._version = _version(Path(index))
        self._snapshot = Snapshot.open(Path(index))
        self._collection = Collection(self._snapshot)
        self.thesaurus = Thesaurus(self._snapshot)

    def refreshed(self) -> "Library":
        """This library or, if the index has changed since it was opened, a new one."""
        folder = self._snapshot.folder
        return self if _version(folder) == self._version else Library(folder)

    @cached_property
    def notice(self) -> str:
        """One line if the index needs `noteup upgrade`, though it can be searched as it is; else empty."""
        snapshot, command = self._snapshot, upgrade_command(self._snapshot.folder)
        if snapshot.unreadable:
            return f"{snapshot.unreadable[0]} is missing or damaged, so its model is left out; run {command}."
        if snapshot.manifest.user_files != user_files_stamp(snapshot.folder):
            return f"Your jurisdiction.toml or corrections.csv has changed; run {command} to apply it."
        if snapshot.manifest.is_stale:
            return f"This index was made by other rules than this Noteup's; run {command} to bring it up to date."
        return ""

    def search(
        self,
        query: str,
        k: int = 10,
        where: Filter = _EVERYTHING,
        *,
        expand: bool = True,
        drop: Sequence[str] = (),
        sort: Order = "relevance",
        page: int = 1,
    ) -> Hits:
        """A page of k hits for plain words, any of which may match, or for terms and connectors.

        Plain words are expanded with related concepts, apart from those in `drop`.
        """
        return Hits.page(self._collection, Search(self._collection, query, expand, drop), where, sort, k, page)

    def precedents(
        self,
        draft: str,
        k: int | None = None,
        where: Filter = _EVERYTHING,
        *,
        uncited: bool = False,
        method: PaperMethod | None = None,
    ) -> Ranking[Precedent]:
        """The best k cases to cite in the text of a draft; without k, up to ten, and no weak ones."""
        return Precedents(self._collection, draft, where, uncited, method).ranking(k)

    def precedents_by_paragraph(
        self,
        draft: str,
        k: int = 3,
        where: Filter = _EVERYTHING,
        *,
        uncited: bool = False,
        method: PaperMethod | None = None,
    ) -> list[Paragraph]:
        """Every paragraph of a draft, with up to k precedents, and no weak ones."""
        return Precedents(self._collection, draft, where, uncited, method).by_paragraph(k)

    def check_draft(self, draft: str) -> list[Check]:
        """Each citation in the text of a draft, and what is wrong with it."""
        return DraftCheck(self._snapshot, draft).checks()

    def case(self, reference: str) -> Judgment:
        """The case with this id, citation or name. Its provisions come most cited first."""
        number = find_case(self._snapshot, reference)
        cited = Counter(as_cited(self._snapshot.terms_of("statute", number)))
        statutes = tuple(key for key, _ in cited.most_common())
        return Judgment(**vars(self._collection.profile(number)), text=self._snapshot.text(number), statutes=statutes)

    def cited_by(self, reference: str, latest: int | None = None) -> list[Citing]:
        """The indexed cases that cite one, the gravest treatment first, then the latest.

        Given `latest`, only that many of the most recent, and any that overrule or reverse it.
        """
        found = cited_by(self._collection.graph, find_case(self._snapshot, reference), latest)
        numbers = (self._snapshot.cases_with("id", each.case.id)[0] for each in found)
        return [
            replace(each, case=self._collection.profile(number)) for each, number in zip(found, numbers, strict=True)
        ]

    def times_cited(self, reference: str) -> int:
        return int(self._collection.graph.times_cited[find_case(self._snapshot, reference)])

    def reading(self, reference: str, query: str = "") -> Reading:
        """Where a case's paragraphs, its links to indexed cases and a query's hits stand in its text."""
        number = find_case(self._snapshot, reference)
        places = Search(self._collection, query, expand=True, drop=()).places(number) if query.strip() else []
        return lay_out(self._snapshot, number, places)

    def similar(self, reference: str, k: int = 5) -> list[Profile]:
        """The cases nearest to one by doc2vec and LDA; none if the index has no models."""
        snapshot, number = self._snapshot, find_case(self._snapshot, reference)
        if "themes" not in snapshot.models.files:
            return []
        topics, vectors = self._collection.themes["topics"], self._collection.themes["vector"]
        scores = vectors @ vectors[number] + _TOPIC_WEIGHT * topics @ topics[number]
        others = np.setdiff1d(_EVERYTHING.apply(snapshot, snapshot.live)[0], snapshot.duplicates.of(number))
        return [self._collection.profile(other) for _, _, other in best(snapshot, scores, others, k)]

    def coverage(self) -> str:
        """A sentence on what the index knows, to go with any word on whether a case exists or still stands."""
        info, snapshot = self.info(), self._snapshot
        courts = Counter(
            court
            for leaf in snapshot.leaves
            for court in compress(leaf.segment.store.courts.tolist(), leaf.live)
            if court
        )
        names = [court for court, _ in courts.most_common(_COURTS_NAMED)]
        if len(courts) > _COURTS_NAMED:
            names.append("others")
        named = f" ({'; '.join(names)})" if names else ""
        span = f", decided from {info.earliest} to {info.latest}" if info.latest else ", undated"
        return (
            f"The index covers {plural(info.cases, 'case')}{named}{span}. "
            "A case that is not in it may be real, and one that is not flagged may since have been overruled."
        )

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
        return Info(
            snapshot.case_count,
            snapshot.case_count - len(dates),
            earliest,
            latest,
            len(snapshot.leaves),
            sum(file.size for file in snapshot.manifest.files()),
            FORMAT,
        )
