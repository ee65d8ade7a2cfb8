"""The other cases that a judgment cites, by citation or by name."""

from itertools import pairwise

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, locate
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.tokens import Tokens

from .citations import find_citations
from .names import find_names
from .references import Reference

# A name with a citation beside it means an indexed case only if that case has no citation of its own to compare.
NAME_ALONE, NAME_WITH_CITATION = "name: ", "cited name: "
_NAME_TO_CITATION = 25  # characters
_LATER_CASES = "CITATOR INFO"  # heads a publisher's list of the cases that cite this one
_HEAD = 3000  # characters


def find_cited(tokens: Tokens, parts: Ints) -> tuple[list[str], Ints, Ints]:
    """The key, start and end of each citation and case name, in order. Those in a caption are the case's own."""
    citations, names = list(find_citations(tokens)), find_names(tokens)
    citation_starts = np.array([*(each.start for each in citations), np.inf])
    name_ends = np.array([each.end for each in names], np.int64)
    has_citation = citation_starts[citation_starts.searchsorted(name_ends)] - name_ends < _NAME_TO_CITATION
    named = list(zip(locate(tokens.text_offsets, name_ends).tolist(), [each.key for each in names], strict=True))
    ever_cited = {named[place] for place in np.flatnonzero(has_citation).tolist()}

    keys = [each.key for each in citations]
    keys += [(NAME_WITH_CITATION if (text, key) in ever_cited else NAME_ALONE) + key for text, key in named]
    spans = [(each.start, each.end) for each in citations] + [(each.start, each.end) for each in names]
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    in_caption = parts[locate(tokens.sentence_bounds, tokens.starts.searchsorted(starts))] == Part.CAPTION
    kept = np.flatnonzero(~in_caption & ~_in_list_of_later_cases(tokens, starts))
    kept = kept[np.argsort(starts[kept], kind="stable")]
    return [keys[place] for place in kept.tolist()], starts[kept], ends[kept]


def _in_list_of_later_cases(tokens: Tokens, offsets: Ints) -> Flags:
    """The list runs to the end of its line."""
    edges = []
    for first, next_first in pairwise(tokens.text_offsets.tolist()):
        if (start := tokens.text.find(_LATER_CASES, first, min(first + _HEAD, next_first))) >= 0:
            end = tokens.text.find("\n", start + len(_LATER_CASES) + 5, next_first)
            edges += [start, end if end >= 0 else next_first]
    inside: Flags = np.searchsorted(edges, offsets, "right") % 2 == 1
    return inside


def aliases_of(reference: Reference) -> list[str]:
    """The terms of the `alias` field that a reference could match."""
    prefix = NAME_WITH_CITATION if reference.keys else NAME_ALONE
    return [*reference.keys, *([prefix + reference.name_key] if reference.name_key else [])]
