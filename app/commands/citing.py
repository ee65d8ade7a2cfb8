"""The citator's commands."""

from pathlib import Path

import click

from noteup.analyzers import plural
from noteup.app.output.formats import notice, write_rows
from noteup.app.output.layouts import check_layout, citing_layout
from noteup.app.output.rows import CHECK_KEYS, CITING_KEYS, check_row, citing_row

from .documents import Documents
from .options import format_option, index_argument, k_option, open_library


@click.command("cited-by")
@index_argument
@click.argument("case")
@k_option(None, "How many to list.  [default: all]")
@format_option()
def cited_by(index: Path, case: str, k: int | None, style: str) -> None:
    """List the later cases that cite a case, and how they treat it; the gravest first.

    Example: noteup cited-by my-index "Aldous v. Crane"
    """
    library = open_library(index)
    found = library.cited_by(case)
    write_rows(map(citing_row, found[:k]), style, CITING_KEYS, citing_layout)
    notice(f"Cited in {plural(len(found), 'case')}. {library.coverage()}")


@click.command("check-draft")
@index_argument
@click.argument("draft")
@format_option()
def check_draft(index: Path, draft: str, style: str) -> None:
    """Check a draft's citations and quotations against the indexed cases.

    Example: noteup check-draft my-index brief.txt
    """
    library = open_library(index)
    with Documents([draft]) as documents:
        rows = [
            {"draft": name, **check_row(check)}
            for name, checks in documents.map(library.check_draft)
            for check in checks
        ]
        write_rows(rows, style, CHECK_KEYS, check_layout)
        notice(f"Checked {plural(len(rows), 'citation')}. {library.coverage()}")


COMMANDS = [cited_by, check_draft]
