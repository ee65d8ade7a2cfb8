"""Which documents are new, changed, moved or already indexed.

A case is known by its bytes first and by its place second, since files are moved, and rows shift. Where it is not clear
that a new text is an old case again, both are kept.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from noteup.analyzers.errors import UnreadableError
from noteup.indexer.case import Case
from noteup.indexer.identity import is_revision
from noteup.indexer.inputs.documents import WITHIN, Document, file_of, name_of, plain_file, table_of
from noteup.indexer.inputs.inputs import Inputs
from noteup.indexer.readers import read_case
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.indexer.stamps import readers_stamp

from .batches import Task
from .ids import Ids
from .report import Report
from .rows import MOST_COMPARED, pair_by_text, table_name
from .survey import Found, Known, Survey
from .workers import Workers


class Ledger:
    def __init__(self, snapshot: Snapshot, inputs: Inputs, workers: Workers, report: Report) -> None:
        self._snapshot, self._inputs, self._workers, self._report = snapshot, inputs, workers, report
        files = self._with_progress("Looking for changes", inputs.files if snapshot.case_count else [])
        documents = (document for path in files for document in inputs.documents(path))
        self._survey = survey = Survey(snapshot, inputs.files, documents, report)
        self._ids = Ids(case.id for case in survey.known)

        # The unsettled cases that no document has yet been taken for: by id, by source, and by name.
        self._open = {case.id: case for case in survey.unsettled}
        self._at = {case.source: case for case in survey.unsettled if case.id not in snapshot.manifest.vanished}
        self._named: dict[str, dict[str, Known]] = defaultdict(dict)
        for case in survey.unsettled:
            self._named[name_of(case.source)][case.id] = case

        # By name, the digests that the index has or will have. Another document with both is only a copy.
        self._held: dict[str, set[int]] = defaultdict(set)
        self._undigested: dict[str, Document] = {}  # a file is not read here unless it has a namesake
        for source, case in survey.settled.items():
            self._held[name_of(source)].add(case.digest)
        self._moved: set[str] = set()
        self._paired: dict[str, Known] = {}  # by source, the case whose text a changed row still has
        self._vacated: dict[str, Known] = {}  # those cases by their old source, if the row there now inherits the id
        self._renumbered: set[str] = set()  # tables
        self.overwritten: dict[str, Known] = {}  # by source, the cases replaced there whose bytes are nowhere else

    def _with_progress(self, stage: str, files: list[Path]) -> Iterator[Path]:
        for done, path in enumerate(files):
            if done % 50 == 0:
                self._workers.report(stage, done, len(files))
            yield path

    def tasks(self) -> Iterator[Task]:
        """Moves come first, as they free ids and sources."""
        yield from self._moves()
        settled, files = self._survey.settled, self._inputs.files
        current = {source for source, case in settled.items() if case.readers == readers_stamp()}
        self._report.unchanged += len(current)
        done = current | self._moved
        waiting = [found for source, found in self._survey.found.items() if source not in done]
        self._pair_rows({found.source for found in waiting if found.source not in settled})
        for found in waiting:
            if self._occupant(found) or found.source in self._paired:
                self._held[name_of(found.source)].add(found.digest)
        if self._snapshot.case_count:
            files = list(dict.fromkeys(file_of(found.source) for found in waiting))
        for path in self._with_progress("Indexing", files):
            for document in self._inputs.documents(path):
                if document.source in done:
                    continue
                try:
                    if task := self._plan(document):
                        yield task
                    else:
                        self._report.unchanged += 1
                except (OSError, MemoryError, UnreadableError) as error:
                    self._report.note(document.source, error)

    def _take(self, case: Known) -> str:
        del self._open[case.id], self._named[name_of(case.source)][case.id]
        return case.id

    def _occupant(self, found: Found | Document) -> Known | None:
        """The case that was last read from this very place, if the place can be trusted to mean the same case."""
        case = None if found.is_numbered else self._at.get(found.source)
        if not case or case.id not in self._open:
            return None
        is_doubtful = table_name(case.source) and (
            case.source in self._survey.repeated or table_of(case.source) in self._renumbered
        )
        return None if is_doubtful else case

    def _is_overwritten(self, case: Known) -> bool:
        found = self._survey.found.get(case.source)
        return bool(found and case.source not in self._survey.settled and self._occupant(found) == case)

    def _twins(self, digest: int) -> list[Known]:
        return [case for case in self._survey.unsettled_by_digest.get(digest, []) if case.id in self._open]

    def _moves(self) -> Iterator[Task]:
        """One move can clear the way for another, so this goes round until none is left."""
        survey = self._survey
        waiting = [
            each for each in survey.found.values() if each.source not in survey.settled and self._twins(each.digest)
        ]
        while waiting:
            blocked = []
            for found in waiting:
                if self._occupant(found):
                    blocked.append(found)
                elif twin := self._moved_to(found):
                    yield self._move(twin, found)
            waiting = blocked if len(blocked) < len(waiting) else []

    def _moved_to(self, found: Found) -> Known | None:
        name = name_of(found.source)
        for twin in sorted(self._twins(found.digest), key=lambda case: name_of(case.source) != name):
            if self._is_overwritten(twin):
                # Its id stays with its stem. And if its file was only edited, this is a copy from before that.
                if name_of(twin.source) == name and not self._is_edited_in_place(twin):
                    return twin
            elif self._survey.is_gone(twin):
                return twin
        return None

    def _is_edited_in_place(self, case: Known) -> bool:
        document = plain_file(case.source)
        new = _read(document) if document else None
        return bool(new and is_revision(self._snapshot.case(case.number), new))

    def _move(self, case: Known, found: Found) -> Task:
        case_id, name = self._take(case), name_of(found.source)
        if name != name_of(case.source) and not found.is_numbered:
            self._ids.release(case_id)
            case_id = self._ids.claim(found.source)
        self._held[name].add(found.digest)
        self._moved.add(found.source)
        original = self._snapshot.original(case.number)
        stored = replace(original, origin=replace(original.origin, source=found.source)).pack()
        return Task(case_id, "moved", plain_file(found.source), stored, (case.id,), self._snapshot.as_copy(case.number))

    def _pair_rows(self, waiting: set[str]) -> None:
        tables = set(map(table_name, waiting)) - {""} if self._open else set()
        cases = [
            case for case in self._open.values() if table_name(case.source) in tables and self._survey.is_gone(case)
        ]
        tables = {table_name(case.source) for case in cases}
        sources = {source for source in waiting if table_name(source) in tables} if tables else set()
        documents = (each for path in sorted(set(map(file_of, sources))) for each in self._inputs.documents(path))
        rows = ((each.source, row) for each in documents if each.source in sources and (row := _read(each)))
        self._paired = pair_by_text(self._snapshot, cases, rows)
        self._vacated = {case.source: case for case in self._paired.values() if self._is_overwritten(case)}
        for source, case in self._paired.items():
            self._take(case)
            if table_of(source) == table_of(case.source) and name_of(source) != name_of(case.source):
                self._renumbered.add(table_of(source))

    def _replace(self, case: Known, document: Document, case_id: str, replaces: tuple[str, ...]) -> Task:
        return Task(case_id, "replaced", document, None, replaces, self._snapshot.as_copy(case.number))

    def _rewrite(self, document: Document) -> Task:
        """Ids follow the table: a row takes over the id of the case that stood there, whose text another row has."""
        case, left = self._paired.get(document.source), self._vacated.get(document.source)
        own = case if case and self._vacated.get(case.source) != case else None  # no other row takes over its id
        if left:
            case_id = left.id
        elif own and (document.is_numbered or name_of(own.source) == name_of(document.source)):
            case_id = own.id
        else:
            case_id = self._ids.claim(document.source)
        replaces = tuple(each.id for each in (left, own) if each)
        if not case:
            return Task(case_id, "added", document, replaces=replaces)
        return self._replace(case, document, case_id, replaces)

    def _plan(self, document: Document) -> Task | None:
        """None if it is only a copy."""
        if case := self._survey.settled.get(document.source):  # a better reader has come since
            return Task(case.id, "rebuilt", document, self._snapshot.record(case.number), (case.id,))
        if document.source in self._paired or document.source in self._vacated:
            return self._rewrite(document)
        if case := self._occupant(document):
            return self._overwrite(case, document)
        if self._is_copy(document):
            return None
        if case := self._revised_by(document):
            return self._replace(case, document, case.id, (self._take(case),))
        return Task(self._ids.claim(document.source), "added", document)

    def _overwrite(self, case: Known, document: Document) -> Task:
        """The new bytes may be those of another case, whose file was moved onto this one."""
        moved = [
            each
            for each in self._twins(document.digest)
            if not self._is_overwritten(each) and self._survey.is_gone(each)
        ]
        if case.digest not in self._survey.digests:
            self.overwritten[document.source] = case
        return self._replace(case, document, case.id, tuple(map(self._take, [case, *moved[:1]])))

    def _is_copy(self, document: Document) -> bool:
        name = name_of(document.source)
        if name not in self._held and name not in self._undigested and not self._named.get(name):
            if document.data is None:
                self._undigested[name] = document
                return False
        elif namesake := self._undigested.pop(name, None):
            with suppress(OSError, UnreadableError):  # its own task reports that
                self._held[name].add(namesake.digest)
        twins = (case for case in self._twins(document.digest) if name_of(case.source) == name)
        if document.digest in self._held[name] or not all(map(self._survey.is_gone, twins)):
            return True
        self._held[name].add(document.digest)
        return False

    def _revised_by(self, document: Document) -> Known | None:
        """A case of the same name whose source is gone, and of which this is a later text."""
        here = self._at.get(document.source)
        here = here if here and here.id in self._open else None
        namesakes = self._named.get(name_of(document.source), {}).values()
        gone = (case for case in namesakes if self._survey.is_gone(case) and not self._is_overwritten(case))
        candidates = [*filter(None, [here]), *islice(gone, MOST_COMPARED)]
        if not candidates or not (new := _read(document)):
            return None
        return next((case for case in candidates if is_revision(self._snapshot.case(case.number), new)), None)

    def vanished(self) -> dict[str, str]:
        """By id, the source of each case that was once in these files and folders, and is gone."""
        roots = self._inputs.roots
        prefixes = tuple(prefix for root in roots for prefix in (str(root / "_")[:-1], f"{root}{WITHIN}"))
        unread = {file_of(source.partition(", line ")[0]) for source in self._report.failed}
        below = (case for case in self._open.values() if case.source.startswith(prefixes))
        gone = (case for case in below if file_of(case.source) not in unread and self._survey.is_gone(case))
        return {case.id: case.source for case in sorted(gone, key=lambda case: case.source)}

    def still_vanished(self) -> frozenset[str]:
        """Those that an earlier run found gone, and this one has not found again."""
        return self._snapshot.manifest.vanished.intersection(self._open)


def _read(document: Document) -> Case | None:
    try:
        case = read_case(document.read(), document.suffix)
    except Exception:  # indexing it reports that
        return None
    return case if case.text else None
