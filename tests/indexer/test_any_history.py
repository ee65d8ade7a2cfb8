"""Whatever is done to the files, the index equals a plain model of what should be in it."""

import json
import shutil
import tempfile
import zipfile
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import NamedTuple

from generators import long_text, make_stale
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from noteup.indexer import remove_cases, update_index, upgrade_index, verify_index
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search import Library


class Place(NamedTuple):
    home: str  # a folder, an archive, or a table with or without ids
    name: str


class Version(NamedTuple):
    case: int
    edits: int

    @property
    def text(self):
        return f"Party{self.case} v. Crown\n\nmark{self.case}x{self.edits} {long_text(self.case, 30)}"


HOMES = ["new", "old", "all.zip", "ids.jsonl", "more.jsonl", "bare.jsonl"]
places = st.builds(Place, st.sampled_from(HOMES), st.sampled_from("abc"))
choices = st.integers(0, 99)


def kind_of(place):
    """A row's bytes hold its id, so it is the same document only in a like table under the same id."""
    return place if place.home == "bare.jsonl" else place.name if place.home.endswith(".jsonl") else "file"


class History(RuleBasedStateMachine):
    """The model: the index holds each text that is in a file, and each whose file was deleted until it is removed."""

    def __init__(self):
        super().__init__()
        self.folder, self.numbers = Path(tempfile.mkdtemp()), count()
        self.index, self.files = self.folder / "index", {}
        self.indexed, self.vanished = {}, set()  # the files as of the last run; versions that stay without one

    def teardown(self):
        shutil.rmtree(self.folder)

    def pick(self, choice):
        return sorted(self.files)[choice % len(self.files)]

    @initialize(first=st.lists(places, min_size=3, max_size=6))
    def begin(self, first):
        self.files = {place: Version(next(self.numbers), 0) for place in first}
        self.update()

    @rule(place=places)
    def add(self, place):
        if place not in self.files and (place not in self.indexed or self.indexed[place] in self.files.values()):
            self.files[place] = Version(next(self.numbers), 0)

    @precondition(lambda self: self.files)
    @rule(choice=choices)
    def edit(self, choice):
        place = self.pick(choice)
        if self.indexed.get(place, self.files[place]).case == self.files[place].case and self.is_alone(place):
            self.files[place] = self.files[place]._replace(edits=next(self.numbers))

    def is_alone(self, place):
        """Where a text has moved or been copied, which of its places an edit corrects is a matter of judgment."""
        case = self.files[place].case
        return all(
            where == place for files in (self.files, self.indexed) for where, each in files.items() if each.case == case
        )

    @precondition(lambda self: self.files)
    @rule(choice=choices, home=st.sampled_from(HOMES), name=st.sampled_from([None, *"abc"]), keep=st.booleans())
    def move_or_copy(self, choice, home, name, keep):
        source = self.pick(choice)
        target, version = Place(home, name or source.name), self.files[source]
        is_free = target not in self.files and (
            target not in self.indexed or self.indexed[target] in self.files.values()
        )
        is_edited = (
            source in self.indexed and self.indexed[source] != version and self.indexed[source].case == version.case
        )
        if is_free and kind_of(target) == kind_of(source) and not is_edited:
            self.files[target] = version if keep else self.files.pop(source)

    @precondition(lambda self: self.files)
    @rule(choice=choices)
    def delete(self, choice):
        place = self.pick(choice)
        if self.is_alone(place):
            del self.files[place]

    def write_files(self):
        root, by_home = self.folder / "in", defaultdict(dict)
        shutil.rmtree(root, ignore_errors=True)
        root.mkdir()
        for place, version in sorted(self.files.items()):
            by_home[place.home][place.name] = version.text
        for home, texts in by_home.items():
            if home.endswith(".jsonl"):
                rows = ({"text": text} | ({} if home == "bare.jsonl" else {"id": name}) for name, text in texts.items())
                (root / home).write_text("\n".join(map(json.dumps, rows)))
            elif home.endswith(".zip"):
                with zipfile.ZipFile(root / home, "w") as archive:
                    for name, text in texts.items():
                        archive.writestr(f"{name}.txt", text)
            else:
                (root / home).mkdir()
                for name, text in texts.items():
                    (root / home / f"{name}.txt").write_text(text)
        return root

    @rule()
    def update(self):
        root = self.write_files()
        report = update_index(self.index, [root], models=False, jobs=1)
        cases = {version.case for version in self.files.values()}
        self.vanished |= {version for version in self.indexed.values() if version.case not in cases}
        self.indexed = dict(self.files)
        held = self.check()
        assert not report.failed and {version.text for version in self.vanished} <= {
            held[each] for each in report.vanished
        }
        again = update_index(self.index, [root], models=False, jobs=1)
        assert (again.added, again.replaced, again.moved, again.unchanged) == ([], [], [], len(self.files))

    @precondition(lambda self: self.vanished)
    @rule(choice=choices)
    def remove(self, choice):
        version = sorted(self.vanished)[choice % len(self.vanished)]
        remove_cases(self.index, [case_id for case_id, text in self.check().items() if text == version.text])
        self.vanished.remove(version)
        self.check()

    @rule()
    def upgrade(self):
        before = self.check()
        make_stale(self.index)
        upgrade_index(self.index, jobs=1)
        assert self.check() == before

    def check(self):
        snapshot, library = Snapshot.open(self.index), Library(self.index)
        held = {snapshot.id(number): snapshot.text(number) for number in snapshot.live.nonzero()[0].tolist()}
        expected = {*self.indexed.values(), *self.vanished}
        assert len(held) == snapshot.case_count and verify_index(self.index) == {}
        assert set(held.values()) == {version.text for version in expected}
        for version in expected:
            hits = library.search(f'"mark{version.case}x{version.edits}"', 99)
            assert {hit.id for hit in hits} == {case_id for case_id, text in held.items() if text == version.text}
        return held


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=25, stateful_step_count=30, deadline=None, derandomize=True, database=None)
