"""The Whoosh codec, through which `whoosh.index.open_dir` reads array segments.

The import path of ArraySegment is part of the index format. Whoosh is handed Python ints only.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from whoosh.codec import base
from whoosh.columns import ColumnReader
from whoosh.filedb.filestore import RamStorage
from whoosh.index import TOC

from noteup.analyzers.arrays import file as arrayfile
from noteup.indexer.commit.manifest import Manifest, SegmentEntry
from noteup.indexer.schema import CaseSchema
from noteup.indexer.segment.segment import Segment
from noteup.indexer.segment.side_file import Annotations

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
        self.file_name, self.cases, self.deleted = entry.file.name, entry.cases, entry.deleted
        self.side_names = [file.name for file in entry.sides.values()]
        self.indexname, self.segid = Path(self.file_name).stem.split("_")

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

    def load(self, storage: Any) -> Segment:
        """With the fields of its side files."""
        segment = arrayfile.load(Path(storage.folder, self.file_name), Segment)
        segment.fields.update(segment.links.fields)
        for name in self.side_names:
            segment.fields.update(arrayfile.load(Path(storage.folder, name), Annotations).fields)
        return segment


class ArrayCodec(base.Codec):
    """Read-only: segments are written in bulk by `Segment.build` and `Segment.concat`."""

    def terms_reader(self, storage: Any, segment: ArraySegment) -> ArrayTermsReader:
        return ArrayTermsReader(segment.load(storage).fields)

    def per_document_reader(self, storage: Any, segment: ArraySegment) -> "ArrayDocumentReader":
        return ArrayDocumentReader(segment, segment.load(storage))


class ArrayDocumentReader(base.PerDocumentReader):
    def __init__(self, entry: ArraySegment, segment: Segment) -> None:
        self._store = segment.store
        self._lengths = {name: np.diff(field.case_bounds).tolist() for name, field in segment.fields.items()}
        self._totals = {name: sum(lengths) for name, lengths in self._lengths.items()}
        self.doc_count, self.doc_count_all = entry.doc_count, entry.doc_count_all
        self.has_deletions, self.is_deleted = entry.has_deletions, entry.is_deleted
        self.deleted_docs = entry.deleted_docs

    def close(self) -> None:
        del self._store  # unmaps the file

    def doc_field_length(self, docnum: int, fieldname: str, default: int = 0) -> int:
        return int(self._lengths[fieldname][docnum]) if fieldname in self._lengths else default

    def field_length(self, fieldname: str) -> int:
        return int(self._totals.get(fieldname, 0))

    def min_field_length(self, fieldname: str) -> int:
        return int(min(self._lengths.get(fieldname, [0])))

    def max_field_length(self, fieldname: str) -> int:
        return int(max(self._lengths.get(fieldname, [0])))

    def stored_fields(self, docnum: int) -> dict[str, Any]:
        return {**self._caption_fields(docnum), "text": self._store.text(docnum)}

    def _caption_fields(self, docnum: int) -> dict[str, Any]:
        caption = self._store.caption(docnum)
        date, citation = str(caption.date or ""), "; ".join(caption.citations)
        return {
            "id": caption.id,
            "title": caption.title,
            "court": caption.court,
            "date": date,
            "citation": citation,
        }

    def supports_columns(self) -> bool:
        return True

    def has_column(self, fieldname: str) -> bool:
        return fieldname in ("id", "title", "date")

    def column_reader(self, fieldname: str, column: Any) -> ColumnReader:
        return _ListColumn([self._caption_fields(docnum)[fieldname].encode() for docnum in range(len(self._store))])


class _ListColumn(ColumnReader):
    def __init__(self, values: list[bytes]) -> None:
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, docnum: int) -> bytes:
        return self._values[docnum]

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._values)
