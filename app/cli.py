"""The command group, and how errors become one sentence and an exit status."""

import io
import sys
from typing import Any

import click

from noteup.indexer import is_index, require_whole
from noteup.search import NoteupError, UsageError

from .commands import catchphrases, citing, concepts, demo, indexing, searching, serving, training
from .output.formats import notice


class _Closed(io.TextIOBase):
    """Stands in for a standard stream that is closed, which Python leaves as None."""

    def __init__(self, name: str) -> None:
        self._name, self.buffer = name, self

    def _refuse(self, *_: object) -> Any:
        raise NoteupError(f"Standard {self._name} is closed.")

    read = write = _refuse


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        sys.stdin, sys.stdout = sys.stdin or _Closed("input"), sys.stdout or _Closed("output")
        sys.stderr = sys.stderr or io.StringIO()
        return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = self._invoke_or_find_damage(ctx)
            sys.stdout.flush()  # so that a full disk is reported here, and not as Python ends
            return result
        except NoteupError as error:
            notice(str(error))
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except MemoryError:
            notice("There is not enough memory for that; close other programs, or index with --jobs 1.")
            ctx.exit(1)
        except OSError as error:
            if not error.filename:
                sys.stdout = _Closed("output")  # it may be what failed, and would fail again as Python ends
            notice(f"Cannot use {error.filename or 'the disk'}: {(error.strerror or str(error)).lower()}.")
            ctx.exit(1)

    def _invoke_or_find_damage(self, ctx: click.Context) -> Any:
        """Checksums are too slow to check on every run, so damage inside a file first shows as some odd error."""
        try:
            return super().invoke(ctx)
        except (NoteupError, OSError, MemoryError, click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception:
            if "index" in ctx.meta and is_index(ctx.meta["index"]):
                require_whole(ctx.meta["index"])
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
