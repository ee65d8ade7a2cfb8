"""One commit of an index, open for reading. It never changes, whatever writers do, and threads may share it."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, bounds_of
from noteup.analyzers.cases.home import home_of
from noteup.analyzers.errors import DamagedError
from noteup.analyzers.jurisdictions.law import Law, Scope, law_with
from noteup.analyzers.text.hashing import WordKeys, key_pair
from noteup.indexer.case import Caption, Case
from noteup.indexer.commit.manifest import (
    Manifest,
    damage_error,
    latest_generation,
    older_format,
    read_manifest,
)
from noteup.indexer.commit.verify import problems_of
from noteup.indexer.models.loading import Models
from noteup.indexer.segment.duplicates import NO_SKETCHES, Copy, Duplicates
from noteup.indexer.segment.originals import Original

from .leaf import Leaf
from .parallels import Parallels, learn_parallels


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
        self._parallels = manifest.parallels and arrayfile.map_file(folder / manifest.parallels.name)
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
        manifest = replace(manifest, parallels=None) if manifest.parallels in problems else manifest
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
        caption, learned = leaf.caption(local), self.parallels.of_case(number)
        return replace(caption, citations=(*caption.citations, *learned)) if learned else caption

    @cached_property
    def parallels(self) -> Parallels:
        return self._parallels.record(Parallels) if self._parallels else learn_parallels(self.leaves, self.law)

    def cases_cited_as(self, key: str) -> list[int]:
        return self.cases_with("citation", key) or self.parallels.case_for(key)

    def aliases(self, number: int) -> list[str]:
        """The terms of `cites` that may mean a case."""
        return self.terms_of("alias", number) + self.parallels.of_case(number)

    @property
    def law(self) -> Law:
        return law_with(self.manifest.users_law)

    @cached_property
    def scopes(self) -> list[Scope]:
        """In whose terms a query may be meant: the collection's jurisdictions, or none in particular."""
        return [self.law.scope(name) for name in dict.fromkeys([*self.manifest.jurisdictions, ""])]

    def scope_of(self, number: int) -> Scope:
        leaf, local = self.locate(number)
        return self.law.scope(leaf.segment.store.jurisdictions[local])

    def scope_for(self, draft: str) -> Scope:
        return self.law.scope(home_of(draft, self.law) or self.manifest.jurisdictions[0])

    def catchphrases(self, number: int) -> list[str]:
        leaf, local = self.locate(number)
        return leaf.catchphrases(local)

    def case(self, number: int) -> Case:
        return Case(**vars(self.caption(number)), text=self.text(number))

    def record(self, number: int) -> bytes:
        leaf, local = self.locate(number)
        return leaf.originals.record(local)

    def original(self, number: int) -> Original:
        return Original.unpack(self.record(number))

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
