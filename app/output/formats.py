"""Rows to stdout in each format, and notices to stderr. Users' text stays text in a terminal or spreadsheet."""

import csv
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TextIO

import click

Row = dict[str, Any]

TOO_LITTLE = "With so few cases there is too little to learn from; concepts and rankings will improve as you add more."

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def notice(message: str) -> None:
    click.echo(printable(message), err=True)


def write_rows(
    rows: Iterable[Row], style: str, keys: Sequence[str], layout: Callable[[Row], str] | None = None
) -> None:
    """`keys` are the CSV columns. The table shows each row by `layout`, or else those keys in columns."""
    if style == "json":
        click.echo(json.dumps(list(rows), indent=2, default=str))
    elif style == "jsonl":
        sys.stdout.writelines(json.dumps(row, default=str) + "\n" for row in rows)
    elif style == "csv":
        write_csv(rows, keys, sys.stdout)
    elif layout:
        for row in rows:
            click.echo(layout(row))
    else:
        _write_columns([[cell(row[key]) for key in keys] for row in rows], keys)


def write_csv(rows: Iterable[Row], keys: Sequence[str], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows([_spreadsheet_cell(row.get(key)) for key in keys] for row in rows)


def write_trec(query_id: str, ranking: Iterable[Any], first_rank: int) -> None:
    for rank, item in enumerate(ranking, first_rank):
        query, case = (re.sub(r"\s", "_", printable(name)) for name in (query_id, item.id))
        sys.stdout.write(f"{query} Q0 {case} {rank} {item.score:.6f} noteup\n")


def cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(cell, value))
    return "" if value is None else printable(str(value))


def _spreadsheet_cell(value: Any) -> str:
    text = cell(value)
    is_formula = not isinstance(value, int | float) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def _write_columns(cells: list[list[str]], keys: Sequence[str]) -> None:
    if not cells:
        return
    widths = [max(map(len, column)) for column in zip(keys, *cells, strict=True)]
    for place, line in enumerate([list(keys), *cells]):
        text = "  ".join(value.ljust(width) for value, width in zip(line, widths, strict=True)).rstrip()
        click.echo(click.style(text, bold=True) if place == 0 else text)


def wrap(text: str, label: str = "", indent: int = 4, highlights: Sequence[Sequence[int]] = ()) -> str:
    """An indented paragraph. Highlights are in colour on a terminal, and between « and » elsewhere."""
    text = printable(text)
    for start, end in reversed(highlights):
        text = f"{text[:start]}\x01{text[start:end]}\x02{text[end:]}"
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 40), 110)
    margin = " " * indent
    text = textwrap.fill(
        text,
        width,
        initial_indent=margin + label,
        subsequent_indent=margin + " " * len(label),
        break_on_hyphens=False,
    )
    opening, closing = click.style("|", fg="yellow", bold=True).split("|") if sys.stdout.isatty() else "«»"
    return text.replace("\x01", opening).replace("\x02", closing)
