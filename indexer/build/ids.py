"""Giving each case an id that no other has."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from noteup.indexer.inputs.documents import WITHIN, stem_of


class Ids:
    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)

    def claim(self, source: str) -> str:
        case_id = next(name for name in map(_printable, _choices(source)) if name not in self._taken)
        self._taken.add(case_id)
        return case_id

    def release(self, case_id: str) -> None:
        self._taken.discard(case_id)


def _choices(source: str) -> Iterator[str]:
    """Ever longer ids for a file: `lane`, `2019/lane`, `2019/lane.md`, `appeals/2019/lane.md` and so on."""
    parts, stem = Path(source.replace(f"{WITHIN}#", "/").replace(WITHIN, "/")).parts[1:], stem_of(source)
    yield stem
    yield "/".join([*parts[-2:-1], stem])
    for depth in range(2, len(parts) + 1):
        yield "/".join(parts[-depth:])
    yield from (f"{stem}-{number}" for number in count(2))


def _printable(name: str) -> str:
    return name.encode("utf-8", "replace").decode()
