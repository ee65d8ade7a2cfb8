"""One commit of an index, open for reading. It never changes, whatever writers do, and threads may share it."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ragged import Ragged
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, bounds_of
from noteup.analyzers.errors import DamagedError, QueryError
from noteup.analyzers.text.hashing import WordKeys, key_pair
from noteup.indexer.case import Caption, Case
from noteup.indexer.commit.manifest import (
    Manifest,
    SegmentEntry,
    damage_error,
    latest_generation,
    older_format,
    read_manifest,
)
from noteup.indexer.commit.verify import problems_of
from noteup.indexer.models.loading import Models
from noteup.indexer.segment.duplicates import NO_SKETCHES, Copy, Duplicates
from noteup.indexer.segment.field import Field
from noteup.indexer.segment.originals import Original, Originals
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


class Snapshot:
    """Cases are numbered through all segments, deleted ones included; `live` tells which count."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self.unreadable: list[Path] = []  # the files of models that it does without
        self.firsts = bounds_of([entry.cases for entry in manifest.segments])
        self._firsts: list[int] = self.firsts.tolist()
        self.leaves = [Leaf.open(folder, *pair) for pair in zip(manifest.segments, self._firsts, strict=False)]
        self.size = self._firsts[-1]
        self.case_count = manifest.case_count
        # Like `WordKeys.of`, but it spares loading the dictionary for words that the index holds.
        self.word_keys = partial(WordKeys.of, pair_of=lru_cache(1 << 14)(partial(_stored_keys, self.leaves)))
        self.models = Models(folder, manifest.models, self.word_keys)

    @classmethod
    def open(cls, folder: Path) -> "Snapshot":
        while True:
            generation = latest_generation(folder)
            try:
                snapshot = cls._of_commit(folder, read_manifest(folder))
                if not snapshot.unreadable or latest_generation(folder) == generation:
                    return snapshot
            except (FileNotFoundError, DamagedError):
                if latest_generation(folder) == generation:  # else a writer has just replaced that commit
                    raise

    @classmethod
    def _of_commit(cls, folder: Path, manifest: Manifest) -> "Snapshot":
        """Searching can do without a model whose files are gone, but not without a segment."""
        manifest.require_current_format(folder)
        try:
            return cls(folder, manifest)
        except (FileNotFoundError, DamagedError) as error:
            problems = problems_of(folder, manifest.files())
            named = [*manifest.models.items(), *(side for entry in manifest.segments for side in entry.sides.items())]
            if any(entry.file in problems or entry.originals in problems for entry in manifest.segments):
                raise damage_error(folder, {str(folder / file.name): why for file, why in problems.items()}) from error
            if not problems:  # a whole file, laid out by other code
                raise older_format(folder) from error
        snapshot = cls(folder, manifest.without_models({name for name, file in named if file in problems}))
        snapshot.unreadable = [folder / file.name for file in problems]
        return snapshot

    def column(self, of_leaf: Callable[[Leaf], Ints], dtype: type = float) -> Ints:
        """One value a case, from each segment's own array."""
        return np.concatenate([np.empty(0, dtype), *map(of_leaf, self.leaves)], dtype=dtype)

    @cached_property
    def live(self) -> Flags:
        return self.column(lambda leaf: leaf.live, bool)

    @cached_property
    def dates(self) -> Ints:
        return self.column(lambda leaf: leaf.segment.store.dates, np.int32)

    @cached_property
    def lengths(self) -> Ints:
        """In tokens."""
        return self.column(lambda leaf: np.diff(leaf.segment.fields["text"].case_bounds), np.int64)

    @cached_property
    def duplicates(self) -> Duplicates:
        sketches = np.concatenate([NO_SKETCHES, *(leaf.segment.measures["sketch"] for leaf in self.leaves)])
        return Duplicates.find(sketches, self.measure("trigrams") * self.live, self.dates, self.as_copy)

    def as_copy(self, number: int) -> Copy:
        leaf, local = self.locate(number)
        store = leaf.segment.store
        return Copy(number, store.caption(local), store.origin(local), int(store.text_digests[local]))

    def no_scores(self) -> Floats:
        return np.zeros(self.size, np.float32)

    def measure(self, name: str) -> Floats:
        return self.column(lambda leaf: leaf.segment.measures[name], np.float32)

    def locate(self, number: int) -> tuple[Leaf, int]:
        leaf = self.leaves[bisect_right(self._firsts, number) - 1]
        return leaf, number - leaf.first

    def id(self, number: int) -> str:
        leaf, local = self.locate(number)
        return leaf.segment.store.ids[local]

    def caption(self, number: int) -> Caption:
        leaf, local = self.locate(number)
        return leaf.caption(local)

    def catchphrases(self, number: int) -> list[str]:
        leaf, local = self.locate(number)
        return leaf.catchphrases(local)

    def case(self, number: int) -> Case:
        return Case(**vars(self.caption(number)), text=self.text(number))

    def original(self, number: int) -> Original:
        leaf, local = self.locate(number)
        return Original.unpack(leaf.originals.record(local))

    def text(self, number: int) -> str:
        leaf, local = self.locate(number)
        return leaf.originals.text(local)

    def row(self, column: str, number: int) -> Ints:
        """A case's row in a column that some model made."""
        leaf, local = self.locate(number)
        return leaf.columns[column].row(local)

    def terms_of(self, field_name: str, number: int) -> list[str]:
        """A case's terms in a field of keywords, in order."""
        leaf, local = self.locate(number)
        inverted = leaf.fields[field_name]
        return [
            inverted.terms[term]
            for term in inverted.cached_stream[slice(*inverted.case_bounds[local : local + 2])].tolist()
        ]

    def cases_with(self, field_name: str, term: str) -> list[int]:
        """The live cases that hold a term."""
        numbers: list[int] = []
        for leaf in self.leaves:
            cases = leaf.fields[field_name].cases_with(term)
            numbers += (cases[leaf.live[cases]] + leaf.first).tolist()
        return numbers


def _stored_keys(leaves: list[Leaf], word: str) -> bytes:
    for leaf in leaves:
        text = leaf.segment.fields["text"]
        if (term := text.terms.find(word)) is not None:
            return text.keys[:, term].tobytes()
    return key_pair(word)
