"""Bringing an index up to date with the code, and repairing it, from the originals that it stores."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from noteup.analyzers.errors import DamagedError, NoteupError, UnreadableError
from noteup.indexer.build.batches import Task
from noteup.indexer.build.report import Report
from noteup.indexer.build.run import Run
from noteup.indexer.inputs.documents import Document, file_of, plain_file
from noteup.indexer.inputs.inputs import Inputs
from noteup.indexer.snapshot.leaf import Leaf
from noteup.indexer.stamps import readers_stamp, rules_stamp

from .losses import drop_damaged_models
from .manifest import FORMAT, SegmentEntry, StoredFile
from .salvage import StoredCase, format_1_cases, salvaged_cases, whole_cases

# Longer than a build's: each commit applies the old models to cases that will soon get new ones.
COMMIT_SECONDS = 300.0


def upgrade(run: Run, thorough: bool) -> list[StoredCase]:
    """Rebuilds the segments that need it, and drops damaged models for the run to train again. Returns the lost cases.

    Unless it is `thorough`, it checks only the files that were touched since the commit, and those that it reads.
    """
    writer, before = run.writer, run.writer.manifest
    stale = [entry for entry in before.segments if entry.file.stamp != rules_stamp()]
    rereads = thorough or before.readers != readers_stamp()
    damaged = set(writer.damaged(before.files() if stale or rereads else writer.touched_files())) & set(before.files())
    irreplaceable = drop_damaged_models(writer, damaged, run.report)
    run.report.repaired += sorted(str(writer.folder / file.name) for file in damaged - irreplaceable)

    # A segment that cannot be opened leaves at once, so nothing may be committed until its cases are back.
    entries, is_old = writer.manifest.segments, before.format < FORMAT
    broken = [entry for entry in entries if is_old or not _opens(writer.folder, entry, damaged)]
    writer.change(segments=tuple(entry for entry in entries if entry not in broken), format=FORMAT)

    def cases() -> Iterator[tuple[StoredCase, bool]]:
        """Each with whether it must be rebuilt even if its source is gone."""
        first = 0
        for done, entry in enumerate(entries):
            run.workers.report("Upgrading", done, len(entries))
            is_due = entry in broken or entry.file.stamp != rules_stamp()
            if is_due or (rereads and _has_older_readings(writer.folder, entry)):
                stored = (
                    format_1_cases(writer.folder, entry, first)
                    if is_old
                    else _stored_cases(writer.folder, entry, damaged)
                )
                yield from ((case, is_due) for case in stored)
            first += entry.cases

    failed, lost = set(run.report.failed), list[StoredCase]()
    run.carry_out(_tasks(cases(), lost), math.inf if broken else COMMIT_SECONDS)
    if broken and (sources := run.report.failed.keys() - failed):
        source = min(sources)
        raise NoteupError(f"Cannot rebuild the case from {source}: {run.report.failed[source]}. Nothing was changed.")
    writer.change(readers=readers_stamp(), changes=before.changes)
    return lost


def _opens(folder: Path, entry: SegmentEntry, damaged: set[StoredFile]) -> bool:
    if entry.file in damaged or entry.originals in damaged:
        return False
    try:
        return entry.file.stamp == rules_stamp() or bool(Leaf.open(folder, entry).fields)
    except DamagedError:  # other code laid it out
        return False


def _has_older_readings(folder: Path, entry: SegmentEntry) -> bool:
    return set(Leaf.open(folder, entry).segment.store.readers.tolist()) != {readers_stamp()}


def _stored_cases(folder: Path, entry: SegmentEntry, damaged: set[StoredFile]) -> Iterable[StoredCase]:
    if entry.originals in damaged:
        return salvaged_cases(folder, entry, is_segment_whole=entry.file not in damaged)
    return whole_cases(folder, entry)


def _tasks(cases: Iterable[tuple[StoredCase, bool]], lost: list[StoredCase]) -> Iterator[Task]:
    """A case is read again from its source if that is still there, and its reader has changed or its text is lost."""
    in_tables: dict[Path, dict[int, list[tuple[StoredCase, bool]]]] = defaultdict(lambda: defaultdict(list))

    def without_source(case: StoredCase, is_due: bool) -> Iterator[Task]:
        if not case.record:
            lost.append(case)
        elif is_due:
            yield _task(case, None)

    for case, is_due in cases:
        source = case.origin.source
        if (case.record and case.origin.readers == readers_stamp()) or not _is_file(file_of(source)):
            yield from without_source(case, is_due)
        elif not (document := plain_file(source)):
            in_tables[file_of(source)][case.origin.digest].append((case, is_due))
        elif case.record or _digest(document) == case.origin.digest:
            yield _task(case, document)
        else:
            lost.append(case)

    with closing(Inputs(list(in_tables), Report())) as inputs:
        for path, wanted in in_tables.items():
            textless = {case.origin.source: case for each in wanted.values() for case, _ in each if not case.record}
            restored: dict[str, StoredCase] = {}
            for document in inputs.documents(path):
                if (there := textless.get(document.source)) and there.origin.digest != _digest(document):
                    restored[there.id] = there.restored_from(document)
                yield from (_task(case, document) for case, _ in wanted.pop(_digest(document), []))
            for unfound in wanted.values():
                for case, is_due in unfound:
                    yield from without_source(restored.get(case.id, case), is_due)


def _task(case: StoredCase, document: Document | None) -> Task:
    return Task(case.id, "rebuilt", document, case.record() if case.record else None, (case.id,))


def _is_file(path: Path) -> bool:
    with suppress(OSError, ValueError):  # it may be another machine's path, or a damaged one
        return path.is_file()
    return False


def _digest(document: Document) -> int:
    try:
        return document.digest
    except (OSError, UnreadableError):
        return 0
