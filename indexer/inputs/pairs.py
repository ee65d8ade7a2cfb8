"""Files of an id and a value to each line: queries and labels."""

import re
from pathlib import Path

from noteup.analyzers.errors import UnreadableError
from noteup.analyzers.text.decoding import decode, tidy
from noteup.indexer.readers import reason_of
from noteup.indexer.readers.columns import plain_key
from noteup.indexer.readers.limits import read_limited

_HEADER_NAMES = frozenset("id qid case case_id query_id topic number no".split())
_QUOTED = r'"(?:[^"]|"")*+"'


def read_pairs(path: str | Path, value_name: str) -> list[tuple[int, str, str]]:
    """Each line's number, id and value. A spreadsheet's header, quoting, commas and empty cells make no difference."""
    try:
        lines = re.split(r"\r\n|[\r\n]", decode(read_limited(Path(path))))
    except (OSError, UnreadableError) as error:
        raise UnreadableError(f"Cannot read {path}: {reason_of(error)}.") from error
    delimiter = _delimiter([line for line in lines if re.search(r"\w", line)])
    rows = [(number, cells) for number, line in enumerate(lines, 1) if (cells := _cells(line, delimiter))]

    quotes_everything = value_name != "query" or any(all(cell[0] == '"' for cell in cells) for _, cells in rows)
    pairs, step = [], 1
    for number, cells in rows:
        if len(cells) != 2:
            raise UnreadableError(f"{path}, line {number}: expected an id, a tab and a {value_name}.")
        if plain_key(cells[0]) in (value_name, "text", "label") and plain_key(cells[1]) in _HEADER_NAMES:
            step = -1  # the header puts the id last
        name, value = (_unquoted(cell, delimiter, quotes_everything) for cell in cells[::step])
        if plain_key(name) not in _HEADER_NAMES:
            pairs.append((number, name, value))
    if not pairs:
        raise UnreadableError(f"{path} is empty: expected lines of an id, a tab and a {value_name}.")
    if delimiter != "\t" and not quotes_everything and all(re.fullmatch(_QUOTED, value) for *_, value in pairs):
        raise UnreadableError(
            f"{path}: every query is in quotation marks, which may be a phrase's or a spreadsheet's; "
            "put a tab after each id, and quote only phrases."
        )
    return pairs


def _delimiter(lines: list[str]) -> str:
    if any("\t" in line for line in lines):
        return "\t"
    return max(",;", key=lambda mark: sum(mark in line for line in lines))


def _cells(line: str, delimiter: str) -> list[str]:
    """With their quotation marks, and without the empty ones; none for a comment."""
    written = re.findall(rf" *{_QUOTED} *(?={delimiter}|$)|[^{delimiter}]+", line)
    cells = [cell for each in written if (cell := tidy(each)).strip('" ')]
    is_comment = line.startswith("# ") or (line.startswith("#") and len(cells) != 2)  # "#12" can be an id
    return [] if is_comment else cells


def _unquoted(cell: str, delimiter: str, quotes_everything: bool) -> str:
    """Quotation marks are a query's own unless a spreadsheet has plainly added them."""
    if re.fullmatch(_QUOTED, cell) and (quotes_everything or '""' in cell or delimiter in cell):
        cell = cell[1:-1].replace('""', '"')
    return " ".join(cell.split())
