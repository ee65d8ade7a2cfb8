"""The commands that rank cases."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

import click

from noteup.analyzers import plural
from noteup.app.output.formats import Row, notice, write_rows, write_trec
from noteup.app.output.layouts import hit_layout, paragraph_layout, precedent_layout
from noteup.app.output.rows import HIT_KEYS, PRECEDENT_KEYS, hit_row, precedent_row
from noteup.indexer import read_pairs
from noteup.search import Added, Facet, Filter, Order, PaperMethod, Ranking, UsageError

from .documents import Documents
from .options import filter_options, format_option, index_argument, k_option, open_library


@click.command()
@index_argument
@click.argument("query", nargs=-1)
@click.option(
    "--queries", type=click.Path(path_type=Path), metavar="FILE", help="Run each line: an id, a tab, a query."
)
@click.option("--no-expand", is_flag=True, help="Add no related concepts.")
@click.option("--drop", multiple=True, metavar="TERM", help="Do not add this concept; may be repeated.")
@click.option(
    "--sort", type=click.Choice(get_args(Order)), default="relevance", show_default=True, help="date: newest first."
)
@click.option("--page", type=click.IntRange(1), default=1, metavar="N", help="Which page of k hits.")
@click.option("--counts", is_flag=True, help="List counts by court, year, concept and statute instead of the hits.")
@k_option(10)
@filter_options
@format_option("trec")
def search(
    index: Path,
    query: Sequence[str],
    queries: Path | None,
    no_expand: bool,
    drop: Sequence[str],
    sort: Order,
    page: int,
    counts: bool,
    k: int,
    where: Filter,
    style: str,
) -> None:
    """Search by words, any of which may match, or by terms and connectors.

    Example: noteup search my-index '"probable cause" /s warrant! NOT automobile'
    """
    find = partial(open_library(index).search, k=k, where=where, expand=not no_expand, drop=drop, sort=sort, page=page)
    if queries is None:
        hits = find(" ".join(query))
        notice(f"Read as {hits.reading}")
        _tell_added(hits.added)
        if counts:
            rows = [
                {"by": facet, "value": value, "cases": count}
                for facet in get_args(Facet)
                for value, count in hits.counts(facet, k)
            ]
            write_rows(rows, style, ["by", "value", "cases"])
        else:
            _write([("1", hits)], style, None, HIT_KEYS, hit_row, hit_layout, k * (page - 1))
        found = f"{plural(hits.total, 'case')} found."
        notice(f"{found} Did you mean: {hits.suggestion}" if hits.suggestion else found)
        return
    if query or counts:
        raise UsageError("--queries goes with neither a query nor --counts.")

    rankings = []
    for line, query_id, text in read_pairs(queries, "query"):
        try:
            rankings.append((query_id, find(text)))
        except UsageError as error:
            raise UsageError(f"{queries}, line {line}: {error}") from error
    _write(rankings, style, "query", ["query", *HIT_KEYS], hit_row, hit_layout, k * (page - 1))


@click.command()
@index_argument
@click.argument("drafts", nargs=-1, required=True)
@click.option("--uncited", is_flag=True, help="Leave out the cases that the draft already cites.")
@click.option("--by-paragraph", is_flag=True, help="Group by the draft's paragraphs; -k is then for each.")
@click.option(
    "--method",
    type=click.Choice(["default", "paper"]),
    default="default",
    help="paper: statutes, LDA and doc2vec alone.",
)
@click.option("--weights", type=float, nargs=3, metavar="STATUTES LDA DOC2VEC", help="For --method paper.")
@click.option("--threshold", type=float, help="For --method paper: the least score to list.")
@k_option(None, "How many to list.  [default: up to 10, and no weak ones]")
@filter_options
@format_option("trec")
def precedents(
    index: Path,
    drafts: Sequence[str],
    uncited: bool,
    by_paragraph: bool,
    method: str,
    weights: tuple[float, float, float] | None,
    threshold: float | None,
    k: int | None,
    where: Filter,
    style: str,
) -> None:
    """Find the cases to cite in drafts: files, folders, or - for standard input.

    Write [cite] wherever an authority is missing, and those passages count most.

    Example: noteup precedents my-index brief.txt
    """
    if method != "paper" and (weights or threshold is not None):
        raise UsageError("--weights and --threshold go with --method paper.")
    paper = (
        replace(PaperMethod(*weights) if weights else PaperMethod(), threshold=threshold) if method == "paper" else None
    )
    library = open_library(index)
    with Documents(drafts) as documents:
        if by_paragraph:
            grouped = documents.map(
                partial(library.precedents_by_paragraph, k=k or 3, where=where, uncited=uncited, method=paper)
            )
            rankings: Iterable[tuple[str, Ranking[Any]]] = (
                (
                    f"{name}:{each.passage.paragraph}" if style == "trec" else name,
                    Ranking(each.precedents, len(each.precedents)),
                )
                for name, paragraphs in grouped
                for each in paragraphs
                if each.precedents
            )
        else:
            rankings = documents.map(partial(library.precedents, k=k, where=where, uncited=uncited, method=paper))
        _write(
            rankings,
            style,
            "draft",
            PRECEDENT_KEYS,
            precedent_row,
            paragraph_layout if by_paragraph else precedent_layout,
        )


def _tell_added(added: Sequence[Added]) -> None:
    by_reason = defaultdict(list)
    for each in added:
        by_reason[each.why].append(each.term)
    for why, terms in by_reason.items():
        notice(f"Added ({why}): {', '.join(terms)}")
    if added:
        notice("Leave one out with --drop TERM, or all with --no-expand.\n")


def _write(
    rankings: Iterable[tuple[str, Ranking[Any]]],
    style: str,
    name_key: str | None,
    keys: list[str],
    to_row: Callable[[int, Any], Row],
    layout: Callable[[Row], str],
    skipped: int = 0,
) -> None:
    def rows() -> Iterator[Row]:
        for name, ranking in rankings:
            if name_key and not ranking:
                notice(f"{name}: nothing was found.")
            if ranking.undated:
                notice(f"The date filter left out {plural(ranking.undated, 'undated case')}.")
            if style == "trec":
                write_trec(name, ranking, skipped + 1)
            else:
                label = {name_key: name} if name_key else {}
                yield from (label | to_row(rank, item) for rank, item in enumerate(ranking, skipped + 1))

    write_rows(rows(), style, keys, layout)


COMMANDS = [search, precedents]
