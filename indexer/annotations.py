"""What models say about the cases of a segment. Retraining rewrites these side files, and never the segment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from xxhash import xxh3_64_hexdigest

from ..analyzers.arrays import Flags
from ..analyzers.corpus import Corpus
from ..analyzers.edits import read_edits
from ..analyzers.ragged import Ragged, Strings
from ..analyzers.spelling import keyword
from ..analyzers.tokens import Tokens
from .field import Field
from .models import Models


@dataclass(frozen=True)
class Annotations:
    """Searchable fields, and columns with one row a case."""

    fields: dict[str, Field] = field(default_factory=dict)
    columns: dict[str, Ragged] = field(default_factory=dict)

    def select(self, live: Flags) -> "Annotations":
        if live.all():
            return self
        return Annotations(
            {name: each.select(live) for name, each in self.fields.items()},
            {name: each.select(live) for name, each in self.columns.items()},
        )

    @classmethod
    def concat(cls, parts: Sequence["Annotations"]) -> "Annotations":
        return cls(
            {name: Field.concat([part.fields[name] for part in parts]) for name in parts[0].fields},
            {name: Ragged.concat([part.columns[name] for part in parts]) for name in parts[0].columns},
        )


@dataclass(frozen=True)
class Batch:
    """Some cases, read once for all the annotators."""

    ids: list[str]
    texts: list[str]

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self.texts)

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus.of_tokens(self.tokens)


def _concepts(models: Models, batch: Batch) -> Annotations:
    concepts, corpus = models.concepts, batch.corpus
    assert concepts
    found = concepts.find(corpus)
    phrases = found.where(concepts.is_phrase[found.terms])
    used, terms = np.unique(phrases.terms, return_inverse=True)
    words = [keyword(concepts.vocabulary.labels[term]) for term in used.tolist()]
    field = Field.of_numbered(words, terms, phrases.tokens.searchsorted(corpus.text_bounds))
    return Annotations({"concept": field}, {"salient": concepts.salient(corpus, found)})


def _categories(models: Models, batch: Batch) -> Annotations:
    assert models.categories
    given = models.categories.given_labels
    predicted = [guess.category for guess in models.categories.classify(batch.corpus)]
    labels = [given.get(case_id, label) for case_id, label in zip(batch.ids, predicted, strict=True)]
    field = Field.of_keywords([[keyword(label)] if label else [] for label in labels])
    return Annotations({"category": field}, {"category": Strings.of(labels)})


# By the name of the model that each applies.
ANNOTATORS: dict[str, Callable[[Models, Batch], Annotations]] = {"concepts": _concepts, "categories": _categories}


def stamps(models: Models) -> dict[str, str]:
    """For each side file that segments should have, what it must have been made from."""
    edits = xxh3_64_hexdigest(repr(read_edits(models.folder)).encode()) if "concepts" in models.files else ""
    return {name: models.files[name].name + edits * (name == "concepts") for name in ANNOTATORS if name in models.files}
