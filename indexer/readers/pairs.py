"""Files of an id and a value to each line: queries and labels."""

import csv
import re
from pathlib import Path

from ...analyzers.decoding import decode, tidy
from ...analyzers.errors import UnreadableError
from . import reason_of
from .columns import plain_key
from .limits import read_limited

_HEADER_NAMES = frozenset("id qid case case_id query_id topic number no".split())


def read_pairs(path: str | Path, value_name: str) -> list[tuple[int, str, str]]:
    """Each line's number, id and value. A spreadsheet's header, quoting, commas and empty cells make no difference."""
    try:
        lines = re.split(r"\r\n|[\r\n]", decode(read_limited(Path(path))))
    except (OSError, UnreadableError) as error:
        raise UnreadableError(f"Cannot read {path}: {reason_of(error)}.") from error
    filled = [line for line in lines if re.search(r"\w", line)]
    delimiter = (
        "\t"
        if any("\t" in line for line in filled)
        else max(",;", key=lambda mark: sum(mark in line for line in filled))
    )
    pairs: list[tuple[int, str, str]] = []
    for number, line in enumerate(lines, 1):
        cells = _cells(line, delimiter)
        is_comment = line.startswith("# ") or (line.startswith("#") and len(cells) != 2)  # "#12" can be an id
        if not cells or is_comment or (len(cells) == 2 and plain_key(cells[0]) in _HEADER_NAMES):
            continue
        if len(cells) != 2:
            raise UnreadableError(f"{path}, line {number}: expected an id, a tab and a {value_name}.")
        pairs.append((number, *cells))  # type: ignore[arg-type]
    if not pairs:
        raise UnreadableError(f"{path} is empty: expected lines of an id, a tab and a {value_name}.")
    return pairs


def _cells(line: str, delimiter: str) -> list[str]:
    """Between tabs, quotation marks are the query's own unless a spreadsheet has plainly added them."""
    is_quoted = delimiter != "\t" or line.lstrip().startswith('"') or '""' in line
    cells = (
        next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True), [])
        if is_quoted
        else line.split("\t")
    )
    return [cell for cell in (" ".join(tidy(cell).split()) for cell in cells) if cell]
