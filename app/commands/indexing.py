"""The commands that build and describe an index."""

from collections import defaultdict
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import click

from noteup.analyzers import plural
from noteup.app.output.formats import TOO_LITTLE, notice, write_rows
from noteup.app.output.layouts import facts_layout
from noteup.app.output.progress import progress_bar
from noteup.app.output.rows import case_row
from noteup.indexer import NoteupError, Report, remove_cases, update_index, verify_index
from noteup.search import Library

from .options import format_option, index_argument

_MOST_SKIPPED = 10  # named for each reason


@click.command("index")
@index_argument
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--no-models", is_flag=True, help="Leave out all training.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Build on this Dask cluster, which must share the folders.")
def index_command(
    index: Path, paths: tuple[Path, ...], no_models: bool, jobs: int | None, scheduler: str | None
) -> None:
    """Create an index from files and folders, or bring it up to date.

    Example: noteup index my-index judgments/
    """
    if scheduler is not None and (jobs or not scheduler.strip()):
        raise click.UsageError("Give --scheduler an address, and no --jobs: the cluster sets its own size.")
    with progress_bar() as progress:
        report = update_index(index, paths, models=not no_models, jobs=jobs, scheduler=scheduler, progress=progress)
    _tell(report)
    if report.failed:
        raise SystemExit(1)


def _tell(report: Report) -> None:
    by_reason = defaultdict(list)
    for source, reason in report.skipped.items():
        by_reason[reason].append(source)
    for reason, sources in by_reason.items():
        for source in sources[:_MOST_SKIPPED]:
            notice(f"Skipped {source}: {reason}.")
        if len(sources) > _MOST_SKIPPED:
            notice(f"Skipped {len(sources) - _MOST_SKIPPED:,} more for the same reason.")
    for source, reason in report.failed.items():
        notice(f"Cannot read {source}: {reason}.")
    for source, doubt in islice(report.doubts.items(), _MOST_SKIPPED):
        notice(f"Indexed {source}, but {doubt}.")
    if len(report.doubts) > _MOST_SKIPPED:
        notice(f"There are such doubts about {len(report.doubts) - _MOST_SKIPPED:,} more.")
    for case_id, source in report.vanished.items():
        notice(f"{source} has vanished; its case {case_id} stays until you `noteup remove` it.")
    if report.had_little_to_learn_from:
        notice(TOO_LITTLE)
    counts = {
        "added": len(report.added),
        "replaced": len(report.replaced),
        "moved": len(report.moved),
        "unchanged": report.unchanged,
    }
    changes = ", ".join(f"{count:,} {change}" for change, count in counts.items() if count) or "Nothing added"
    notice(f"{changes}; the index holds {plural(report.cases, 'case')}.")


@click.command()
@index_argument
@click.argument("cases", nargs=-1, required=True)
def remove(index: Path, cases: tuple[str, ...]) -> None:
    """Remove cases, by id, citation or name. Their files are not touched.

    Example: noteup remove my-index "Harlow v. Pike"
    """
    for case in remove_cases(index, cases):
        notice(f"Removed {case.id}" + (f" ({case.name})." if case.name != case.id else "."))


@click.command()
@index_argument
@format_option()
def info(index: Path, style: str) -> None:
    """Describe an index.

    Example: noteup info my-index
    """
    row = asdict(Library(index).info())
    write_rows([row], style, list(row), facts_layout)


@click.command()
@index_argument
@click.argument("case")
@format_option()
def show(index: Path, case: str, style: str) -> None:
    """Print a case, named by id, citation or name.

    Example: noteup show my-index "18 Thorn. Rep. 101"
    """
    row = case_row(Library(index).case(case))
    write_rows([row], style, list(row), facts_layout)


@click.command()
@index_argument
def verify(index: Path) -> None:
    """Check every file of an index against its checksum.

    Example: noteup verify my-index
    """
    require_whole(index)
    notice("Every file matches its checksum.")


def require_whole(index: Path) -> None:
    if problems := verify_index(index):
        lines = [f"{path} is damaged: {problem}." for path, problem in problems.items()]
        raise NoteupError("\n".join([*lines, "Restore the index from a backup, or build a new one from your files."]))


COMMANDS = [verify, index_command, remove, info, show]
