"""The one writer of an index. Nothing that it does is visible until `commit`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.errors import NoteupError
from noteup.analyzers.saved import MODELS
from noteup.indexer.build.workers import Workers, refuse_if_worker
from noteup.indexer.segment.segment import Segment
from noteup.indexer.segment.side_file import Annotations
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.indexer.stamps import models_stamp, rules_stamp
from noteup.indexer.user_files import CORRECTIONS, JURISDICTION

from .manifest import (
    DATA_NAME,
    TOC_NAME,
    UNFINISHED,
    Manifest,
    SegmentEntry,
    StoredFile,
    damage_error,
    latest_generation,
    new_name,
    read_manifest,
    refuse_if_toc_is_lost,
    toc_path,
    write_manifest,
)
from .merging import merge, plan_merges
from .verify import problems_of

_LOCK_NAME = "MAIN_WRITELOCK"  # Whoosh's own


class Writer:
    """A context manager that holds the write lock, and on leaving deletes whatever was not committed."""

    def __init__(self, folder: Path, create: bool = False, will_upgrade: bool = False) -> None:
        """Unless its user `will_upgrade` first, it refuses an index that is damaged or of an older format."""
        refuse_if_worker()
        self.folder, self._will_upgrade = folder, will_upgrade
        self._made_folder = create and not folder.exists()
        if create and latest_generation(folder) is None:
            _prepare_folder(folder)
        else:
            read_manifest(folder)
        from whoosh.util.filelock import FileLock  # readers import this module too, and can do without Whoosh

        self._lock = FileLock(str(folder / _LOCK_NAME))

    def __enter__(self) -> Self:
        from whoosh.util.filelock import try_for

        if not try_for(self._lock.acquire, timeout=0.5, delay=0.05):  # a killed writer's workers take a moment to end
            raise NoteupError(f"Another process is writing to {self.folder}; try again when it has finished.")
        try:
            self.is_new = latest_generation(self.folder) is None
            self.manifest = self._committed = Manifest() if self.is_new else read_manifest(self.folder)
            self._made, self._unchecked = set(self.manifest.files()), set(self.manifest.files())
            if not self._will_upgrade:
                self.manifest.require_current_format(self.folder)
                self.require_whole(self.touched_files())
            if self.is_new:
                (self.folder / UNFINISHED).touch()
                arrayfile.sync(self.folder)
            self._sweep()
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            self._sweep()
            if latest_generation(self.folder) is None:
                _discard([self.folder / UNFINISHED])
                (self.folder / _LOCK_NAME).unlink()
                if self._made_folder:
                    self.folder.rmdir()
        finally:
            self._lock.release()

    def snapshot(self) -> Snapshot:
        """The index with the changes made so far. Its numbers hold until the next merge."""
        return Snapshot(self.folder, self.manifest)

    def touched_files(self) -> list[StoredFile]:
        """Those that are gone, or were written to after the commit. Checking all would slow every small change."""
        if self.is_new:
            return []
        committed_at = toc_path(self.folder, self._committed.generation).stat().st_mtime_ns
        paths = {file: self.folder / file.name for file in self._committed.files()}
        return [
            file
            for file, path in paths.items()
            if not path.exists() or path.stat().st_mtime_ns >= committed_at or path.stat().st_size != file.size
        ]

    def damaged(self, files: Iterable[StoredFile]) -> dict[StoredFile, str]:
        """A file that this writer made, or has found whole, is not read again."""
        unchecked = [file for file in files if file in self._unchecked]
        problems = problems_of(self.folder, unchecked)
        self._unchecked -= set(unchecked) - problems.keys()
        return problems

    def require_whole(self, files: Iterable[StoredFile]) -> None:
        """What is derived from a damaged file would get a good checksum of its own, and hide the damage."""
        if problems := self.damaged(files):
            raise damage_error(self.folder, {str(self.folder / file.name): why for file, why in problems.items()})

    def add(self, entry: SegmentEntry) -> None:
        self.change(segments=(*self.manifest.segments, entry), changes=self.manifest.changes + entry.cases)

    def set_model(self, name: str, model: object, stamp: str | None = None) -> None:
        file = self._write_in_models(name, model, models_stamp() if stamp is None else stamp)
        self.change(models=self.manifest.models | {name: file})

    def set_labels(self, model: str, labels: object) -> None:
        self.change(labels=self.manifest.labels | {model: self._write_in_models("labels", labels)})

    def _write_in_models(self, name: str, record: object, stamp: str = "") -> StoredFile:
        (self.folder / MODELS).mkdir(exist_ok=True)
        return StoredFile.write(self.folder, new_name(f"{MODELS}/{name}", "arrays"), record, stamp)

    def share(self, record: object) -> Path:
        """A file for workers to map, which lasts until the next commit."""
        file = StoredFile.write(self.folder, new_name(suffix="shared"), record)
        self._made.add(file)
        return self.folder / file.name

    def mark_trained(self) -> None:
        self.change(trained_on=self.manifest.case_count, changes=0)

    def attach(self, entry: SegmentEntry, sides: dict[str, tuple[str, Annotations]]) -> None:
        """Gives a segment new side files, each with its stamp."""
        files = {
            name: StoredFile.write(self.folder, new_name(suffix=name), side, stamp)
            for name, (stamp, side) in sides.items()
        }
        changed = replace(entry, sides=entry.sides | files)
        self.change(segments=tuple(changed if each.file == entry.file else each for each in self.manifest.segments))

    def change(self, **changes: Any) -> None:
        if changes.get("segments", self.manifest.segments) != self.manifest.segments:
            changes["parallels"] = None
        self.manifest = replace(self.manifest, **changes)
        self._made.update(self.manifest.files())

    def delete(self, ids: list[str]) -> None:
        if not ids:
            return
        segments = []
        for entry in self.manifest.segments:
            field = arrayfile.load(self.folder / entry.file.name, Segment).fields["id"]
            deleted = {case_id: int(number) for case_id in ids for number in field.cases_with(case_id)}
            segments.append(replace(entry, deleted=entry.deleted | deleted))
        count = self.manifest.case_count - sum(entry.live_cases for entry in segments)
        self.change(
            segments=tuple(entry for entry in segments if entry.live_cases),
            changes=self.manifest.changes + count,
        )

    def merge(self, workers: Workers, only_full: bool = False) -> None:
        work = partial(merge, self.folder, 1 if workers.is_cluster else workers.jobs)
        # A segment that other rules made is left for `upgrade`, which its stamp tells of.
        while groups := list(
            plan_merges([each for each in self.manifest.segments if each.file.stamp == rules_stamp()], only_full)
        ):
            self.require_whole(file for group in groups for entry in group for file in entry.files())
            for group, merged in workers.for_large_tasks().run("Merging", work, groups):
                gone = {entry.file for entry in group}
                self.change(segments=(*(each for each in self.manifest.segments if each.file not in gone), merged))

    def commit(self, is_last: bool = True) -> None:
        """Learning parallel citations reads the whole index, so a run leaves that to its last commit."""
        if is_last and not self.manifest.parallels and self.manifest.segments:
            self.change(
                parallels=StoredFile.write(self.folder, new_name(suffix="parallels"), self.snapshot().parallels)
            )
        if self.manifest == self._committed and not self.is_new:
            return
        from noteup.indexer.codec import whoosh_toc

        manifest = replace(self.manifest, generation=self._committed.generation + 1)
        for file in set(manifest.files()) - set(self._committed.files()):
            arrayfile.sync(self.folder / file.name)
        if (manifest.models, manifest.labels) != (self._committed.models, self._committed.labels) and (
            self.folder / MODELS
        ).exists():
            arrayfile.sync(self.folder / MODELS)
        write_manifest(self.folder, manifest, whoosh_toc(manifest))
        if self.is_new:
            arrayfile.sync(self.folder.absolute().parent)
        superseded = [
            self.folder / UNFINISHED,
            toc_path(self.folder, self._committed.generation),
            *(self.folder / file.name for file in self._made - set(manifest.files())),
        ]
        self.manifest, self._committed, self._made, self.is_new = manifest, manifest, set(manifest.files()), False
        _discard(superseded)  # not a sweep: workers may be writing new segments

    def _sweep(self) -> None:
        """Deletes Noteup's own files that the last commit on disk does not name, and no others."""
        needed = set()
        if latest_generation(self.folder) is not None:
            manifest = read_manifest(self.folder)
            needed = {
                toc_path(self.folder, manifest.generation).name,
                *(file.name for file in manifest.files()),
            }
            _discard([self.folder / UNFINISHED])
        else:
            refuse_if_toc_is_lost(self.folder)
        names = (
            path.relative_to(self.folder).as_posix()
            for path in [*self.folder.iterdir(), *self.folder.glob(f"{MODELS}/*")]
        )
        _discard([self.folder / name for name in names if _is_ours(name) and name not in needed])


def _discard(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # on Windows a reader may still hold it; the next writer tries again
            path.unlink()


def _is_ours(name: str) -> bool:
    return bool(DATA_NAME.fullmatch(name) or TOC_NAME.fullmatch(name))


def _prepare_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise NoteupError(f"{folder} is a file; the first argument names the folder for the index.")
    refuse_if_toc_is_lost(folder)
    folder.mkdir(parents=True, exist_ok=True)
    names = [path.name for path in folder.iterdir()]
    if not all(
        _is_ours(name) or name in (_LOCK_NAME, UNFINISHED, JURISDICTION, CORRECTIONS) or name.startswith(".")
        for name in names
    ):
        raise NoteupError(f"{folder} holds other files and no index; name a new or empty folder for the index.")
