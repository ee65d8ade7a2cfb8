"""A segment: an immutable batch of cases with everything needed to search them, built and merged as arrays."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, bounds_of, spread
from noteup.analyzers.batch import Batch
from noteup.analyzers.jurisdictions.law import Law
from noteup.analyzers.structure.parts import FRONT_MATTER
from noteup.analyzers.text.hashing import Family, in_family, ngrams
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.case import Case, Origin
from noteup.indexer.commit.manifest import SegmentEntry, StoredFile, new_name
from noteup.indexer.fields import fields_of
from noteup.indexer.stamps import rules_stamp

from .duplicates import sketch
from .field import Field
from .links import find_links
from .originals import Originals
from .postings import GramPostings, Postings
from .side_file import Annotations
from .store import CaseStore
from .tally import MAX_COUNT, Tally

OPENING_TOKENS = 300
LOG_COUNT = np.append(0, 1 + np.log(np.arange(1, MAX_COUNT + 1))).astype(np.float32)


@dataclass(frozen=True)
class Segment:
    store: CaseStore
    fields: dict[str, Field]
    words: Postings  # lemmas, stems and openings
    grams: GramPostings
    links: Annotations
    measures: dict[str, Floats]  # per case: "length" in stems, distinct "trigrams", "bigram_norm" and "sketch"

    @classmethod
    def build(cls, cases: Sequence[Case], origins: Sequence[Origin], settings: Sequence[int], law: Law) -> "Segment":
        batch = Batch([case.text for case in cases], [law.scope(case.jurisdiction) for case in cases])
        found = {spec.name: spec.analyze(cases, batch) for spec in fields_of()}
        fields = {spec.name: Field.of_found(found[spec.name], spec.keys) for spec in fields_of()}
        tokens, parts = batch.tokens, batch.parts
        grams = ngrams(tokens.keys.stems.take(tokens.terms), tokens.texts)
        lemmas = Tally.count(in_family(Family.LEMMA, tokens.keys.lemmas).take(tokens.terms), tokens.texts)
        stems, bigrams, trigrams = (Tally.count(gram.keys, tokens.texts.take(gram.tokens)) for gram in grams)
        opening = _opening(tokens, parts)
        openings = Tally.count(
            in_family(Family.OPENING, tokens.keys.stems[tokens.terms[opening]]), tokens.texts[opening]
        )
        measures = {
            "length": np.diff(grams[0].tokens.searchsorted(tokens.text_bounds)),
            "trigrams": np.bincount(trigrams.cases, minlength=len(cases)),
            "bigram_norm": np.bincount(bigrams.cases, (LOG_COUNT**2).take(bigrams.counts), len(cases)) ** 0.5,
        }
        measures = {name: values.astype(np.float32) for name, values in measures.items()}
        measures["sketch"] = sketch(trigrams, len(cases))
        return cls(
            CaseStore.build(cases, origins, settings, tokens, parts),
            fields,
            Postings.of(Tally(np.concatenate([lemmas.entries, stems.entries, openings.entries]))),
            GramPostings.of(Tally(np.concatenate([bigrams.entries, trigrams.entries]))),
            find_links(cases, batch, found["cites"]),
            measures,
        )

    def write(self, folder: Path, originals: Originals) -> SegmentEntry:
        file = StoredFile.write(folder, new_name(), self, rules_stamp())
        tokens = int(self.fields["text"].case_bounds[-1])
        return SegmentEntry(file, StoredFile.write(folder, new_name(suffix="cases"), originals), len(self), tokens)

    def __len__(self) -> int:
        return len(self.store)

    @cached_property
    def bounds(self) -> dict[str, Ints]:
        """The positions that bound each sentence ("s") and each paragraph ("p")."""
        starts, cases = self.store.sentence_starts, self.fields["text"].narrow_bounds
        firsts = starts.values[:, 0] + cases[:-1].repeat(starts.sizes)
        opens_paragraph = (self.store.sentence_flags.values & 1).astype(bool)
        return {"s": np.append(firsts, cases[-1]), "p": np.append(firsts[opens_paragraph], cases[-1])}

    def select(self, live: Flags) -> "Segment":
        """This segment without its deleted cases."""
        if live.all():
            return self
        return Segment(
            self.store.select(live),
            {name: field.select(live) for name, field in self.fields.items()},
            self.words.select(live),
            self.grams.select(live),
            self.links.select(live),
            {name: values[live] for name, values in self.measures.items()},
        )

    @classmethod
    def concat(cls, parts: Sequence["Segment"], threads: int = 1) -> "Segment":
        first_cases = bounds_of([len(part) for part in parts])[:-1]
        with ThreadPoolExecutor(threads) as pool:
            grams = pool.submit(GramPostings.concat, [part.grams for part in parts], first_cases)
            fields = {
                name: pool.submit(Field.concat, [part.fields[name] for part in parts]) for name in parts[0].fields
            }
            words = pool.submit(Postings.concat, [part.words for part in parts], first_cases)
            return cls(
                CaseStore.concat([part.store for part in parts]),
                {name: field.result() for name, field in fields.items()},
                words.result(),
                grams.result(),
                Annotations.concat([part.links for part in parts]),
                {name: np.concatenate([part.measures[name] for part in parts]) for name in parts[0].measures},
            )


def _opening(tokens: Tokens, parts: Ints) -> Ints:
    """The tokens, stop words apart, with which each case's first opinion begins."""
    starts = np.append(tokens.sentence_bounds[:-1][~FRONT_MATTER[parts]], len(tokens))
    firsts = starts[starts.searchsorted(tokens.text_bounds[:-1])]
    opening = spread(firsts, (tokens.text_bounds[1:] - firsts).clip(0, OPENING_TOKENS))
    return opening.compress(tokens.keys.stems[tokens.terms[opening]] != 0)
