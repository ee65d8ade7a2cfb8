"""Files of an id, a tab and a value to each line: queries and labels."""

from pathlib import Path

from ...analyzers.decoding import decode, tidy
from ...analyzers.errors import UnreadableError
from . import reason_of


def read_pairs(path: str | Path, value_name: str) -> list[tuple[int, str, str]]:
    """Each line's number, id and value."""
    try:
        lines = decode(Path(path).read_bytes()).splitlines()
    except (OSError, UnreadableError) as error:
        raise UnreadableError(f"Cannot read {path}: {reason_of(error)}.") from error
    pairs = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            key, _, value = map(tidy, line.partition("\t"))
            if not key or not value:
                raise UnreadableError(f"{path}, line {number}: expected an id, a tab and a {value_name}.")
            pairs.append((number, key, value))
    return pairs
