"""When and on what the models are trained."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_intdigest

from ..analyzers.categories import Classifier
from ..analyzers.concepts import Concepts
from ..analyzers.corpus import Corpus
from ..analyzers.edits import offer_edits
from ..analyzers.errors import NoteupError
from .annotating import annotate
from .manifest import Manifest
from .readers.pairs import read_pairs
from .snapshot import Snapshot
from .workers import Progress, Workers
from .writer import Writer

SAMPLE_TOKENS = 16_000_000  # bounds the time and memory of training, whatever the size of the collection
FEW_CASES = 10
_GROWTH = 0.25


def needs_training(manifest: Manifest) -> bool:
    return manifest.case_count > 0 and manifest.changes > _GROWTH * manifest.trained_on


def train(writer: Writer, workers: Workers) -> None:
    """The models that need no labels."""
    workers.report("Learning concepts", 0, 1)
    corpus = Corpus.of(texts_of(writer.snapshot(), sample(writer.snapshot())))
    writer.set_model("concepts", Concepts.train(corpus))
    writer.mark_trained()
    offer_edits(writer.folder)


def sample(snapshot: Snapshot) -> list[int]:
    """All the cases, or as many as fit, chosen and ordered by id so that the index's history does not matter."""
    numbers = sorted(
        np.flatnonzero(snapshot.live).tolist(), key=lambda number: xxh3_64_intdigest(snapshot.id(number).encode())
    )
    lengths = snapshot.column(lambda leaf: np.diff(leaf.segment.fields["text"].case_bounds), np.int64)
    return numbers[: max(int(np.cumsum(lengths[numbers]).searchsorted(SAMPLE_TOKENS, "right")), 1)]


def texts_of(snapshot: Snapshot, numbers: list[int]) -> Iterator[str]:
    return map(snapshot.text, numbers)


def train_categories(
    index: str | Path, labels: str | Path, *, jobs: int | None = None, progress: Progress | None = None
) -> Classifier:
    """Learns categories from a file of ids and categories, and gives every case one. A bad file changes nothing."""
    with Writer(Path(index)) as writer:
        snapshot, given, numbers = writer.snapshot(), dict[str, str](), []
        problems = []
        for line, case_id, category in read_pairs(labels, "category"):
            found = snapshot.cases_with("id", case_id)
            if not found:
                problems.append(f"{labels}, line {line}: no case in the index has the id {case_id!r}.")
            elif case_id not in given:
                given[case_id] = category
                numbers += found
            elif given[case_id] != category:
                problems.append(f"{labels}, line {line}: {case_id} already has the category {given[case_id]!r}.")
        if problems:
            raise NoteupError("\n".join(problems[:20] + [f"And {len(problems) - 20} more."] * (len(problems) > 20)))
        classifier = Classifier.train(Corpus.of(texts_of(snapshot, numbers)), given)
        writer.set_model("categories", classifier)
        annotate(writer, Workers.of(jobs, progress))
        writer.commit()
    return classifier
