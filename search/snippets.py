"""The best few lines of a hit."""

import numpy as np

from ..analyzers.arrays import Ints, distinct, locate, spread
from ..indexer.snapshot import Snapshot
from .excerpts import Excerpts
from .results import Passage

_WIDTH, _LEAD, _SLACK = 36, 8, 12  # in tokens


def snippet(snapshot: Snapshot, number: int, spans: list[tuple[Ints, int]]) -> Passage:
    """The stretch of a case that holds most of the query, its rare words counting most."""
    leaf, local = snapshot.locate(number)
    bounds = leaf.segment.fields["text"].case_bounds
    low, high = bounds[local : local + 2]
    excerpts = Excerpts.of_case(snapshot, number)
    in_case = [starts[slice(*starts.searchsorted(np.array([low, high], starts.dtype)))] - low for starts, _ in spans]
    marked = [spread(starts, np.full(len(starts), size)) for starts, (_, size) in zip(in_case, spans, strict=True)]
    candidates = distinct(np.sort(np.concatenate([np.empty(0, np.int64), *in_case])))
    if not len(candidates):
        return excerpts.stretch(0, min(_WIDTH, excerpts.length)).passage()

    paragraphs = excerpts.paragraph_bounds
    paragraph = locate(paragraphs, candidates)
    reach = np.minimum(candidates + _WIDTH - _LEAD, paragraphs[paragraph + 1])
    merit = np.zeros(len(candidates))
    for starts, (everywhere, _) in zip(in_case, spans, strict=True):
        count = starts.searchsorted(reach) - starts.searchsorted(candidates)
        merit += np.log1p(bounds[-1] / (len(everywhere) + 1)) * count / (count + 0.2)
    best = int(merit.argmax())

    start = int(candidates[best])
    longest = max(size for starts, (_, size) in zip(in_case, spans, strict=True) if start in starts)
    first, end = max(start - _LEAD, int(paragraphs[paragraph[best]])), max(int(reach[best]), start + longest)
    stretch = excerpts.stretch(*excerpts.whole_sentences(first, end, _SLACK))
    return stretch.passage(distinct(np.sort(np.concatenate(marked))) - stretch.first)
