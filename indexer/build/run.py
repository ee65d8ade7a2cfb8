"""One run of a writer: carrying out tasks, training, and committing as it goes."""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from noteup.indexer.commit.writer import Writer
from noteup.indexer.models.applying import annotate
from noteup.indexer.models.supervised import move_labels, retrain_supervised
from noteup.indexer.models.training import train

from .batches import Outcome, Task, build_batch, in_batches
from .report import Report
from .settings import Settings, jurisdictions_in
from .workers import Workers


@dataclass
class Run:
    writer: Writer
    workers: Workers
    report: Report
    settings: Settings
    began: int = field(default_factory=time.time_ns)

    def carry_out(self, tasks: Iterable[Task], commit_seconds: float) -> None:
        due, work = (
            time.monotonic() + commit_seconds,
            partial(build_batch, self.writer.folder, self.began, self.settings),
        )
        new_ids: dict[str, str] = {}
        for batch, outcome in self.workers.stream(work, in_batches(tasks)):
            self._apply(batch, outcome)
            new_ids |= {task.before.caption.id: task.id for task in batch if task.before and task.id in outcome.done}
            if time.monotonic() > due:
                move_labels(self.writer, new_ids)
                new_ids = {}
                replace(self, workers=replace(self.workers, progress=None)).commit(more_to_come=True)
                due = time.monotonic() + commit_seconds
        move_labels(self.writer, new_ids)

    def _apply(self, tasks: list[Task], outcome: Outcome) -> None:
        self.report.skipped |= outcome.report.skipped
        self.report.failed |= outcome.report.failed
        self.report.doubts |= outcome.report.doubts
        done = [task for task in tasks if task.id in outcome.done]
        self.writer.delete([case_id for task in done for case_id in task.replaces])
        for entry in outcome.entries:
            self.writer.add(entry)
        for task in done:
            getattr(self.report, task.change).append(task.id)

    def follow_settings(self) -> None:
        """Reads again the cases that the user's files, or the collection's jurisdiction, now bear on otherwise."""
        writer, snapshot, changes = self.writer, self.writer.snapshot(), self.writer.manifest.changes
        self.settings = settings = self.settings.for_collection(snapshot)
        if numbers := settings.outdated_cases(snapshot):
            writer.require_whole(entry.originals for entry in writer.manifest.segments)
            ids = map(snapshot.id, numbers)
            tasks = (
                Task(each, "rebuilt", stored=snapshot.record(number), replaces=(each,))
                for each, number in zip(ids, numbers, strict=True)
            )
            self.carry_out(tasks, math.inf)
            told = {*self.report.added, *self.report.replaced, *self.report.moved}
            self.report.rebuilt = [each for each in dict.fromkeys(self.report.rebuilt) if each not in told]
        self.report.idle_corrections = [each for each in settings.corrections if not snapshot.cases_with("id", each)]
        others = [name for name, _ in jurisdictions_in(snapshot).most_common() if name != settings.collection]
        writer.change(
            changes=changes,
            users_law=settings.users_law,
            user_files=settings.stamp,
            jurisdictions=(settings.collection, *others),
        )

    def train(self, has_grown: bool) -> None:
        """Trains the models that are out of date; and if the collection `has_grown`, all that need no labels."""
        writer, outdated = self.writer, self.writer.manifest.outdated_models()
        if not writer.manifest.case_count or not (has_grown or outdated):
            return
        if has_grown and not writer.manifest.models:  # the cases are searchable, and safe, while the models train
            self.commit()
        writer.merge(self.workers)
        retrain_supervised(writer, self.workers, outdated)
        if has_grown or writer.manifest.outdated_models():
            train(writer, self.workers)
        self.report.trained = True

    def commit(self, more_to_come: bool = False) -> None:
        annotate(self.writer, self.workers)
        self.writer.merge(self.workers, only_full=more_to_come)
        self.workers.report("Saving", 0, 1)
        self.writer.commit(is_last=not more_to_come)
