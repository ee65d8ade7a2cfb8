"""The command group, and how errors become one sentence and an exit status."""

from typing import Any

import click

from ..analyzers.errors import NoteupError, UsageError
from . import catchphrases, citing, concepts, demo, indexing, searching, training
from .output import notice


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NoteupError as error:
            notice(str(error))
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            notice(f"Cannot use {error.filename or 'the disk'}: {(error.strerror or str(error)).lower()}.")
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="noteup")
def main() -> None:
    """Index your judgments, search them, and find the precedents for a draft.

    Try `noteup demo` first.
    """


for command in (
    *indexing.COMMANDS,
    *searching.COMMANDS,
    *citing.COMMANDS,
    *concepts.COMMANDS,
    catchphrases.catchphrases,
    training.train,
    demo.demo,
):
    main.add_command(command)
