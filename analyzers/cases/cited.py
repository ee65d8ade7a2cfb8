"""The other cases that a judgment cites, by citation or by name."""

from itertools import pairwise

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, locate
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.tokens import Tokens

from .citations import BLANK, Citation
from .parties import CaseName
from .pinpoints import Reference

NAME = "name: "  # begins the key of a case that is cited by name alone
_LATER_CASES = "CITATOR INFO"  # heads a publisher's list of the cases that cite this one
_HEAD = 3000  # characters


def find_cited(
    tokens: Tokens, parts: Ints, citations: list[Citation], names: list[CaseName], full: list[Reference]
) -> tuple[list[str], Ints, Ints]:
    """The key, start and end of each citation, and of each name that its text never gives a citation for; in order."""
    texts = [locate(tokens.text_offsets, [each.start for each in found]).tolist() for found in (names, full)]
    with_citation = {(text, each.name_key) for text, each in zip(texts[1], full, strict=True)}
    found = [(each.key, each.start, each.end) for each in citations if BLANK not in each.key]
    for text, name in zip(texts[0], names, strict=True):
        if (text, name.key) not in with_citation:
            found.append((NAME + name.key, name.start, name.end))
    starts, ends = np.array([each[1:] for each in found], np.int64).reshape(-1, 2).T
    kept = np.flatnonzero(are_of_other_cases(tokens, parts, starts))
    kept = kept[np.argsort(starts[kept], kind="stable")]
    return [found[place][0] for place in kept.tolist()], starts[kept], ends[kept]


def are_of_other_cases(tokens: Tokens, parts: Ints, starts: Ints) -> Flags:
    """Whether the references at these offsets are the judgment's: not its caption, nor a list of later cases."""
    in_caption = parts[locate(tokens.sentence_bounds, tokens.starts.searchsorted(starts))] == Part.CAPTION
    own: Flags = ~in_caption & ~_in_list_of_later_cases(tokens, starts)
    return own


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
    return [*reference.keys, *([NAME + reference.name_key] if reference.name_key else [])]
