"""What a segment keeps of each case to show it and to know it again: caption, origin and sentences."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import Flags, Ints, Keys, bounds_of, contains, owners
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.case import Caption, Case, Origin
from noteup.indexer.identity import text_digest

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
    captions: Strings  # as JSON
    sources: Strings
    digests: Keys
    text_digests: Keys
    earlier_texts: Ragged
    times: Ints  # (cases, 2): modified and added
    readers: Strings
    settings: Keys  # a digest of those that each was read with
    jurisdictions: Strings
    is_assumed: Flags
    sentence_starts: Ragged  # (sentences, 2): first token and its offset
    mended: Ragged  # offsets of words mended across a hyphen, so that reading them again needs no dictionary
    sentence_flags: Ragged  # the Part, doubled, plus one where a paragraph opens

    @classmethod
    def build(
        cls, cases: Sequence[Case], origins: Sequence[Origin], settings: Sequence[int], tokens: Tokens, parts: Ints
    ) -> "CaseStore":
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
            captions=Strings.of(json.dumps(case.as_json()) for case in cases),
            sources=Strings.of(origin.source for origin in origins),
            digests=np.array([origin.digest for origin in origins], np.uint64),
            text_digests=np.array([text_digest(case.text) for case in cases], np.uint64),
            earlier_texts=Ragged(
                np.array([digest for origin in origins for digest in origin.earlier_texts], np.uint64),
                bounds_of([len(origin.earlier_texts) for origin in origins]),
            ),
            times=np.array([(origin.modified, origin.added) for origin in origins], np.int64),
            readers=Strings.of(origin.readers for origin in origins),
            settings=np.array(settings, np.uint64),
            jurisdictions=Strings.of(case.jurisdiction for case in cases),
            is_assumed=np.array([case.is_jurisdiction_assumed for case in cases], bool),
            sentence_starts=Ragged(np.column_stack(starts).astype(np.uint32), bounds),
            mended=Ragged((mended - tokens.text_offsets[owners(mended_bounds)]).astype(np.uint32), mended_bounds),
            sentence_flags=Ragged(2 * parts + contains(tokens.paragraph_bounds, first_tokens), bounds),
        )

    def __len__(self) -> int:
        return len(self.dates)

    def caption(self, case: int) -> Caption:
        return Caption.from_json(json.loads(self.captions[case]))

    def origin(self, case: int) -> Origin:
        modified, added = self.times[case].tolist()
        earlier = tuple(self.earlier_texts.row(case).tolist())
        return Origin(self.sources[case], int(self.digests[case]), modified, added, self.readers[case], earlier)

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
