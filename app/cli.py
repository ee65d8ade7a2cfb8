"""The command group, and how errors become one sentence and an exit status."""

import io
import sys
from typing import Any

import click

from noteup.indexer import is_index
from noteup.search import NoteupError, UsageError

from .commands import catchphrases, citing, concepts, demo, indexing, searching, serving, training
from .output.formats import notice


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return self._invoke_or_find_damage(ctx)
        except NoteupError as error:
            notice(str(error))
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            notice(f"Cannot use {error.filename or 'the disk'}: {(error.strerror or str(error)).lower()}.")
            ctx.exit(1)

    def _invoke_or_find_damage(self, ctx: click.Context) -> Any:
        """Checksums are too slow to check on every run, so damage inside a file first shows as some odd error."""
        try:
            return super().invoke(ctx)
        except (NoteupError, OSError, click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception:
            if "index" in ctx.meta and is_index(ctx.meta["index"]):
                indexing.require_whole(ctx.meta["index"])
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="noteup")
def main() -> None:
    """Index your judgments, search them, and find the precedents for a draft.

    Try `noteup demo` first.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a narrower locale cannot print "§"


for command in (
    *indexing.COMMANDS,
    *searching.COMMANDS,
    *citing.COMMANDS,
    *concepts.COMMANDS,
    catchphrases.catchphrases,
    training.train,
    serving.serve,
    demo.demo,
):
    main.add_command(command)
