"""A progress bar, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from noteup.indexer import Progress


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return

    from rich import console, progress

    # No refresh thread: worker processes are forked while the bar is up.
    with progress.Progress(console=console.Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Finding files", total=None)
        bar.refresh()
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total, refresh=True)
