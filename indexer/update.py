"""Creating and changing an index."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from .annotating import annotate
from .batches import Outcome, build_batch, in_batches
from .case import Caption
from .ledger import Ledger, Task
from .lookup import find_case
from .readers import SUFFIXES, reason_of
from .report import Report
from .sources import Document, require_paths, walk
from .training import needs_training, train
from .workers import Progress, Workers
from .writer import Writer


def update_index(
    index: str | Path,
    paths: Iterable[str | Path],
    *,
    models: bool = True,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Creates the index, or adds what is new in these files and folders and replaces what has changed.

    A file that cannot be read is named in the report, and the others are indexed. Without `models` nothing is
    trained, though the models that the index already has are still applied.
    """
    roots = require_paths([paths] if isinstance(paths, str | Path) else paths)
    workers, report = Workers.of(jobs, progress), Report()
    documents = list(_documents(roots, report))
    with Writer(Path(index), create=True, threads=workers.jobs) as writer:
        ledger = Ledger(writer.snapshot())
        batches = in_batches(_tasks(documents, ledger, report))
        done = 0
        workers.report("Indexing", done, len(documents))
        with closing(workers.stream(partial(build_batch, writer.folder), batches)) as results:
            for tasks, outcome in results:
                _apply(tasks, outcome, writer, report)
                done += len(tasks)
                workers.report("Indexing", done + report.unchanged, len(documents))
        report.vanished = ledger.vanished(roots)
        report.cases = writer.manifest.case_count
        if report.cases or not report.failed:
            report.trained = models and needs_training(writer.manifest)
            _finish(writer, workers, report.trained)
    return report


def remove_cases(index: str | Path, references: Iterable[str]) -> list[Caption]:
    """Removes cases by id, citation or name: all of them or, if one is unknown or ambiguous, none."""
    with Writer(Path(index)) as writer:
        snapshot = writer.snapshot()
        references = [references] if isinstance(references, str) else references
        numbers = dict.fromkeys(find_case(snapshot, reference) for reference in references)
        removed = [snapshot.caption(number) for number in numbers]
        writer.delete([case.id for case in removed])
        writer.merge()
        writer.commit()
    return removed


def _finish(writer: Writer, workers: Workers, retrain: bool) -> None:
    if retrain:
        writer.merge()
        train(writer, workers)
    annotate(writer, workers)
    writer.merge()
    writer.commit()


def _documents(roots: list[Path], report: Report) -> Iterator[Document]:
    def note_failure(error: OSError) -> None:
        report.failed[str(error.filename)] = reason_of(error)

    for root in roots:
        for path in walk(root, note_failure) if root.is_dir() else [root]:
            if path.suffix.lower() not in SUFFIXES and path != root:
                report.skipped[str(path)] = "it is not in a format that Noteup reads"
            elif not path.is_file():
                report.failed[str(path)] = "it is a broken link or not a regular file"
            else:
                yield Document(path)


def _tasks(documents: Iterable[Document], ledger: Ledger, report: Report) -> Iterator[Task]:
    for document in documents:
        try:
            task = ledger.plan(document)
        except OSError as error:
            report.failed[document.source] = reason_of(error)
            continue
        if task:
            yield task
        else:
            report.unchanged += 1


def _apply(tasks: list[Task], outcome: Outcome, writer: Writer, report: Report) -> None:
    report.skipped |= outcome.skipped
    report.failed |= outcome.failed
    unread = outcome.skipped.keys() | outcome.failed.keys()
    indexed = [task for task in tasks if task.document.source not in unread]
    writer.delete([task.replaces for task in indexed if task.replaces])
    if outcome.entry:
        writer.add(outcome.entry)
    for task in indexed:
        getattr(report, task.change).append(task.id)
