"""Merging segments: few enough to search quickly, without rewriting a large one for a small change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from noteup.indexer.segment.originals import Originals
from noteup.indexer.segment.segment import Segment
from noteup.indexer.segment.side_file import Annotations
from noteup.indexer.segment.tally import MAX_CASES
from noteup.indexer.snapshot.leaf import Leaf

from .manifest import SegmentEntry, StoredFile, new_name

MAX_TOKENS = 48_000_000  # bounds the memory that a merge takes
_MOST_DELETED = 0.3

Group = list[SegmentEntry]


def plan_merges(segments: Sequence[SegmentEntry], only_full: bool) -> Iterator[Group]:
    """Groups of segments to rewrite as one. While more are coming, `only_full` spares writing a case twice."""
    rest = sorted(segments, key=_live_tokens)
    while group := _smallest_group(rest):
        rest = rest[len(group) :]
        if not only_full or _fullness(group) > 0.9:
            yield group
    if not only_full:
        yield from ([entry] for entry in rest if len(entry.deleted) > _MOST_DELETED * entry.cases)


def _smallest_group(ordered: Group) -> Group:
    """A segment joins the smaller ones once together they reach half its size. So a case is rewritten a logarithmic
    number of times, and there are logarithmically many segments below the largest size."""
    count = 0
    for place in range(1, len(ordered)):
        if _fullness(ordered[: place + 1]) > 1:
            break
        if 2 * sum(map(_live_tokens, ordered[:place])) >= _live_tokens(ordered[place]):
            count = place + 1
    return ordered[:count]


def _fullness(group: Group) -> float:
    return max(sum(map(_live_tokens, group)) / MAX_TOKENS, sum(entry.live_cases for entry in group) / MAX_CASES)


def _live_tokens(entry: SegmentEntry) -> float:
    return entry.tokens * entry.live_cases / entry.cases


def merge(folder: Path, threads: int, group: Group) -> SegmentEntry:
    """Side files that differ or are missing are left out, and are made afresh later."""
    leaves, sides = [Leaf.open(folder, entry) for entry in group], {}
    for name, file in group[0].sides.items():
        if all(name in each.sides and each.sides[name].stamp == file.stamp for each in group):
            side = Annotations.concat([leaf.side(name).select(leaf.live) for leaf in leaves])
            sides[name] = StoredFile.write(folder, new_name(suffix=name), side, file.stamp)
    merged = Segment.concat([leaf.segment.select(leaf.live) for leaf in leaves], threads)
    originals = Originals.concat([leaf.originals.select(leaf.live) for leaf in leaves])
    return replace(merged.write(folder, originals), sides=sides)
