"""Creating and changing an index."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from noteup.analyzers.errors import UnreadableError
from noteup.indexer.case import Caption
from noteup.indexer.commit.writer import Writer
from noteup.indexer.inputs.courtlistener import Companions
from noteup.indexer.inputs.documents import Document, documents_in
from noteup.indexer.inputs.walk import require_paths, walk
from noteup.indexer.models.applying import annotate
from noteup.indexer.models.training import needs_training, train
from noteup.indexer.snapshot.lookup import find_case

from .batches import Outcome, build_batch, in_batches
from .ledger import Ledger, Task
from .report import Report
from .workers import Progress, Workers

COMMIT_SECONDS = 15.0
_PATHS_CHECKED = 10  # on each worker of a cluster
_MAY_HOLD_RECORDS = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".zip", ".gz", ".bz2", ".xz")


def update_index(
    index: str | Path,
    paths: Iterable[str | Path],
    *,
    models: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Creates the index, or adds what is new in these files and folders and replaces what has changed.

    A file that cannot be read is named in the report, and the others are indexed. A long run commits as it goes, so
    running it again resumes it. Without `models` nothing is trained, though the index's models are still applied.
    With the address of a Dask `scheduler`, its workers do the work instead of this machine's `jobs` processes.
    """
    roots = require_paths([paths] if isinstance(paths, str | Path) else paths)
    folder, report = Path(index).absolute(), Report()
    files, shared = list(_files(roots, report)), [folder, *roots[:_PATHS_CHECKED]]
    starting = Workers.on_cluster(scheduler, shared, progress) if scheduler else Workers.local(jobs, progress)
    with Writer(folder, create=True) as writer, starting as workers:
        ledger, due = Ledger(writer.snapshot()), time.monotonic() + COMMIT_SECONDS
        batches = in_batches(_tasks(files, roots, ledger, workers, report))
        for tasks, outcome in workers.stream(partial(build_batch, folder), batches):
            _apply(tasks, outcome, writer, report)
            if time.monotonic() > due:
                _commit(writer, replace(workers, progress=None), more_to_come=True)
                due = time.monotonic() + COMMIT_SECONDS
        report.vanished, report.cases = ledger.vanished(roots, report.failed), writer.manifest.case_count

        report.trained = models and needs_training(writer.manifest)
        if report.trained:
            if not writer.manifest.models:  # the cases are searchable, and safe, while the models train
                _commit(writer, workers)
            writer.merge(workers)
            train(writer, workers)
        if report.cases or not report.failed:
            _commit(writer, workers)
    return report


def _commit(writer: Writer, workers: Workers, more_to_come: bool = False) -> None:
    annotate(writer, workers)
    writer.merge(workers, only_full=more_to_come)
    workers.report("Saving", 0, 1)
    writer.commit()


def remove_cases(index: str | Path, references: Iterable[str]) -> list[Caption]:
    """Removes cases by id, citation or name: all of them or, if one is unknown or ambiguous, none."""
    with Writer(Path(index)) as writer:
        snapshot = writer.snapshot()
        references = [references] if isinstance(references, str) else references
        numbers = dict.fromkeys(find_case(snapshot, reference) for reference in references)
        removed = [snapshot.caption(number) for number in numbers]
        writer.delete([case.id for case in removed])
        writer.merge(Workers())
        writer.commit()
    return removed


def _files(roots: list[Path], report: Report) -> Iterator[Path]:
    for root in roots:
        for path in walk(root, lambda error: report.note(str(error.filename), error)) if root.is_dir() else [root]:
            if path.is_file():
                yield path
            else:
                report.note(str(path), UnreadableError("it is a broken link or not a regular file"))


def _tasks(files: list[Path], roots: list[Path], ledger: Ledger, workers: Workers, report: Report) -> Iterator[Task]:
    def documents(paths: Iterable[Path], report: Report) -> Iterator[Document]:
        return (document for path in paths for document in documents_in(path, report, named=path in named))

    named = set(roots)
    with closing(
        Companions(documents((path for path in files if path.suffix.lower() in _MAY_HOLD_RECORDS), Report()))
    ) as companions:
        for done, path in enumerate(files):
            if done % 50 == 0:
                workers.report("Indexing", done, len(files))
            for document in documents([path], report):
                try:
                    if (joined := companions.joined(document)) and (task := ledger.plan(joined)):
                        yield task
                    elif joined:
                        report.unchanged += 1
                except (OSError, UnreadableError) as error:
                    report.note(document.source, error)


def _apply(tasks: list[Task], outcome: Outcome, writer: Writer, report: Report) -> None:
    report.skipped |= outcome.report.skipped
    report.failed |= outcome.report.failed
    report.doubts |= outcome.report.doubts
    unread = outcome.report.skipped.keys() | outcome.report.failed.keys()
    indexed = [task for task in tasks if task.document.source not in unread]
    writer.delete([task.replaces for task in indexed if task.replaces])
    if outcome.entry:
        writer.add(outcome.entry)
    for task in indexed:
        getattr(report, task.change).append(task.id)
