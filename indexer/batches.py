"""The unit of parallel work: read a batch of documents and write their segment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..analyzers.errors import UnreadableError
from .case import Origin
from .ledger import Task
from .manifest import SegmentEntry
from .readers import read_case, reason_of
from .segment import Segment
from .sources import digest_of
from .writer import write_segment

BATCH_BYTES = 8_000_000
BATCH_CASES = 4_000


@dataclass
class Outcome:
    """What came of a batch. `skipped` and `failed` give reasons by source."""

    entry: SegmentEntry | None = None
    skipped: dict[str, str] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)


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
            case = read_case(data, document.path.suffix)
        except (UnreadableError, OSError) as error:
            outcome.failed[document.source] = reason_of(error)
            continue
        if not case.text:
            outcome.skipped[document.source] = "it is empty"
            continue
        cases.append(replace(case, id=task.id))
        origins.append(Origin(document.source, digest_of(data)))
    if cases:
        outcome.entry = write_segment(folder, Segment.build(cases, origins))
    return outcome
