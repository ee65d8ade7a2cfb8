"""Running work on all cores, or on a cluster."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from threading import Thread, current_thread, main_thread
from typing import Any, TypeVar

from noteup.analyzers.errors import NoteupError

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[str, int, int], None]  # the stage, and how much of how much is done


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_worker() -> None:
    """A worker ends at once on Ctrl-C, and with its parent, or it would hold the index's lock for ever."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(100_000)  # a batch makes millions of small objects and next to no cycles
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=follow_parent, daemon=True).start()


def refuse_if_worker() -> None:
    """On Windows and macOS a worker starts by running the main script again. If that indexes, the worker just ends,
    and its parent explains."""
    from multiprocessing import current_process

    if getattr(current_process(), "_inheriting", False):
        raise SystemExit(1)


def _start_and_tell(started: Any) -> None:
    start_worker()
    started.value = True


@contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    started = multiprocessing.RawValue("b")  # without a lock, which a killed worker could leave held
    pool = ProcessPoolExecutor(jobs, initializer=_start_and_tell, initargs=(started,))
    try:
        yield pool
    except BrokenExecutor as error:
        if not started.value:
            raise NoteupError(
                'The worker processes could not start; in a script, index under `if __name__ == "__main__":`, '
                "or pass jobs=1."
            ) from error
        raise NoteupError("A worker process died, perhaps for want of memory; try again with --jobs 1.") from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Ctrl-C within a pool's own code can leave one of its locks held, and then it never shuts down."""
    if current_thread() is not main_thread():
        yield
        return
    caught: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if caught:
            signal.raise_signal(signal.SIGINT)


@dataclass(frozen=True)
class Workers:
    """Without an executor, the work is done in this process."""

    jobs: int = 1
    progress: Progress | None = None
    executor: Executor | None = None
    is_cluster: bool = False

    @classmethod
    @contextmanager
    def local(cls, jobs: int | None, progress: Progress | None) -> Iterator["Workers"]:
        jobs = jobs or core_count()
        with _process_pool(jobs) if jobs > 1 else nullcontext() as pool:
            yield cls(jobs, progress, pool)

    @classmethod
    @contextmanager
    def on_cluster(cls, address: str, shared: list[Path], progress: Progress | None) -> Iterator["Workers"]:
        from .cluster import dask_executor

        with dask_executor(address, shared) as (executor, jobs):
            yield cls(jobs, progress, executor, is_cluster=True)

    def for_large_tasks(self) -> "Workers":
        """One machine does these one at a time, so that its memory does not grow with its cores."""
        return self if self.is_cluster else replace(self, executor=None)

    def report(self, stage: str, done: int, total: int) -> None:
        if self.progress:
            self.progress(stage, done, total)

    def run(self, stage: str, work: Callable[[Item], Result], items: list[Item]) -> Iterator[tuple[Item, Result]]:
        """`stream`, for a list, with its progress reported."""
        self.report(stage, 0, len(items))
        for done, pair in enumerate(self.stream(work, items), 1):
            self.report(stage, done, len(items))
            yield pair

    def stream(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
        """Each item with its result, in order. Only a few are in flight at once, so there can be any number."""
        items = iter(items)
        head = list(islice(items, 2))
        if not self.executor or (len(head) < 2 and not self.is_cluster):
            yield from ((item, work(item)) for item in chain(head, items))
            return

        # Local workers end on Ctrl-C too, so the wait is short; a cluster's might never answer.
        guard = nullcontext if self.is_cluster else _ctrl_c_deferred
        pending: deque[tuple[Item, Future[Result]]] = deque()

        def oldest() -> tuple[Item, Result]:
            item, future = pending.popleft()
            with guard():
                return item, future.result()

        for item in chain(head, items):
            with guard():
                future = self.executor.submit(partial(work, item))  # Dask would look inside an argument
            pending.append((item, future))
            if len(pending) > 2 * self.jobs:
                yield oldest()
        while pending:
            yield oldest()
