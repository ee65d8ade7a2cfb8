"""The cases of a segment, from whichever of its files can still be read."""

import mmap
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import zstandard

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.errors import DamagedError, NoteupError, UnreadableError
from noteup.indexer.case import Caption, Case, Origin
from noteup.indexer.identity import text_digest
from noteup.indexer.inputs.documents import Document
from noteup.indexer.readers import read_stated
from noteup.indexer.segment.originals import Original, Originals, whole_records
from noteup.indexer.segment.segment import Segment

from . import format_1
from .manifest import SegmentEntry

_STATED = ("id", "title", "court", "date", "citations", "judges", "docket")
_UNREADABLE = (ValueError, TypeError, IndexError, OverflowError, zstandard.ZstdError)


@dataclass(frozen=True)
class StoredCase:
    """`record` reads its packed Original, and is None if that is damaged. What is not known of such a case is empty."""

    id: str
    origin: Origin
    record: Callable[[], bytes] | None = None
    caption: Caption = field(default_factory=Caption)
    text_digest: int = 0

    def restored_from(self, document: Document) -> "StoredCase":
        """With a record again, if the document has the lost text in other bytes, as when other files gave its caption.

        The indexed caption stands in for the stated one until `index` next meets the source.
        """
        try:
            text = read_stated(document.read(), document.suffix).text
        except (OSError, UnreadableError):
            return self
        if text_digest(text) != self.text_digest:
            return self
        stated = Case(text=text, **{name: getattr(self.caption, name) for name in _STATED})
        return replace(self, record=Original(stated, replace(self.origin, readers="")).pack)


_UNKNOWN = StoredCase("", Origin("", 0))


def whole_cases(folder: Path, entry: SegmentEntry) -> Iterator[StoredCase]:
    originals = arrayfile.load(folder / entry.originals.name, Originals)
    cases = (_stored_case(partial(originals.record, number)) for number in range(entry.cases))
    return (case for case in cases if case.id not in entry.deleted)


def _stored_case(record: Callable[[], bytes]) -> StoredCase:
    original = Original.unpack(record())
    return StoredCase(original.stated.id, original.origin, record)


def salvaged_cases(folder: Path, entry: SegmentEntry, is_segment_whole: bool) -> list[StoredCase]:
    """Where the originals are damaged. The segment, if it is whole, still says which cases those were."""
    data: Any = b""
    with suppress(FileNotFoundError, ValueError), (folder / entry.originals.name).open("rb") as file:  # or empty
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    saved = (_stored_case(partial(data.__getitem__, place)) for place in whole_records(data))
    cases = {case.id: case for case in saved if case.id not in entry.deleted}
    if is_segment_whole:
        store = arrayfile.load(folder / entry.file.name, Segment).store
        for number, case_id in enumerate(store.ids.tolist()):
            if case_id not in cases and case_id not in entry.deleted:
                digest = int(store.text_digests[number])
                cases[case_id] = StoredCase(case_id, store.origin(number), None, store.caption(number), digest)
    return [*cases.values(), *[_UNKNOWN] * (entry.live_cases - len(cases))]


def format_1_cases(folder: Path, entry: SegmentEntry, first: int) -> Iterator[StoredCase]:
    """`first` is how many cases the segments before this one hold."""
    try:
        store = format_1.Store.open(folder / entry.file.name)
    except (DamagedError, FileNotFoundError) as error:
        raise NoteupError(
            f"{folder / entry.file.name} is missing or too damaged to upgrade; restore it, or build a new index."
        ) from error
    for number in sorted(set(range(entry.cases)) - set(entry.deleted.values())):
        case = _UNKNOWN
        with suppress(*_UNREADABLE):
            if store.ids[number].isprintable():
                case = StoredCase(store.ids[number], store.origin(number))
            case = StoredCase(case.id, case.origin, partial(Original.pack, store.original(number, first + number)))
        yield case
