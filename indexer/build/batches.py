"""The unit of parallel work: read a batch of cases and write their segment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from xxhash import xxh3_64_intdigest

from noteup.analyzers.errors import NotACaseError
from noteup.indexer.case import Origin
from noteup.indexer.commit.manifest import SegmentEntry
from noteup.indexer.identity import text_digest
from noteup.indexer.inputs.documents import Document, file_of
from noteup.indexer.readers import read_stated
from noteup.indexer.segment.duplicates import Copy
from noteup.indexer.segment.originals import Original, Originals
from noteup.indexer.segment.segment import Segment
from noteup.indexer.stamps import readers_stamp

from .report import Report
from .settings import Settings

BATCH_BYTES = 8_000_000
BATCH_CASES = 4_000
_PACKING = 3  # about how many times its packed size a text has


@dataclass(frozen=True)
class Task:
    """A case to index under `id`; once that succeeds, those that it `replaces` are deleted.

    With both a `document` and a `stored` Original, the document is read again if it still has the same bytes.
    """

    id: str
    change: Literal["added", "replaced", "moved", "rebuilt"]
    document: Document | None = None
    stored: bytes | None = None
    replaces: tuple[str, ...] = ()
    before: Copy | None = None  # the case as it was, if it is moved or replaced

    @property
    def size(self) -> int:
        if self.stored or not self.document:
            return _PACKING * len(self.stored or b"")
        return self.document.size


@dataclass
class Outcome:
    entries: list[SegmentEntry] = field(default_factory=list)
    done: set[str] = field(default_factory=set)  # ids
    report: Report = field(default_factory=Report)


def in_batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    batch, size = [], 0
    for task in tasks:
        batch.append(task)
        size += task.size
        if size >= BATCH_BYTES or len(batch) >= BATCH_CASES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def build_batch(folder: Path, began: int, settings: Settings, tasks: list[Task]) -> Outcome:
    """Whatever goes wrong with one case, be it a want of memory or a fault of ours, the others are indexed."""
    outcome, originals = Outcome(), []
    for task in tasks:
        if original := _read(task, began, outcome.report):
            originals.append(replace(original, stated=replace(original.stated, id=task.id)))
    if originals:
        _write(folder, settings, originals, outcome)
    return outcome


def _read(task: Task, began: int, report: Report) -> Original | None:
    stored = Original.unpack(task.stored) if task.stored else None
    if not (document := task.document):
        return stored
    try:
        data, modified = document.read(), file_of(document.source).stat().st_mtime_ns
        origin = Origin(document.source, xxh3_64_intdigest(data), modified, began, readers_stamp())
        if stored:
            if stored.origin.digest != origin.digest:
                return stored
            origin = _as_old_as(stored.origin, origin)
        case = read_stated(data, document.suffix)
        if not case.text:
            raise NotACaseError("it is empty")
    except Exception as error:
        if not stored:
            report.note(document.source, error)
        return stored
    if case.doubt and not stored:
        report.doubts[document.source] = case.doubt
    if task.before and not stored:
        origin = _after(task.before, origin, text_digest(case.text))
    return Original(case, origin)


def _as_old_as(old: Origin, new: Origin) -> Origin:
    return replace(new, modified=old.modified or new.modified, added=old.added, earlier_texts=old.earlier_texts)


def _after(before: Copy, origin: Origin, digest: int) -> Origin:
    """A text that was only saved again keeps its age. Another remembers what it replaced, lest a backup displace it."""
    if digest == before.text_digest:
        return _as_old_as(before.origin, origin)
    earlier = (*before.origin.earlier_texts, before.text_digest)
    return replace(origin, earlier_texts=tuple(each for each in earlier if each != digest))


def _write(folder: Path, settings: Settings, originals: list[Original], outcome: Outcome) -> None:
    """One segment; or if that fails, one for each half, until the case at fault is alone."""
    try:
        cases = list(map(settings.captioned, originals))
        digests = [settings.digest(case.id, case.is_jurisdiction_assumed) for case in cases]
        segment = Segment.build(cases, [each.origin for each in originals], digests, settings.law)
    except Exception as error:
        if len(originals) == 1:
            outcome.report.note(originals[0].origin.source, error)
            return
    else:
        outcome.entries.append(segment.write(folder, Originals.of_bytes([each.pack() for each in originals])))
        outcome.done |= {each.stated.id for each in originals}
        return
    _write(folder, settings, originals[: len(originals) // 2], outcome)
    _write(folder, settings, originals[len(originals) // 2 :], outcome)
