"""What a segment keeps of each case to show it again: caption, origin, text and sentences."""

import datetime
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import zstandard

from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import Flags, Ints, Keys, contains, owners
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.case import Caption, Case, Origin

UNDATED = 0


@dataclass(frozen=True)
class Sentences:
    """The sentences of one case. Tokens and offsets count from its start."""

    first_tokens: Ints
    offsets: Ints
    opens_paragraph: Flags
    parts: Ints


@dataclass(frozen=True)
class CaseStore:
    """Columns with one row a case."""

    ids: Strings
    courts: Strings
    dates: Ints  # ordinals
    details: Strings  # the rest of the caption, as JSON
    sources: Strings
    digests: Keys
    texts: Ragged  # compressed
    sentence_starts: Ragged  # (sentences, 2): first token and its offset
    mended: Ragged  # offsets of words mended across a hyphen, so that reading them again needs no dictionary
    sentence_flags: Ragged  # the Part, doubled, plus one where a paragraph opens

    @classmethod
    def build(cls, cases: Sequence[Case], origins: Sequence[Origin], tokens: Tokens, parts: Ints) -> "CaseStore":
        compressor = zstandard.ZstdCompressor(level=1, write_checksum=True)
        first_tokens = tokens.sentence_bounds[:-1]
        bounds, owner = first_tokens.searchsorted(tokens.text_bounds), tokens.texts[first_tokens]
        starts = (
            first_tokens - tokens.text_bounds[owner],
            tokens.starts[first_tokens] - tokens.text_offsets[owner],
        )
        mended = np.array(tokens.mended, np.int64)
        mended_bounds = mended.searchsorted(tokens.text_offsets)
        return cls(
            ids=Strings.of(case.id for case in cases),
            courts=Strings.of(case.court for case in cases),
            dates=np.array([case.date.toordinal() if case.date else UNDATED for case in cases], np.int32),
            details=Strings.of(json.dumps([case.title, case.citations, case.judges, case.docket]) for case in cases),
            sources=Strings.of(origin.source for origin in origins),
            digests=np.array([origin.digest for origin in origins], np.uint64),
            texts=Ragged.of_bytes([compressor.compress(case.text.encode()) for case in cases]),
            sentence_starts=Ragged(np.column_stack(starts).astype(np.uint32), bounds),
            mended=Ragged((mended - tokens.text_offsets[owners(mended_bounds)]).astype(np.uint32), mended_bounds),
            sentence_flags=Ragged(2 * parts + contains(tokens.paragraph_bounds, first_tokens), bounds),
        )

    def __len__(self) -> int:
        return len(self.dates)

    def caption(self, case: int) -> Caption:
        title, citations, judges, docket = json.loads(self.details[case])
        date = datetime.date.fromordinal(self.dates[case]) if self.dates[case] != UNDATED else None
        return Caption(
            id=self.ids[case],
            title=title,
            court=self.courts[case],
            date=date,
            citations=tuple(citations),
            judges=tuple(judges),
            docket=docket,
        )

    def text(self, case: int) -> str:
        return zstandard.decompress(self.texts.row(case).data).decode()

    def sentences(self, case: int) -> Sentences:
        starts, flags = self.sentence_starts.row(case).astype(np.int64), self.sentence_flags.row(case)
        return Sentences(starts[:, 0], starts[:, 1], (flags & 1).astype(bool), flags >> 1)

    def _columns(self) -> list[Any]:
        return [getattr(self, column.name) for column in fields(self)]

    def select(self, live: Flags) -> "CaseStore":
        kept: list[Any] = [rows.select(live) if isinstance(rows, Ragged) else rows[live] for rows in self._columns()]
        return CaseStore(*kept)

    @classmethod
    def concat(cls, parts: Sequence["CaseStore"]) -> "CaseStore":
        def join(pieces: Any) -> Any:
            return pieces[0].concat(pieces) if isinstance(pieces[0], Ragged) else np.concatenate(pieces)

        return cls(*map(join, zip(*(part._columns() for part in parts), strict=True)))
