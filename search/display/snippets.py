"""The best few lines of a hit."""

import numpy as np

from noteup.analyzers.arrays.ranges import Ints, distinct, locate, spread
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search.query.matching import Matcher
from noteup.search.query.nodes import Node
from noteup.search.query.spans import Spans
from noteup.search.query.views import SegmentView
from noteup.search.results import Passage

from .excerpts import Excerpts

_WIDTH, _LEAD, _SLACK = 36, 8, 12  # in tokens


def matched_places(snapshot: Snapshot, number: int, tree: Node) -> list[Spans]:
    """For each word, phrase and proximity that a case matches, its places, counted from the start of the case."""
    leaf, local = snapshot.locate(number)
    first = int(leaf.fields["text"].case_bounds[local])
    evidence = list(Matcher(SegmentView(snapshot, leaf, local)).evidence(tree, local))
    # Beside other words, a lone "of" would be marked on every line.
    telling = [(each, node) for each, node in evidence if str(node) not in STOP_WORDS]
    found = (each.spans(node) for each, node in telling or evidence)
    return [
        Spans(spans.firsts.astype(np.int64) - first, spans.lasts.astype(np.int64) - first)
        for spans in found
        if len(spans)
    ]


def marked_tokens(places: list[Spans]) -> Ints:
    tokens = [spread(spans.firsts, spans.lasts - spans.firsts + 1) for spans in places]
    return distinct(np.sort(np.concatenate([np.empty(0, np.int64), *tokens])))


def snippet(snapshot: Snapshot, number: int, places: list[Spans]) -> Passage:
    """The stretch of a case that holds most of the query, where what is rare in the case counts most."""
    excerpts = Excerpts.of_case(snapshot, number)
    if not places:
        return excerpts.stretch(0, min(_WIDTH, excerpts.length)).passage()
    every = Spans.union(places)
    paragraphs = excerpts.paragraph_bounds
    paragraph = locate(paragraphs, every.firsts)
    reach = np.maximum(np.minimum(every.firsts + _WIDTH - _LEAD, paragraphs[paragraph + 1]), every.lasts + 1)
    merit = np.zeros(len(every))
    for spans in places:
        count = spans.firsts.searchsorted(reach) - spans.firsts.searchsorted(every.firsts)
        merit += (1 + 1 / len(spans)) * count / (count + 0.2)
    best = int(merit.argmax())
    first = max(int(every.firsts[best]) - _LEAD, int(paragraphs[paragraph[best]]))
    stretch = excerpts.stretch(*excerpts.whole_sentences(first, int(reach[best]), _SLACK))
    return stretch.passage(marked_tokens(places) - stretch.first)
