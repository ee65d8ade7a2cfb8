"""One segment of a commit, with its originals and side files."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ragged import Ragged
from noteup.analyzers.arrays.ranges import Flags
from noteup.analyzers.errors import QueryError
from noteup.indexer.case import Caption
from noteup.indexer.commit.manifest import (
    SegmentEntry,
)
from noteup.indexer.segment.field import Field
from noteup.indexer.segment.originals import Originals
from noteup.indexer.segment.postings import PostingLists
from noteup.indexer.segment.segment import Segment
from noteup.indexer.segment.side_file import Annotations

_SHOWN_CATCHPHRASES = 5


@dataclass(frozen=True)
class Leaf:
    """A segment in a snapshot, where its cases are numbered from `first`."""

    segment: Segment
    originals: Originals
    first: int
    live: Flags
    side_files: dict[str, arrayfile.MappedFile]

    @classmethod
    def open(cls, folder: Path, entry: SegmentEntry, first: int = 0) -> "Leaf":
        live = np.ones(entry.cases, bool)
        live[list(entry.deleted.values())] = False
        sides = {name: arrayfile.map_file(folder / file.name) for name, file in entry.sides.items()}
        segment = arrayfile.load(folder / entry.file.name, Segment)
        return cls(segment, arrayfile.load(folder / entry.originals.name, Originals), first, live, sides)

    @cached_property
    def _sides(self) -> dict[str, Annotations]:
        return {"links": self.segment.links} | {
            name: file.record(Annotations) for name, file in self.side_files.items()
        }

    def side(self, name: str) -> Annotations:
        return self._sides[name]

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The segment's own, and those that models gave it."""
        return self.segment.fields | {name: each for side in self._sides.values() for name, each in side.fields.items()}

    def field(self, name: str) -> Field:
        """One that a query asks for."""
        if name not in self.fields:
            remedy = "`noteup train categories`" if name == "category" else "`noteup index` without --no-models"
            raise QueryError(f"This index has no {name} field yet; run {remedy}.")
        return self.fields[name]

    def caption(self, case: int) -> Caption:
        phrases, category = self.catchphrases(case)[:_SHOWN_CATCHPHRASES], self._string("category", case)
        return replace(self.segment.store.caption(case), catchphrases=tuple(phrases), category=category)

    def catchphrases(self, case: int) -> list[str]:
        return self._string("catchphrases", case).splitlines()

    def _string(self, column: str, case: int) -> str:
        return self.columns[column].row(case).tobytes().decode() if column in self.columns else ""

    @cached_property
    def columns(self) -> dict[str, Ragged]:
        return {name: column for side in self._sides.values() for name, column in side.columns.items()}

    @cached_property
    def postings(self) -> dict[str, PostingLists]:
        sides = {name: each for side in self._sides.values() for name, each in side.postings.items()}
        return {"words": self.segment.words, "grams": self.segment.grams, **sides}
