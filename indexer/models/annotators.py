"""Applying each model to a batch of cases."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import bounds_of, owners
from noteup.analyzers.batch import Batch
from noteup.analyzers.catchphrases.model import HEADLINE, Catchphrases
from noteup.analyzers.concepts.categories import Classifier
from noteup.analyzers.concepts.corrections import read_edits
from noteup.analyzers.concepts.model import Concepts
from noteup.analyzers.reference import ModelFolder
from noteup.analyzers.text.hashing import ngrams
from noteup.analyzers.text.tokens import Tokens
from noteup.analyzers.themes.model import Themes
from noteup.indexer.case import Caption
from noteup.indexer.commit.manifest import StoredFile
from noteup.indexer.fields import fields_of
from noteup.indexer.segment.field import Field
from noteup.indexer.segment.postings import Postings
from noteup.indexer.segment.side_file import Annotations
from noteup.indexer.segment.tally import Tally
from noteup.indexer.stamps import models_stamp

from .loading import Models


def annotate_batch(name: str, models: Models, captions: list[Caption], batch: Batch) -> Annotations:
    """All that one model gives some cases: its fields in the table, and its own columns and postings."""
    model = getattr(models, name)
    if name == "categories":
        captions = _with_categories(model, captions, batch)
    folder = ModelFolder(models.folder, model)
    fields = {spec.name: Field.of_found(spec.analyze(captions, batch, folder), spec.keys) for spec in fields_of(name)}
    return replace(ANNOTATORS[name](model, captions, batch), fields=fields)


def _concepts(concepts: Concepts, captions: list[Caption], batch: Batch) -> Annotations:
    return Annotations(columns={"salient": concepts.salient(batch.corpus, batch.apply(concepts.find))})


def _with_categories(classifier: Classifier, captions: list[Caption], batch: Batch) -> list[Caption]:
    """A case that the user labelled keeps its label."""
    guesses = zip(captions, classifier.classify(batch.corpus), strict=True)
    return [replace(case, category=classifier.given_labels.get(case.id, guess.category)) for case, guess in guesses]


def _categories(classifier: Classifier, captions: list[Caption], batch: Batch) -> Annotations:
    return Annotations(columns={"category": Strings.of(case.category for case in captions)})


def _catchphrases(model: Catchphrases, captions: list[Caption], batch: Batch) -> Annotations:
    rows = batch.apply(model.extract)
    scores = Ragged(np.array([each.score for row in rows for each in row], np.float16), bounds_of(list(map(len, rows))))
    phrases = Strings.of("\n".join(each.phrase for each in row) for row in rows)

    headlines = [[each.phrase for each in row[:HEADLINE]] for row in rows]
    tokens = Tokens([phrase for row in headlines for phrase in row])
    case_of = owners(bounds_of(list(map(len, headlines))))
    grams = ngrams(tokens.keys.stems[tokens.terms], tokens.texts)
    cases = case_of[tokens.texts[np.concatenate([each.tokens for each in grams])]]
    return Annotations(
        columns={"catchphrases": phrases, "catchphrase_scores": scores},
        postings={"catchphrases": Postings.of(Tally.count(np.concatenate([each.keys for each in grams]), cases))},
    )


def _themes(themes: Themes, captions: list[Caption], batch: Batch) -> Annotations:
    rows = dict(zip(("topics", "vector"), themes.infer(batch.tokens), strict=True))
    return Annotations(
        columns={name: Ragged(each.astype(np.float16), np.arange(len(each) + 1)) for name, each in rows.items()}
    )


# By the name of the model that each applies.
ANNOTATORS: dict[str, Callable[[Any, list[Caption], Batch], Annotations]] = {
    "concepts": _concepts,
    "categories": _categories,
    "catchphrases": _catchphrases,
    "themes": _themes,
}


def stamps(folder: Path, models: dict[str, StoredFile]) -> dict[str, str]:
    """For each side file that segments should have, what it must have been made from."""
    wanted = {name: f"{models[name].name} {models_stamp()}" for name in ANNOTATORS if name in models}
    if "concepts" in wanted:
        wanted["concepts"] += " " + xxh3_64_hexdigest(repr(read_edits(folder)).encode())
    return wanted
