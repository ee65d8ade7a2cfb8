"""Running a query."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from ..analyzers.arrays import Ints
from ..analyzers.tokens import split_words
from ..indexer.postings import Matches
from ..indexer.snapshot import Leaf
from .bm25 import Found
from .collection import Collection
from .filters import Filter, best
from .matching import inflections, phrase_starts
from .query import Query
from .ranked import WORD_WEIGHT, WordScores
from .results import Hit, Passage, Ranking
from .snippets import snippet


def run_query(
    collection: Collection, query: Query, k: int, where: Filter, expand: bool, drop: Iterable[str]
) -> Ranking[Hit]:
    snapshot, bm25 = collection.snapshot, collection.for_queries
    keys = snapshot.word_keys(query.words)
    words = WordScores(bm25, keys)
    scores = words.scores

    def spans(leaf: Leaf) -> list[tuple[Ints, int]]:
        lemmas = keys.lemmas if query.phrases else words.lemmas
        text = leaf.segment.fields["text"]
        return [(inflections(text, key), 1) for key in lemmas] + [
            (phrase_starts(text, each), len(each)) for each in query.phrases
        ]

    if query.phrases:
        by_leaf = []
        for leaf in snapshot.leaves:
            rows = [leaf.segment.fields["text"].count_by_case(starts) for starts, _ in spans(leaf)]
            cases, counts = map(np.concatenate, zip(*rows, strict=True))
            by_leaf.append(leaf.without_deleted(Matches(np.array([len(row[0]) for row in rows]), cases, counts)))
        count = len(query.words) + len(query.phrases)
        found = Found.gather(by_leaf, count)
        scores += bm25.score(found, WORD_WEIGHT * bm25.idf(found.frequencies) * (np.arange(count) >= len(query.words)))
        numbers = np.flatnonzero(found.held(snapshot, count) == count)
    else:
        if expand and snapshot.models.concepts:
            words.expand(snapshot.models.concepts, drop)
        numbers = np.flatnonzero(scores)
    numbers, undated = where.apply(snapshot, numbers)

    def show(number: int) -> Passage:
        leaf, _ = snapshot.locate(number)
        passage = snippet(snapshot, number, spans(leaf))
        if passage.highlights:
            return passage
        text = leaf.segment.fields["text"]
        phrases = [split_words(added.term) for added in words.added]
        return snippet(
            snapshot,
            number,
            [
                (
                    inflections(text, snapshot.word_keys(each).lemmas[0])
                    if len(each) == 1
                    else phrase_starts(text, each),
                    len(each),
                )
                for each in phrases
            ],
        )

    hits = [
        Hit(case_id, score, partial(collection.profile, number), partial(show, number))
        for case_id, score, number in best(snapshot, scores, numbers, k)
    ]
    return Ranking(hits, len(numbers), undated, words.added)
