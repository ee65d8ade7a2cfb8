"""Running work on all cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

from ..analyzers.errors import NoteupError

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

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=follow_parent, daemon=True).start()


@dataclass(frozen=True)
class Workers:
    jobs: int
    progress: Progress | None = None

    @classmethod
    def of(cls, jobs: int | None, progress: Progress | None) -> "Workers":
        return cls(jobs or core_count(), progress)

    def report(self, stage: str, done: int, total: int) -> None:
        if self.progress:
            self.progress(stage, done, total)

    def run(
        self, stage: str, work: Callable[[Item], Result], items: list[Item]
    ) -> Generator[tuple[Item, Result], None, None]:
        """`stream`, for a list, with its progress reported."""
        self.report(stage, 0, len(items))
        with closing(self.stream(work, items)) as results:
            for done, pair in enumerate(results, 1):
                self.report(stage, done, len(items))
                yield pair

    def stream(
        self, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[tuple[Item, Result], None, None]:
        """Each item with its result, in order. Only a few are in flight at once, so there can be any number."""
        items = iter(items)
        head = list(islice(items, 2))
        if self.jobs == 1 or len(head) < 2:
            yield from ((item, work(item)) for item in chain(head, items))
            return

        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(self.jobs, initializer=start_worker)
        pending: deque[tuple[Item, Future[Result]]] = deque()
        try:
            for item in chain(head, items):
                pending.append((item, pool.submit(work, item)))
                if len(pending) > 2 * self.jobs:
                    done, future = pending.popleft()
                    yield done, future.result()
            yield from ((item, future.result()) for item, future in pending)
        except BrokenExecutor as error:
            raise NoteupError("A worker process died, perhaps for want of memory; try again with --jobs 1.") from error
        finally:
            pool.shutdown(cancel_futures=True)
