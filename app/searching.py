"""The commands that rank cases."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from ..indexer import read_drafts
from ..search import Filter, Library, NoteupError, Ranking, UsageError
from .layouts import hit_layout, precedent_layout
from .options import filter_options, format_option, index_argument, k_option
from .output import Row, notice, plural, write_rows, write_trec
from .rows import HIT_KEYS, PRECEDENT_KEYS, hit_row, precedent_row


@click.command()
@index_argument
@click.argument("query", nargs=-1)
@click.option(
    "--queries", type=click.Path(path_type=Path), metavar="FILE", help="Run each line: an id, a tab, a query."
)
@k_option(10)
@filter_options
@format_option("trec")
def search(index: Path, query: Sequence[str], queries: Path | None, k: int, where: Filter, style: str) -> None:
    """Search by words, any of which may match, or by "quoted phrases".

    Example: noteup search my-index '"quiet enjoyment" tenant'
    """
    library = Library(index)
    if queries is None:
        hits = library.search(" ".join(query), k, where)
        _write([("1", hits)], style, None, HIT_KEYS, hit_row, hit_layout)
        notice(f"{plural(hits.total, 'case')} found.")
        return
    if query:
        raise UsageError("Give either a query or --queries, not both.")
    from ..indexer.readers.pairs import read_pairs

    rankings = []
    for line, query_id, text in read_pairs(queries, "query"):
        try:
            rankings.append((query_id, library.search(text, k, where)))
        except UsageError as error:
            raise UsageError(f"{queries}, line {line}: {error}") from error
    _write(rankings, style, "query", ["query", *HIT_KEYS], hit_row, hit_layout)


@click.command()
@index_argument
@click.argument("drafts", nargs=-1, required=True)
@k_option(None, "How many to list.  [default: up to 10, and no weak ones]")
@filter_options
@format_option("trec")
def precedents(index: Path, drafts: Sequence[str], k: int | None, where: Filter, style: str) -> None:
    """Find the cases to cite in drafts: files, folders, or - for standard input.

    Write [cite] wherever an authority is missing, and those passages count most.

    Example: noteup precedents my-index brief.txt
    """
    library, failures = Library(index), []

    def rankings() -> Iterator[tuple[str, Ranking[Any]]]:
        for name, read in read_drafts(drafts):
            try:
                ranking = library.precedents(read(), k, where)
            except NoteupError as error:
                failures.append(name)
                notice(f"{name}: {error}")
                continue
            if not ranking:
                notice(f"{name}: no precedent was found.")
            yield name, ranking

    _write(rankings(), style, "draft", PRECEDENT_KEYS, precedent_row, precedent_layout)
    if failures:
        raise SystemExit(1)


def _write(
    rankings: Iterable[tuple[str, Ranking[Any]]],
    style: str,
    name_key: str | None,
    keys: list[str],
    to_row: Callable[[int, Any], Row],
    layout: Callable[[Row], str],
) -> None:
    def rows() -> Iterator[Row]:
        for name, ranking in rankings:
            if ranking.undated:
                notice(f"The date filter left out {plural(ranking.undated, 'undated case')}.")
            if style == "trec":
                write_trec(name, ranking)
            else:
                label = {name_key: name} if name_key else {}
                yield from (label | to_row(rank, item) for rank, item in enumerate(ranking, 1))

    write_rows(rows(), style, keys, layout)


COMMANDS = [search, precedents]
