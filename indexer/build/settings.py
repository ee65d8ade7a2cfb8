"""All besides the code and its own text that decides how a case is read."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from xxhash import xxh3_64_intdigest

from noteup.analyzers.errors import NoteupError, UnreadableError
from noteup.analyzers.jurisdictions.jurisdiction import read_jurisdiction
from noteup.analyzers.jurisdictions.law import Law, law_with
from noteup.analyzers.text.decoding import decode
from noteup.indexer.case import Case
from noteup.indexer.segment.originals import Original
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.indexer.user_files import CORRECTIONS, JURISDICTION, read_user_file, user_files_stamp

if TYPE_CHECKING:
    from noteup.indexer.inputs.corrections import Correction

_LEAST_SHARE = 0.2  # of all cases, for a jurisdiction to be the collection's; it must also have most of those that tell


@dataclass(frozen=True)
class Settings:
    users_law: str = ""  # the text of their jurisdiction.toml
    corrections: dict[str, "Correction"] = field(default_factory=dict)
    stamp: str = ""
    collection: str = ""  # the jurisdiction of a case that does not tell its own

    @classmethod
    def read(cls, folder: Path, collection: str) -> "Settings":
        from noteup.indexer.inputs.corrections import read_corrections  # a search needs none of the caption rules

        stamp, data = user_files_stamp(folder), read_user_file(folder, JURISDICTION)
        try:
            text = decode(data).lstrip("\ufeff") if data.strip() else ""
        except UnreadableError as error:
            raise NoteupError(f"Cannot read {folder / JURISDICTION}: {error}.") from error
        if text:
            read_jurisdiction(text, folder / JURISDICTION)
        corrections = read_corrections(read_user_file(folder, CORRECTIONS), folder / CORRECTIONS, law_with(text))
        return cls(text, corrections, stamp, law_with(text).home or collection)

    @property
    def law(self) -> Law:
        return law_with(self.users_law)

    def captioned(self, original: Original) -> Case:
        from noteup.indexer.captions import with_heading

        case, correction = original.stated, self.corrections.get(original.stated.id)
        read = partial(with_heading, law=self.law, source=original.origin.source, collection=self.collection)
        if not correction:
            return read(case)
        corrected = read(correction.before_rules(case))
        wrong = correction.wrong_citations(corrected.citations, self.law.scope(corrected.jurisdiction))
        return read(replace(correction.before_rules(case), not_its_own=tuple(sorted(wrong)))) if wrong else corrected

    def digest(self, case_id: str, is_assumed: bool) -> int:
        """Of just those settings that one case depends on."""
        own = self.users_law, self.corrections.get(case_id), self.collection if is_assumed else ""
        return xxh3_64_intdigest(repr(own).encode())

    def for_collection(self, snapshot: Snapshot) -> "Settings":
        told = jurisdictions_in(snapshot)
        name, count = told.most_common(1)[0] if told else ("", 0)
        is_clear = 2 * count > told.total() and count >= _LEAST_SHARE * snapshot.case_count
        return replace(self, collection=self.law.home or (name if is_clear else ""))

    def outdated_cases(self, snapshot: Snapshot) -> list[int]:
        """Those that were read with other settings."""
        assumed = snapshot.column(lambda leaf: leaf.segment.store.is_assumed, bool)
        wanted = np.array([self.digest("", False), self.digest("", True)], np.uint64)[assumed.astype(int)]
        for case_id in self.corrections:
            for number in snapshot.cases_with("id", case_id):
                wanted[number] = self.digest(case_id, bool(assumed[number]))
        stored = snapshot.column(lambda leaf: leaf.segment.store.settings, np.uint64)
        return list(np.flatnonzero((stored != wanted) & snapshot.live).tolist())


def jurisdictions_in(snapshot: Snapshot) -> Counter[str]:
    """Of the cases that tell their own."""
    stores = ((leaf.segment.store, leaf.live) for leaf in snapshot.leaves)
    names = (
        name for store, live in stores for name in compress(store.jurisdictions.tolist(), live & ~store.is_assumed)
    )
    return Counter(filter(None, names))
