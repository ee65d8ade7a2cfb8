"""Streaming the records of a CSV or JSON Lines table."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from noteup.analyzers.errors import NotACaseError, UnreadableError
from noteup.analyzers.text.decoding import decode

from .columns import TEXT_KEYS, plain_key
from .limits import MAX_UNPACKED_BYTES, check_size

# Each row's line, and its record or why that cannot be read.
Rows = Iterator[tuple[int, dict[str, Any] | UnreadableError]]

_KNOWN_COLUMNS = frozenset([*TEXT_KEYS, "cluster_id", "docket_id", "court_id"])  # the last three: CourtListener's
_MOST_TITLE_ROWS = 20


def json_lines(stream: IO[bytes]) -> Rows:
    for number, line in enumerate(_lines(stream), 1):
        if line.strip():
            try:
                record = json.loads(line, strict=False)
            except (ValueError, RecursionError):
                record = None
            yield number, record if isinstance(record, dict) else UnreadableError("it is not one JSON object")


def csv_rows(stream: IO[bytes]) -> Rows:
    lines, skipped = _lines(stream), 0
    for line in islice(lines, _MOST_TITLE_ROWS):
        skipped += 1
        delimiter = max(",;\t|", key=line.count)
        header = list(map(plain_key, next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])))
        if _KNOWN_COLUMNS.intersection(header):
            break
    else:
        raise NotACaseError("it is a table with no column called `text`")
    # PostgreSQL's export, in which CourtListener publishes, escapes quotes with a backslash.
    escaped = "date_created" in header
    csv.field_size_limit(MAX_UNPACKED_BYTES)
    rows = csv.reader(
        lines, delimiter=delimiter, escapechar="\\" if escaped else None, skipinitialspace=True, strict=True
    )
    while True:
        number = skipped + rows.line_num + 1
        try:
            row = next(rows, None)
        except csv.Error as error:
            raise UnreadableError(
                f"from line {number} it is cut short, or has a stray quotation mark ({error})"
            ) from error
        if row is None:
            return
        if any(map(str.strip, row[len(header) :])):
            yield number, UnreadableError("it has more cells than the header; put quotation marks around its text")
        elif any(map(str.strip, row)) and list(map(plain_key, (cell[:40] for cell in row))) != header:
            yield number, dict(zip(header, chain(row, [""] * len(header)), strict=False))


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """Each line is decoded by itself, as a whole file would be; only UTF-16 cannot be cut into lines first."""
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    is_wide = buffered.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = io.TextIOWrapper(buffered, "utf-16" if is_wide else "latin-1", "replace", newline="")
    while line := text.readline(MAX_UNPACKED_BYTES + 1):
        check_size(len(line), MAX_UNPACKED_BYTES)
        yield line if is_wide or line.isascii() else decode(line.encode("latin-1"))
