"""Two jobs on which Noteup and tantivy do the same work, which their ordinary builds and draft queries do not."""

from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import tantivy

from noteup.analyzers import Tokens
from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ranges import run_bounds
from noteup.analyzers.batch import Batch
from noteup.analyzers.text.hashing import ngrams
from noteup.indexer import read_file
from noteup.indexer.build.batches import BATCH_BYTES
from noteup.indexer.build.workers import Workers
from noteup.indexer.fields import FIELD_SPECS
from noteup.indexer.segment.field import Field
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search.collection import Collection
from noteup.search.precedents.draft import Draft
from noteup.search.precedents.passages import GRAM_WEIGHTS, PassageMatch


def index_words(cases: Path, folder: Path) -> None:
    """The part of Noteup's build that tantivy's matches: words, stems and positions, merged and synced to disk."""
    paths = sorted(cases.iterdir())
    cuts = run_bounds(np.cumsum([path.stat().st_size for path in paths]) // BATCH_BYTES)
    with Workers.local(None, None) as workers:
        batches = [paths[start:end] for start, end in pairwise(cuts)]
        parts = [arrayfile.load(file, Field) for _, file in workers.stream(partial(_invert, folder), batches)]
    arrayfile.replace(folder / "merged", Field.concat(parts))


def _invert(folder: Path, paths: list[Path]) -> Path:
    spec, texts = FIELD_SPECS["text"], Batch([path.read_text("utf-8", "replace") for path in paths])
    arrayfile.save(folder / paths[0].name, Field.of_found(spec.analyze([], texts), spec.keys))
    return folder / paths[0].name


class NoteupPassages:
    """Scores every case for every passage."""

    def __init__(self, index: Path) -> None:
        self._collection = Collection(Snapshot.open(index))

    def prepare(self, text: str) -> Draft:
        return Draft(text)

    def run(self, draft: Draft) -> None:
        PassageMatch(self._collection.snapshot, self._collection.for_drafts, draft).best_passages(
            self._collection.snapshot.live
        )


class TantivyPassages:
    """Indexes the very same n-grams as terms, and finds only the top ten for each passage."""

    def __init__(self, cases: Path) -> None:
        builder = tantivy.SchemaBuilder()
        builder.add_text_field("grams", tokenizer_name="whitespace", index_option="freq")
        self._schema = builder.build()
        index = tantivy.Index(self._schema)
        writer = index.writer(heap_size=2_000_000_000, num_threads=1)
        for path in sorted(cases.iterdir()):
            tokens = Tokens(read_file(path).text)
            keys = np.concatenate([each.keys for each in ngrams(tokens.keys.stems[tokens.terms], tokens.texts)])
            writer.add_document(tantivy.Document(grams=" ".join(map(str, keys.tolist()))))
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        self._searcher = index.searcher()

    def prepare(self, text: str) -> list[tantivy.Query]:
        draft = Draft(text)
        return [self._query(draft, passage) for passage in range(len(draft.firsts))]

    def _query(self, draft: Draft, passage: int) -> tantivy.Query:
        terms = [
            tantivy.Query.boost_query(tantivy.Query.term_query(self._schema, "grams", str(key), "freq"), weight)
            for order, (grams, weight) in enumerate(zip(draft.grams, GRAM_WEIGHTS, strict=True))
            for key in set(grams.keys[grams.which[draft.places(passage, order)]].tolist())
        ]
        return tantivy.Query.boolean_query([(tantivy.Occur.Should, term) for term in terms])

    def run(self, queries: list[tantivy.Query]) -> None:
        for query in queries:
            self._searcher.search(query, 10, count=False)
