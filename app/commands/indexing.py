"""The commands that build and describe an index."""

from dataclasses import asdict
from pathlib import Path

import click

from noteup.app.output.formats import notice, write_rows
from noteup.app.output.layouts import facts_layout
from noteup.app.output.progress import progress_bar
from noteup.app.output.report import tell
from noteup.app.output.rows import case_row
from noteup.indexer import remove_cases, require_whole, update_index, upgrade_index

from .options import format_option, index_argument, open_library, worker_options


@click.command("index")
@index_argument
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--no-models", is_flag=True, help="Leave out all training.")
@worker_options
def index_command(
    index: Path, paths: tuple[Path, ...], no_models: bool, jobs: int | None, scheduler: str | None
) -> None:
    """Create an index from files and folders, or bring it up to date.

    Example: noteup index my-index judgments/
    """
    with progress_bar() as progress:
        report = update_index(index, paths, models=not no_models, jobs=jobs, scheduler=scheduler, progress=progress)
    tell(report, "Nothing added")


@click.command()
@index_argument
@worker_options
def upgrade(index: Path, jobs: int | None, scheduler: str | None) -> None:
    """Bring an index up to date with this Noteup, and repair it. It needs none of your files.

    Example: noteup upgrade my-index
    """
    with progress_bar() as progress:
        report = upgrade_index(index, jobs=jobs, scheduler=scheduler, progress=progress)
    tell(report, "Nothing rebuilt" if report.lost else "Up to date")


@click.command()
@index_argument
@click.argument("cases", nargs=-1, required=True)
def remove(index: Path, cases: tuple[str, ...]) -> None:
    """Remove cases, by id, citation or name. Their files are not touched.

    Example: noteup remove my-index "Harlow v. Pike"
    """
    for case in remove_cases(index, cases):
        notice(f"Removed {case.id}" + (f" ({case.name})." if case.name != case.id else "."))
    notice("To keep a case out, move or delete its file or row too: `noteup index` adds it again if it finds it.")


@click.command()
@index_argument
@format_option()
def info(index: Path, style: str) -> None:
    """Describe an index.

    Example: noteup info my-index
    """
    row = asdict(open_library(index).info())
    write_rows([row], style, list(row), facts_layout)


@click.command()
@index_argument
@click.argument("case")
@format_option()
def show(index: Path, case: str, style: str) -> None:
    """Print a case, named by id, citation or name.

    Example: noteup show my-index "18 Thorn. Rep. 101"
    """
    row = case_row(open_library(index).case(case))
    write_rows([row], style, list(row), facts_layout)


@click.command()
@index_argument
def verify(index: Path) -> None:
    """Check every file of an index against its checksum.

    Example: noteup verify my-index
    """
    require_whole(index)
    notice("Every file matches its checksum.")


COMMANDS = [verify, index_command, upgrade, remove, info, show]
