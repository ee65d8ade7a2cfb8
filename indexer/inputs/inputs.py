"""All the files of one run, as documents."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from noteup.analyzers.errors import UnreadableError
from noteup.indexer.build.report import Report

from .courtlistener import Companions
from .documents import Document, documents_in
from .walk import walk

_MAY_HOLD_RECORDS = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".zip", ".gz", ".bz2", ".xz")


class Inputs:
    """`roots` are the files and folders that were named. What cannot be read is noted in the report."""

    def __init__(self, roots: Collection[Path], report: Report) -> None:
        self.roots, self.files = roots, list(dict.fromkeys(_files(roots, report)))
        self._named, self._report = set(roots), report
        self._companions: Companions | None = None

    def close(self) -> None:
        if self._companions:
            self._companions.close()

    def documents(self, path: Path) -> Iterator[Document]:
        if not self._companions:
            tables = (each for each in self.files if each.suffix.lower() in _MAY_HOLD_RECORDS)
            self._companions = Companions(each for table in tables for each in self._unjoined(table, Report()))
        for document in self._unjoined(path, self._report):
            try:
                if joined := self._companions.joined(document):
                    yield joined
            except (OSError, MemoryError, UnreadableError) as error:
                self._report.note(document.source, error)

    def _unjoined(self, path: Path, report: Report) -> Iterator[Document]:
        return documents_in(path, report, named=path in self._named)


def _files(roots: Iterable[Path], report: Report) -> Iterator[Path]:
    for root in roots:
        for path in walk(root, lambda error: report.note(str(error.filename), error)) if root.is_dir() else [root]:
            if path.is_file():
                yield path
            else:
                report.note(str(path), UnreadableError("it is a broken link or not a regular file"))
