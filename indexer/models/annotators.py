"""Applying each model to a batch of cases."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from xxhash import xxh3_64_hexdigest

from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import bounds_of, owners
from noteup.analyzers.catchphrases.model import HEADLINE
from noteup.analyzers.concepts.corrections import read_edits
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.text.folding import keyword
from noteup.analyzers.text.hashing import ngrams
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.segment.field import Field
from noteup.indexer.segment.postings import Postings
from noteup.indexer.segment.side_file import Annotations
from noteup.indexer.segment.tally import Tally

from .loading import Models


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


def _catchphrases(models: Models, batch: Batch) -> Annotations:
    assert models.catchphrases
    rows = models.catchphrases.extract(batch.corpus)
    scores = Ragged(np.array([each.score for row in rows for each in row], np.float16), bounds_of(list(map(len, rows))))
    phrases = Strings.of("\n".join(each.phrase for each in row) for row in rows)

    headlines = [[each.phrase for each in row[:HEADLINE]] for row in rows]
    tokens, case_of = (
        Tokens([phrase for row in headlines for phrase in row]),
        owners(bounds_of(list(map(len, headlines)))),
    )
    grams = ngrams(tokens.keys.stems[tokens.terms], tokens.texts)
    cases = case_of[tokens.texts[np.concatenate([each.tokens for each in grams])]]
    return Annotations(
        {"catchphrase": Field.of_keywords([list(map(keyword, row)) for row in headlines])},
        {"catchphrases": phrases, "catchphrase_scores": scores},
        {"catchphrases": Postings.of(Tally.count(np.concatenate([each.keys for each in grams]), cases))},
    )


def _themes(models: Models, batch: Batch) -> Annotations:
    assert models.themes
    rows = dict(zip(("topics", "vector"), models.themes.infer(batch.tokens), strict=True))
    return Annotations(
        columns={name: Ragged(each.astype(np.float16), np.arange(len(each) + 1)) for name, each in rows.items()}
    )


# By the name of the model that each applies.
ANNOTATORS: dict[str, Callable[[Models, Batch], Annotations]] = {
    "concepts": _concepts,
    "categories": _categories,
    "catchphrases": _catchphrases,
    "themes": _themes,
}


def stamps(models: Models) -> dict[str, str]:
    """For each side file that segments should have, what it must have been made from."""
    edits = xxh3_64_hexdigest(repr(read_edits(models.folder)).encode()) if "concepts" in models.files else ""
    return {name: models.files[name].name + edits * (name == "concepts") for name in ANNOTATORS if name in models.files}
