"""When and on what the models that need no labels are trained."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from operator import call
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64_intdigest

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ranges import run_bounds
from noteup.analyzers.catchphrases.model import Catchphrases
from noteup.analyzers.concepts.corrections import offer_edits
from noteup.analyzers.concepts.model import Concepts
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.themes.model import Themes
from noteup.indexer.build.workers import Workers
from noteup.indexer.commit.manifest import Manifest
from noteup.indexer.commit.writer import Writer
from noteup.indexer.snapshot.snapshot import Snapshot

from .applying import CHUNK_TOKENS

SAMPLE_TOKENS = 16_000_000  # bounds the time and memory of training, whatever the size of the collection
_GROWTH = 0.25


def has_grown(manifest: Manifest) -> bool:
    return manifest.case_count > 0 and manifest.changes > _GROWTH * manifest.trained_on


def train(writer: Writer, workers: Workers) -> None:
    writer.require_whole(writer.manifest.files())
    snapshot = writer.snapshot()
    shared = writer.share(read_corpus(snapshot, sample(snapshot), workers))
    has_gold = bool(snapshot.models.catchphrases and snapshot.models.catchphrases.is_gold)
    tasks: list[Callable[[], Any]] = [partial(_train_phrases, shared, has_gold), partial(_train_themes, shared)]
    for _, models in workers.run("Training models", call, tasks):
        for name, model in models.items():
            writer.set_model(name, model)
    writer.mark_trained()
    offer_edits(writer.folder)


def _train_phrases(shared: Path, has_gold: bool) -> dict[str, object]:
    corpus = arrayfile.load(shared, Corpus)
    concepts = Concepts.train(corpus)
    return {"concepts": concepts} | (
        {} if has_gold else {"catchphrases": Catchphrases.from_silver(corpus, concepts.terms)}
    )


def _train_themes(shared: Path) -> dict[str, object]:
    return {"themes": Themes.train(arrayfile.load(shared, Corpus))}


def sample(snapshot: Snapshot) -> list[int]:
    """All the cases, or as many as fit, chosen and ordered by id so that the index's history does not matter."""
    numbers = np.flatnonzero(snapshot.live).tolist()
    numbers.sort(key=lambda number: xxh3_64_intdigest(snapshot.id(number).encode()))
    return numbers[: max(int(np.cumsum(snapshot.lengths[numbers]).searchsorted(SAMPLE_TOKENS, "right")), 1)]


def read_corpus(snapshot: Snapshot, numbers: list[int], workers: Workers) -> Corpus:
    cuts = run_bounds(np.cumsum(snapshot.lengths[numbers]) // CHUNK_TOKENS).tolist()
    chunks = [numbers[start:end] for start, end in pairwise(cuts)] or [[]]
    if not workers.executor:  # a reader's files may have been deleted since it opened them
        return Corpus.concat([Corpus.of(map(snapshot.text, chunk)) for chunk in chunks])
    work = partial(_read_chunk, snapshot.folder, snapshot.manifest)
    return Corpus.concat([corpus for _, corpus in workers.run("Reading for training", work, chunks)])


def _read_chunk(folder: Path, manifest: Manifest, numbers: list[int]) -> Corpus:
    return Corpus.of(map(Snapshot(folder, manifest).text, numbers))
