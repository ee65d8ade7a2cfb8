"""As much of format 1 as reading its cases needs. It kept texts and captions together, inside the segment."""

import datetime
import json
from dataclasses import dataclass, replace
from pathlib import Path

import zstandard

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import Ints, Keys
from noteup.indexer.case import Case, Origin
from noteup.indexer.inputs.documents import WITHIN
from noteup.indexer.segment.originals import Original

# It did not record which values a file had stated, but the readers of these formats stated none.
_STATE_NOTHING = ("", ".txt", ".text", ".docx", ".rtf")


@dataclass(frozen=True)
class Store:
    ids: Strings
    courts: Strings
    dates: Ints
    details: Strings
    sources: Strings
    digests: Keys
    texts: Ragged

    @classmethod
    def open(cls, path: Path) -> "Store":
        return arrayfile.load(path, _Segment).store

    def origin(self, case: int) -> Origin:
        return Origin(self.sources[case], int(self.digests[case]))

    def original(self, case: int, place: int) -> Original:
        """Raises ValueError or ZstdError where the case is damaged.

        No times were kept, so its `place` in the whole index stands for when it was added, though merges blur that.
        """
        origin, text = replace(self.origin(case), added=place), zstandard.decompress(self.texts.row(case).data).decode()
        if not text or not self.ids[case].isprintable():
            raise ValueError
        if f"{WITHIN}#" not in origin.source and Path(origin.source).suffix.lower() in _STATE_NOTHING:
            return Original(Case(id=self.ids[case], text=text), origin)
        title, citations, judges, docket = json.loads(self.details[case])
        stated = Case(
            id=self.ids[case],
            title=title,
            court=self.courts[case],
            date=datetime.date.fromordinal(self.dates[case]) if self.dates[case] else None,
            citations=tuple(citations),
            judges=tuple(judges),
            docket=docket,
            text=text,
        )
        return Original(stated, origin)


@dataclass(frozen=True)
class _Segment:
    store: Store
