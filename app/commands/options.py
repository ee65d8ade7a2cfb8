"""Arguments and options that several commands share."""

import datetime
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from noteup.app.output.formats import notice
from noteup.search import Filter, Library, parse_day

Command = Callable[..., Any]


def _remember(ctx: click.Context, option: click.Parameter, index: Path) -> Path:
    ctx.meta["index"] = index
    return index


index_argument = click.argument("index", type=click.Path(path_type=Path), callback=_remember)


def format_option(*more: str) -> Callable[[Command], Command]:
    choices = click.Choice(["table", "json", "jsonl", "csv", *more])
    return click.option("--format", "style", type=choices, default="table", show_default=True, help="Output format.")


def k_option(default: int | None, help_text: str = "How many to list.") -> Callable[[Command], Command]:
    return click.option("-k", type=click.IntRange(1), default=default, show_default=True, metavar="N", help=help_text)


def _parse_day(ctx: click.Context, option: click.Parameter, value: str | None) -> datetime.date | None:
    """A bare year or month means its first day for --after, and its last for --before."""
    try:
        return None if value is None else parse_day(value, last=option.name == "before")
    except ValueError:
        raise click.BadParameter("write a date as 1998, 1998-03 or 1998-03-14.") from None


def filter_options(command: Command) -> Command:
    """Adds --court, --after and --before, and hands the command a Filter as `where`."""

    @click.option("--court", metavar="WORDS", help="Only courts whose name has these words.")
    @click.option("--after", metavar="DATE", callback=_parse_day, help="Only cases decided on or after this date.")
    @click.option("--before", metavar="DATE", callback=_parse_day, help="Only cases decided on or before this date.")
    @wraps(command)
    def with_filter(court: str | None, after: Any, before: Any, **others: Any) -> Any:
        return command(where=Filter(court, after, before), **others)

    return with_filter


def worker_options(command: Command) -> Command:
    @click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: all cores]")
    @click.option("--scheduler", metavar="ADDRESS", help="Build on this Dask cluster, which must share the folders.")
    @wraps(command)
    def with_workers(jobs: int | None, scheduler: str | None, **others: Any) -> Any:
        if scheduler is not None and (jobs or not scheduler.strip()):
            raise click.UsageError("Give --scheduler an address, and no --jobs: the cluster sets its own size.")
        return command(jobs=jobs, scheduler=scheduler, **others)

    return with_workers


def open_library(index: Path) -> Library:
    library = Library(index)
    if library.notice:
        notice(library.notice)
    return library
