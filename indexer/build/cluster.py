"""The workers of an existing Dask cluster, which must see the same files under the same paths."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from noteup.analyzers.errors import NoteupError

CONNECT_SECONDS, WORKER_SECONDS = 5, 60


@contextmanager
def dask_executor(address: str, paths: list[Path]) -> Iterator[tuple[Executor, int]]:
    """An executor on the cluster, and how many tasks it runs at once. Dask repeats the tasks of a worker that dies."""
    try:
        import distributed
    except ImportError as error:
        raise NoteupError("--scheduler needs Dask; install Noteup with its `cluster` extra.") from error

    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs a traceback for each error that it raises
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NoteupError(f"No Dask scheduler answers at {address}; give its address as tcp://HOST:PORT.") from error
    with client:
        _check_workers(client, address, paths)
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except dask.KilledWorker as error:
            raise NoteupError("Dask workers keep dying on one task, perhaps for want of memory.") from error
        except (CancelledError, dask.comm.CommClosedError, dask.client.ClosedClientError) as error:
            raise NoteupError(f"The Dask scheduler at {address} was lost; run this again to resume.") from error


def _check_workers(client: Any, address: str, paths: list[Path]) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError as error:
        raise NoteupError(f"The Dask scheduler at {address} has no workers.") from error

    # These are the standard library's functions, so that a worker without Noteup can answer too.
    ours = version("noteup")
    for worker, theirs in client.run(partial(version, "noteup"), on_error="return").items():
        if theirs != ours:
            raise NoteupError(f"The Dask worker at {worker} needs Noteup {ours} installed.")
    for path in paths:
        for worker, exists in client.run(partial(Path.exists, path), on_error="return").items():
            if exists is not True:
                raise NoteupError(f"The Dask worker at {worker} cannot see {path}; use a folder that all share.")
