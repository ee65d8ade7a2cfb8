"""Creating and changing an index."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, closing
from itertools import islice
from pathlib import Path

from noteup.analyzers.errors import DamagedError
from noteup.indexer.case import Caption
from noteup.indexer.commit.losses import sentences_on
from noteup.indexer.commit.manifest import FORMAT
from noteup.indexer.commit.salvage import StoredCase
from noteup.indexer.commit.upgrade import upgrade
from noteup.indexer.commit.writer import Writer
from noteup.indexer.identity import are_alike, are_different_cases
from noteup.indexer.inputs.inputs import Inputs
from noteup.indexer.inputs.walk import require_paths
from noteup.indexer.models.training import has_grown
from noteup.indexer.snapshot.lookup import find_case
from noteup.indexer.snapshot.snapshot import Snapshot

from .gaps import Gaps
from .ledger import Ledger
from .report import Copies, Report
from .run import Run
from .settings import Settings
from .workers import Progress, Workers

COMMIT_SECONDS = 15.0
_FIRST_CASES = 20
_PATHS_CHECKED = 10  # on each worker of a cluster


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

    It first brings the index up to date with the code, as `upgrade_index` does.
    A file that cannot be read is named in the report, and the others are indexed. A long run commits as it goes, so
    running it again resumes it. Without `models` nothing is trained, though the index's models are still applied.
    With the address of a Dask `scheduler`, its workers do the work instead of this machine's `jobs` processes.
    """
    roots = require_paths([paths] if isinstance(paths, str | Path) else paths)
    folder, report = Path(index).absolute(), Report()
    starting = _workers(jobs, scheduler, [folder, *roots[:_PATHS_CHECKED]], progress)
    with (
        closing(Inputs(roots, report)) as inputs,
        Writer(folder, create=True, will_upgrade=True) as writer,
        starting as workers,
    ):
        run, is_old = _start(writer, workers, report), writer.manifest.format < FORMAT
        lost: list[StoredCase] = []
        try:
            lost += upgrade(run, thorough=False)
            _update(run, inputs, models)
        except DamagedError:  # found only when something was to be derived from the file
            report.unchanged = -len(report.added + report.replaced + report.moved)  # these will be met again
            lost += upgrade(run, thorough=True)
            _update(run, inputs, models)
        _conclude(report, writer.snapshot(), lost, is_old)
    return report


def upgrade_index(
    index: str | Path, *, jobs: int | None = None, scheduler: str | None = None, progress: Progress | None = None
) -> Report:
    """Derives again, from the stored texts, whatever older code made or is damaged. It needs no source file."""
    folder, report = Path(index).absolute(), Report()
    with Writer(folder, will_upgrade=True) as writer, _workers(jobs, scheduler, [folder], progress) as workers:
        run, is_old = _start(writer, workers, report), writer.manifest.format < FORMAT
        lost = upgrade(run, thorough=True)
        run.follow_settings()
        run.train(has_grown=False)
        run.commit()
        report.cases = writer.manifest.case_count
        _conclude(report, writer.snapshot(), lost, is_old)
    return report


def _start(writer: Writer, workers: Workers, report: Report) -> Run:
    return Run(writer, workers, report, Settings.read(writer.folder, writer.manifest.jurisdictions[0]))


def _workers(
    jobs: int | None, scheduler: str | None, shared: list[Path], progress: Progress | None
) -> AbstractContextManager[Workers]:
    return Workers.on_cluster(scheduler, shared, progress) if scheduler else Workers.local(jobs, progress)


def _update(run: Run, inputs: Inputs, models: bool) -> None:
    writer, report, before = run.writer, run.report, run.writer.snapshot()
    ledger = Ledger(before, inputs, run.workers, report)
    tasks = iter(ledger.tasks())
    if not before.case_count:  # a few cases tell the collection's jurisdiction, which spares reading others twice
        run.carry_out(islice(tasks, _FIRST_CASES), COMMIT_SECONDS)
        run.follow_settings()
    run.carry_out(tasks, COMMIT_SECONDS)
    report.vanished, report.cases = ledger.vanished(), writer.manifest.case_count
    writer.change(vanished=ledger.still_vanished().union(report.vanished))
    run.follow_settings()
    if models:
        run.train(has_grown(writer.manifest))
    if report.cases or not report.failed or not writer.is_new:
        run.commit()

    after = writer.snapshot()
    if report.added or report.replaced or report.rebuilt:
        report.gaps = Gaps.of(after)
    for source, case in ledger.overwritten.items():
        old, (number,) = before.caption(case.number), after.cases_with("id", case.id)
        if are_different_cases(old, after.caption(number)) and old.name != after.caption(number).name:
            report.doubts[source] = f"it replaces {old.name}, which looks like another case"
        elif not are_alike(before.text(case.number), after.text(number)):
            report.doubts.setdefault(source, "it replaces a text that has little in common with it")


def _conclude(report: Report, snapshot: Snapshot, lost: list[StoredCase], was_format_1: bool) -> None:
    report.rebuilt = list(dict.fromkeys(report.rebuilt))
    report.lost += sentences_on(lost, snapshot, report.added) if lost else ()
    # Format 1 kept no times, so which of two texts is listed may be a guess, and the user should hear of it.
    report.copies = _copies(snapshot, {*report.added, *report.replaced, *(report.rebuilt if was_format_1 else ())})


def _copies(snapshot: Snapshot, new: set[str]) -> list[Copies]:
    """Where a new case is a judgment that the index has twice, in different words."""
    found = []
    for group in snapshot.duplicates if new else ():
        listed, *others = map(snapshot.as_copy, group)
        for other in others:
            if other.text_digest != listed.text_digest and new & {listed.caption.id, other.caption.id}:
                found.append(Copies(listed.caption.id, other.caption.id, listed.is_newer_than(other)))
    return found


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
