"""Arguments and options that several commands share."""

import datetime
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from noteup.search import Filter, parse_day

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
