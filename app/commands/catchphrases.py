"""The command that lists catchphrases."""

from collections.abc import Sequence
from pathlib import Path

import click

from noteup.app.output.formats import write_rows

from .options import format_option, index_argument, k_option, open_library


@click.command()
@index_argument
@click.argument("cases", nargs=-1)
@k_option(5, "How many for each case, up to 100.")
@format_option()
def catchphrases(index: Path, cases: Sequence[str], k: int, style: str) -> None:
    """List what some cases, or all, are about; best first.

    Example: noteup catchphrases my-index "Harlow v. Pike"
    """
    rows = (
        {"id": case_id, "phrase": each.phrase, "score": round(each.score, 4)}
        for case_id, phrases in open_library(index).catchphrases(cases, k).items()
        for each in phrases
    )
    write_rows(rows, style, ["id", "phrase", "score"])
