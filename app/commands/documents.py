"""Applying something to each draft or file named on the command line."""

from collections.abc import Callable, Iterator, Sequence
from typing import Self, TypeVar

from noteup.app.output.formats import notice
from noteup.indexer import NoteupError, read_drafts

Result = TypeVar("Result")


class Documents:
    """One that fails is named and the rest go on; the exit status is then 1."""

    def __init__(self, names: Sequence[str]) -> None:
        self._readers, self._failed = list(read_drafts(names)), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        if self._failed and kind is None:
            raise SystemExit(1)

    def map(self, work: Callable[[str], Result]) -> Iterator[tuple[str, Result]]:
        for name, read in self._readers:
            try:
                yield name, work(read())
            except NoteupError as error:
                self._failed = True
                notice(f"{name}: {error}")
