"""A segment: an immutable batch of cases with everything needed to search them, built and merged as arrays."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from ..analyzers.arrays import Flags, Floats, bounds_of
from ..analyzers.keys import ngrams
from ..analyzers.tokens import Tokens
from .case import Case, Origin
from .field import Field
from .postings import MAX_COUNT, Postings
from .store import CaseStore

GRAM_FAMILIES = ("stems", "bigrams", "trigrams")
LOG_COUNT = np.append(0, 1 + np.log(np.arange(1, MAX_COUNT + 1))).astype(np.float32)


@dataclass(frozen=True)
class Segment:
    store: CaseStore
    fields: dict[str, Field]
    postings: dict[str, Postings]  # "lemmas" and the GRAM_FAMILIES
    measures: dict[str, Floats]  # per case: "length" in stems, distinct "trigrams", and the "bigram_norm"

    @classmethod
    def build(cls, cases: Sequence[Case], origins: Sequence[Origin]) -> "Segment":
        tokens = Tokens([case.text for case in cases])
        fields = {
            "text": Field.of_tokens(tokens, inflected=True),
            "id": Field.of_keywords([[case.id] for case in cases]),
            "title": Field.of_tokens(Tokens([case.title for case in cases])),
            "court": Field.of_tokens(Tokens([case.court for case in cases])),
            "citation": Field.of_keywords([case.citations for case in cases]),
        }
        grams = ngrams(tokens.keys.stems.take(tokens.terms), tokens.texts)
        postings = {"lemmas": Postings.count(tokens.keys.lemmas.take(tokens.terms), tokens.texts)}
        for family, gram in zip(GRAM_FAMILIES, grams, strict=True):
            postings[family] = Postings.count(gram.keys, tokens.texts.take(gram.tokens))
        bigrams = postings["bigrams"]
        measures = {
            "length": np.diff(grams[0].tokens.searchsorted(tokens.text_bounds)),
            "trigrams": np.bincount(postings["trigrams"].cases, minlength=len(cases)),
            "bigram_norm": np.bincount(bigrams.cases, (LOG_COUNT**2).take(bigrams.counts), len(cases)) ** 0.5,
        }
        measures = {name: values.astype(np.float32) for name, values in measures.items()}
        return cls(CaseStore.build(cases, origins, tokens), fields, postings, measures)

    def __len__(self) -> int:
        return len(self.store)

    def select(self, live: Flags) -> "Segment":
        """This segment without its deleted cases."""
        if live.all():
            return self
        return Segment(
            self.store.select(live),
            {name: field.select(live) for name, field in self.fields.items()},
            {name: postings.select(live) for name, postings in self.postings.items()},
            {name: values[live] for name, values in self.measures.items()},
        )

    @classmethod
    def concat(cls, parts: Sequence["Segment"], threads: int = 1) -> "Segment":
        first_cases = bounds_of([len(part) for part in parts])[:-1]
        with ThreadPoolExecutor(threads) as pool:
            fields = {
                name: pool.submit(Field.concat, [part.fields[name] for part in parts]) for name in parts[0].fields
            }
            postings = {
                name: pool.submit(Postings.concat, [part.postings[name] for part in parts], first_cases)
                for name in parts[0].postings
            }
            return cls(
                CaseStore.concat([part.store for part in parts]),
                {name: field.result() for name, field in fields.items()},
                {name: merged.result() for name, merged in postings.items()},
                {name: np.concatenate([part.measures[name] for part in parts]) for name in parts[0].measures},
            )
