"""The one writer of an index. Nothing that it does is visible until `commit`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Self

from ..analyzers import arrayfile
from ..analyzers.errors import NoteupError
from .manifest import (
    DATA_NAME,
    TOC_NAME,
    Manifest,
    SegmentEntry,
    StoredFile,
    latest_generation,
    new_segment_name,
    read_manifest,
    toc_path,
    write_manifest,
)
from .merging import next_merge
from .segment import Segment
from .snapshot import Leaf, Snapshot

_LOCK_NAME = "MAIN_WRITELOCK"  # Whoosh's own


def write_segment(folder: Path, segment: Segment) -> SegmentEntry:
    tokens = int(segment.fields["text"].case_bounds[-1])
    return SegmentEntry(StoredFile.write(folder, new_segment_name(), segment), len(segment), tokens)


class Writer:
    """A context manager that holds the write lock, and on leaving deletes whatever was not committed."""

    def __init__(self, folder: Path, create: bool = False, threads: int = 1) -> None:
        self.folder, self._threads = folder, threads
        self._made_folder = create and not folder.exists()
        if create and latest_generation(folder) is None:
            _prepare_folder(folder)
        else:
            read_manifest(folder)
        from whoosh.util.filelock import FileLock  # readers import this module too, and can do without Whoosh

        self._lock = FileLock(str(folder / _LOCK_NAME))

    def __enter__(self) -> Self:
        if not self._lock.acquire():
            raise NoteupError(f"Another process is writing to {self.folder}; try again when it has finished.")
        self.is_new = latest_generation(self.folder) is None
        self._committed = Manifest() if self.is_new else read_manifest(self.folder)
        self.manifest = self._committed
        self._sweep()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            self._sweep()
            if latest_generation(self.folder) is None:
                (self.folder / _LOCK_NAME).unlink()
                if self._made_folder:
                    self.folder.rmdir()
        finally:
            self._lock.release()

    def snapshot(self) -> Snapshot:
        """The index with the changes made so far. Its numbers hold until the next merge."""
        return Snapshot(self.folder, self.manifest)

    def add(self, entry: SegmentEntry) -> None:
        self.manifest = replace(self.manifest, segments=(*self.manifest.segments, entry))

    def delete(self, ids: list[str]) -> None:
        if not ids:
            return
        snapshot, segments = self.snapshot(), []
        numbers = [number for case_id in ids for number in snapshot.cases_with("id", case_id)]
        for entry, leaf in zip(self.manifest.segments, snapshot.leaves, strict=True):
            deleted = {number - leaf.first for number in numbers if 0 <= number - leaf.first < entry.cases}
            segments.append(replace(entry, deleted=entry.deleted | deleted))
        self.manifest = replace(self.manifest, segments=tuple(entry for entry in segments if entry.live_cases))

    def merge(self) -> None:
        while group := next_merge(self.manifest.segments):
            leaves = [Leaf.open(self.folder, entry) for entry in group]
            merged = Segment.concat([leaf.segment.select(leaf.live) for leaf in leaves], self._threads)
            rest = tuple(entry for entry in self.manifest.segments if entry not in group)
            self.manifest = replace(self.manifest, segments=rest)
            self.add(write_segment(self.folder, merged))

    def commit(self) -> None:
        if self.manifest == self._committed and not self.is_new:
            return
        from .codec import whoosh_toc

        manifest = replace(self.manifest, generation=self._committed.generation + 1)
        for file in set(manifest.files()) - set(self._committed.files()):
            arrayfile.sync(self.folder / file.name)
        write_manifest(self.folder, manifest, whoosh_toc(manifest))
        if self.is_new:
            arrayfile.sync(self.folder.absolute().parent)
        self.manifest, self._committed, self.is_new = manifest, manifest, False

    def _sweep(self) -> None:
        """Deletes Noteup's own files that the last commit on disk does not name, and no others."""
        needed = set()
        if latest_generation(self.folder) is not None:
            manifest = read_manifest(self.folder)
            needed = {
                toc_path(self.folder, manifest.generation).name,
                *(file.name for file in manifest.files()),
            }
        for path in self.folder.iterdir():
            if _is_ours(path.name) and path.name not in needed:
                with suppress(OSError):  # on Windows a reader may still hold it; the next writer tries again
                    path.unlink()


def _is_ours(name: str) -> bool:
    return bool(DATA_NAME.fullmatch(name) or TOC_NAME.fullmatch(name))


def _prepare_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise NoteupError(f"{folder} is a file; the first argument names the folder for the index.")
    folder.mkdir(parents=True, exist_ok=True)
    names = [path.name for path in folder.iterdir()]
    if not all(_is_ours(name) or name == _LOCK_NAME or name.startswith(".") for name in names):
        raise NoteupError(f"{folder} holds other files and no index; name a new or empty folder for the index.")
