"""The unit of parallel work: read a batch of documents and write their segment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from xxhash import xxh3_64_intdigest

from noteup.analyzers.errors import NotACaseError, UnreadableError
from noteup.indexer.case import Origin
from noteup.indexer.commit.manifest import SegmentEntry
from noteup.indexer.readers import read_case
from noteup.indexer.segment.segment import Segment

from .ledger import Task
from .report import Report

BATCH_BYTES = 8_000_000
BATCH_CASES = 4_000


@dataclass
class Outcome:
    entry: SegmentEntry | None = None
    report: Report = field(default_factory=Report)


def in_batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    batch, size = [], 0
    for task in tasks:
        batch.append(task)
        size += task.document.size
        if size >= BATCH_BYTES or len(batch) >= BATCH_CASES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def build_batch(folder: Path, tasks: list[Task]) -> Outcome:
    outcome, cases, origins = Outcome(), [], []
    for task in tasks:
        document = task.document
        try:
            data = document.read()
            case = read_case(data, document.suffix)
            if not case.text:
                raise NotACaseError("it is empty")
        except (UnreadableError, OSError) as error:
            outcome.report.note(document.source, error)
            continue
        if case.doubt:
            outcome.report.doubts[document.source] = case.doubt
        cases.append(replace(case, id=task.id))
        origins.append(Origin(document.source, xxh3_64_intdigest(data)))
    if cases:
        outcome.entry = Segment.build(cases, origins).write(folder)
    return outcome
