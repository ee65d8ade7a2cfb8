"""Bringing every segment's side files up to date with the models."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ranges import run_bounds
from noteup.analyzers.batch import Batch
from noteup.indexer.build.workers import Workers
from noteup.indexer.commit.manifest import SegmentEntry, StoredFile
from noteup.indexer.commit.writer import Writer
from noteup.indexer.segment.originals import Originals
from noteup.indexer.segment.segment import Segment
from noteup.indexer.segment.side_file import Annotations

from .annotators import annotate_batch, stamps
from .loading import Models

CHUNK_TOKENS = 700_000


@dataclass(frozen=True)
class _Chunk:
    entry: SegmentEntry
    cases: range
    annotators: tuple[str, ...]


def annotate(writer: Writer, workers: Workers) -> None:
    wanted = stamps(writer.folder, writer.manifest.models)
    chunks = [chunk for entry in writer.manifest.segments for chunk in _chunks(writer, entry, wanted)]
    made: dict[str, list[Annotations]] = defaultdict(list)
    work = partial(_annotate, writer.folder, writer.manifest.models)
    for chunk, annotations in workers.run("Applying models", work, chunks):
        for name, each in annotations.items():
            made[name].append(each)
        if chunk.cases.stop == chunk.entry.cases:
            writer.attach(chunk.entry, {name: (wanted[name], Annotations.concat(each)) for name, each in made.items()})
            made.clear()


def _chunks(writer: Writer, entry: SegmentEntry, wanted: dict[str, str]) -> Iterator[_Chunk]:
    stale = tuple(name for name, stamp in wanted.items() if name not in entry.sides or entry.sides[name].stamp != stamp)
    if stale:
        writer.require_whole([entry.file, entry.originals, *writer.manifest.models.values()])
        starts = arrayfile.load(writer.folder / entry.file.name, Segment).fields["text"].case_bounds[:-1]
        for first, end in pairwise(run_bounds(starts // CHUNK_TOKENS).tolist()):
            yield _Chunk(entry, range(first, end), stale)


def _annotate(folder: Path, model_files: dict[str, StoredFile], chunk: _Chunk) -> dict[str, Annotations]:
    store, models = arrayfile.load(folder / chunk.entry.file.name, Segment).store, Models(folder, model_files)
    originals = arrayfile.load(folder / chunk.entry.originals.name, Originals)
    captions, batch = list(map(store.caption, chunk.cases)), Batch(list(map(originals.text, chunk.cases)))
    return {name: annotate_batch(name, models, captions, batch) for name in chunk.annotators}
