"""The server's hold on an index. Slow work, such as a draft, goes to other processes so that it holds up no search."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request

from noteup.indexer import core_count, start_worker
from noteup.search import Library

Result = TypeVar("Result")

MAX_WAITING = 64
_open: dict[Path, Library] = {}


def library_at(index: Path) -> Library:
    """At its latest commit; one for each process."""
    _open[index] = library = _open[index].refreshed() if index in _open else Library(index)
    return library


def _run(index: Path, work: Callable[..., Result], *arguments: Any) -> Result:
    return work(library_at(index), *arguments)


def _start_low() -> None:
    start_worker()
    if hasattr(os, "nice"):
        os.nice(5)


class Backend:
    def __init__(self, index: Path) -> None:
        self.index, self._waiting, self._pool = index, 0, self._new_pool()
        _open[index] = Library(index)

    @staticmethod
    def _new_pool() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(min(max(core_count() - 1, 1), 4), multiprocessing.get_context("spawn"), _start_low)

    @property
    def library(self) -> Library:
        return library_at(self.index)

    async def in_background(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """`work(library, *arguments)` in another process. What it is given goes through a pipe, never to disk."""
        if self._waiting >= MAX_WAITING:
            raise HTTPException(429, "Too many drafts are waiting; try again in a moment.")
        pool, self._waiting = self._pool, self._waiting + 1
        try:
            return await asyncio.wrap_future(pool.submit(_run, self.index, work, *arguments))
        except BrokenExecutor:
            self._pool = self._new_pool() if pool is self._pool else self._pool
            raise HTTPException(
                422, "That could not be read; if it is a file, save it again or paste its text."
            ) from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


async def _backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


WithBackend = Annotated[Backend, Depends(_backend_of)]
