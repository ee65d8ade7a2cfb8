"""A tour on the bundled sample."""

import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from noteup.app.output.formats import notice

SAMPLE = Path(__file__).parents[1] / "sample"
_TOUR = [
    ["search", "INDEX", '"implied warranty" /s habitab!', "-k", "3"],
    ["precedents", "INDEX", "sample/draft.txt", "-k", "4"],
    ["cited-by", "INDEX", "Aldous v. Crane"],
    ["check-draft", "INDEX", "sample/draft.txt"],
]


@click.command()
@click.option("--serve", is_flag=True, help="Open the research page on the sample instead.")
@click.pass_context
def demo(ctx: click.Context, serve: bool) -> None:
    """Index the bundled sample, search it, and find the precedents for its draft.

    Example: noteup demo
    """
    notice("The sample is fiction: 30 invented judgments of the courts of Thornmere, and a tenant's draft brief.")
    with TemporaryDirectory(prefix="noteup-demo-", ignore_cleanup_errors=True) as folder:
        places = {
            "INDEX": folder,
            "sample/cases": str(SAMPLE / "cases"),
            "sample/draft.txt": str(SAMPLE / "draft.txt"),
        }
        for words in [
            ["index", "INDEX", "sample/cases"],
            *([["serve", "INDEX", "--port", "0", "--open"]] if serve else _TOUR),
        ]:
            click.secho(f"\n$ noteup {shlex.join(words)}\n", fg="green", err=True)
            ctx.find_root().command.main([places.get(word, word) for word in words], standalone_mode=False)
