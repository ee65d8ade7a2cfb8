"""The Whoosh codec, through which `whoosh.index.open_dir` reads array segments.

The import path of ArraySegment is part of the index format. Whoosh is handed Python ints only.
"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from whoosh.codec import base
from whoosh.columns import ColumnReader
from whoosh.filedb.filestore import RamStorage
from whoosh.index import TOC

from noteup.analyzers.arrays.ranges import Flags
from noteup.indexer.commit.manifest import Manifest, SegmentEntry, latest_generation, older_format
from noteup.indexer.fields import FIELD_SPECS
from noteup.indexer.schema import CaseSchema
from noteup.indexer.snapshot.keywords import keyword_cases
from noteup.indexer.snapshot.leaf import Leaf
from noteup.indexer.snapshot.snapshot import Snapshot

from .terms import ArrayTermsReader


def whoosh_toc(manifest: Manifest) -> bytes:
    """A commit as Whoosh's table of contents."""
    segments = list(map(ArraySegment, manifest.segments))
    storage = RamStorage()
    TOC(CaseSchema(for_noteup=True), segments, manifest.generation).write(storage, "MAIN")
    (contents,) = storage.files.values()
    return bytes(contents)


class ArraySegment(base.Segment):
    def __init__(self, entry: SegmentEntry) -> None:
        self.entry, self.cases, self.deleted = asdict(entry), entry.cases, frozenset(entry.deleted.values())
        self.indexname, self.segid = Path(entry.file.name).stem.split("_")

    def codec(self) -> "ArrayCodec":
        return ArrayCodec()

    def doc_count_all(self) -> int:
        return self.cases

    def deleted_count(self) -> int:
        return len(self.deleted)

    def deleted_docs(self) -> frozenset[int]:
        return self.deleted

    def is_deleted(self, docnum: int) -> bool:
        return docnum in self.deleted

    def delete_document(self, docnum: int, delete: bool = True) -> None:
        CaseSchema().clean()

    def open(self, folder: Path) -> Leaf:
        if "entry" not in vars(self):
            raise older_format(folder)
        return Leaf.open(folder, SegmentEntry.from_json(self.entry))


_snapshots: WeakValueDictionary[tuple[Any, int | None], Snapshot] = WeakValueDictionary()


class ArrayCodec(base.Codec):
    """One open segment. Read-only: segments are written in bulk by `Segment.build` and `Segment.concat`."""

    leaf: Leaf

    def terms_reader(self, storage: Any, segment: ArraySegment) -> ArrayTermsReader:
        self._storage, self.leaf = storage, segment.open(Path(storage.folder))
        self._file_name = segment.entry["file"]["name"]
        return ArrayTermsReader(self.leaf.fields, self._keyword_cases)

    def per_document_reader(self, storage: Any, segment: ArraySegment) -> "ArrayDocumentReader":
        return ArrayDocumentReader(segment, self.leaf)

    @cached_property
    def snapshot(self) -> Snapshot:
        """The whole index, which knows a case's parallel citations. The segments of a searcher share one."""
        folder = Path(self._storage.folder)
        key = self._storage, latest_generation(folder)
        _snapshots[key] = snapshot = _snapshots.get(key) or Snapshot.open(folder)
        return snapshot

    @cached_property
    def placed_leaf(self) -> Leaf:
        """With the numbers that its cases have in that; with none of them, if a later commit has merged it away."""
        entries = zip(self.snapshot.manifest.segments, self.snapshot.leaves, strict=True)
        first = next((leaf.first for entry, leaf in entries if entry.file.name == self._file_name), self.snapshot.size)
        return replace(self.leaf, first=first)

    def _keyword_cases(self, field: str, value: str) -> Flags:
        return keyword_cases(self.snapshot, self.placed_leaf, field, value)


class ArrayDocumentReader(base.PerDocumentReader):
    def __init__(self, entry: ArraySegment, leaf: Leaf) -> None:
        self._leaf = leaf
        self._lengths = {name: np.diff(field.case_bounds).tolist() for name, field in leaf.fields.items()}
        self._totals = {name: sum(lengths) for name, lengths in self._lengths.items()}
        self.doc_count, self.doc_count_all = entry.doc_count, entry.doc_count_all
        self.has_deletions, self.is_deleted = entry.has_deletions, entry.is_deleted
        self.deleted_docs = entry.deleted_docs

    def doc_field_length(self, docnum: int, fieldname: str, default: int = 0) -> int:
        return int(self._lengths[fieldname][docnum]) if fieldname in self._lengths else default

    def field_length(self, fieldname: str) -> int:
        return int(self._totals.get(fieldname, 0))

    def min_field_length(self, fieldname: str) -> int:
        return int(min(self._lengths.get(fieldname, [0])))

    def max_field_length(self, fieldname: str) -> int:
        return int(max(self._lengths.get(fieldname, [0])))

    def stored_fields(self, docnum: int) -> dict[str, Any]:
        caption = self._leaf.caption(docnum)
        values = {name: spec.value(caption) for name, spec in FIELD_SPECS.items() if spec.value}
        return values | {"text": self._leaf.originals.text(docnum)}

    def supports_columns(self) -> bool:
        return True

    def has_column(self, fieldname: str) -> bool:
        return fieldname in FIELD_SPECS and FIELD_SPECS[fieldname].value is not None

    def column_reader(self, fieldname: str, column: Any) -> ColumnReader:
        value = FIELD_SPECS[fieldname].value
        assert value
        return _ListColumn([value(self._leaf.caption(docnum)).encode() for docnum in range(len(self._leaf.live))])


class _ListColumn(ColumnReader):
    def __init__(self, values: list[bytes]) -> None:
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, docnum: int) -> bytes:
        return self._values[docnum]

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._values)
