"""The commands for concepts and categories."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import click

from noteup.analyzers import Context
from noteup.app.output.formats import TOO_LITTLE, notice, write_rows
from noteup.search import Thesaurus

from .documents import Documents
from .options import format_option, index_argument, k_option, open_library

_CONCEPT_KEYS = ["term", "llr", "cases"]


@click.group()
def concepts() -> None:
    """List or export what the index has learned."""


def _open(index: Path) -> Thesaurus:
    thesaurus = open_library(index).thesaurus
    if thesaurus.has_little_to_go_on:
        notice(TOO_LITTLE)
    return thesaurus


@concepts.command()
@index_argument
@k_option(50)
@format_option()
def phrases(index: Path, k: int, style: str) -> None:
    """List the conceptual phrases, strongest first.

    Example: noteup concepts phrases my-index -k 100
    """
    write_rows(map(asdict, _open(index).phrases(k)), style, _CONCEPT_KEYS)


@concepts.command()
@index_argument
@click.argument("term", nargs=-1, required=True)
@click.option(
    "--by", type=click.Choice(get_args(Context)), default="sentence", show_default=True, help="What terms must share."
)
@click.option(
    "--window", type=click.IntRange(2), metavar="N", help="Words in a window; implies --by window.  [default: 20]"
)
@k_option(20)
@format_option()
def related(index: Path, term: Sequence[str], by: Context, window: int | None, k: int, style: str) -> None:
    """List the terms that go with a word or phrase.

    Example: noteup concepts related my-index tenant
    """
    found = _open(index).related(" ".join(term), k, "window" if window else by, window or 20)
    if not found:
        notice("No term goes with that one more often than chance.")
    write_rows(map(asdict, found), style, _CONCEPT_KEYS)


@concepts.command()
@index_argument
@k_option(10, "How many for each category.")
@format_option()
def signatures(index: Path, k: int, style: str) -> None:
    """List the terms that mark out each category.

    Example: noteup concepts signatures my-index
    """
    found = open_library(index).thesaurus.signatures(k)
    if not found:
        notice("There is too little to learn from: no term marks out a category beyond chance.")
    write_rows(map(asdict, found), style, ["category", "term", "llr"])


@concepts.command()
@index_argument
def export(index: Path) -> None:
    """Write the phrases and relations as SKOS, in Turtle.

    Example: noteup concepts export my-index > thesaurus.ttl
    """
    sys.stdout.buffer.writelines(piece.encode() for piece in _open(index).skos())


@click.command()
@index_argument
@click.argument("paths", nargs=-1, required=True)
@format_option()
def categorize(index: Path, paths: Sequence[str], style: str) -> None:
    """Give a category to each of some files, folders or - (standard input).

    Example: noteup categorize my-index new-judgments/
    """
    thesaurus = open_library(index).thesaurus
    thesaurus.signatures(1)  # fails once, and not for each file, if there are no categories
    with Documents(paths) as documents:
        rows = ({"id": name, **asdict(guess)} for name, guess in documents.map(thesaurus.categorize))
        write_rows(rows, style, ["id", "category", "margin"])


COMMANDS = [concepts, categorize]
