"""Running batches on all cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with its result. Only a few items are in flight at once, so they can be a stream of any length."""
    items = iter(items)
    head = list(islice(items, 2))
    if jobs == 1 or len(head) < 2:
        yield from ((item, work(item)) for item in chain(head, items))
        return

    from concurrent.futures import ProcessPoolExecutor

    # Ctrl-C is for the parent, which stops the workers.
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    pending: deque[tuple[Item, Future[Result]]] = deque()
    try:
        for item in chain(head, items):
            pending.append((item, pool.submit(work, item)))
            if len(pending) > 2 * jobs:
                done, future = pending.popleft()
                yield done, future.result()
        yield from ((item, future.result()) for item, future in pending)
    finally:
        pool.shutdown(cancel_futures=True)
