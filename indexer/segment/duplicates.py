"""The same judgment twice, perhaps in two formats: long texts that share nearly all their trigrams, and whose
captions agree."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.pairs import distinct_pairs
from noteup.analyzers.arrays.ranges import Flags, Ints, bounds_of, owners, run_bounds
from noteup.analyzers.text.hashing import extend
from noteup.indexer.case import Caption, Origin
from noteup.indexer.identity import may_be_companions

from .store import UNDATED
from .tally import KEY_SHIFT, Tally

_BINS = 64  # four to a band, which is so one 64-bit number
_LEAST_TRIGRAMS, _LEAST_SHARED = 300, 0.78
_NEAREST = 20  # groups, by title, that a copy is compared with: a court may issue one form of order thousands of times
_CORRECTED = re.compile(r"(?i)(?<!un)(?:amended|corrected|revised|reissued)")
_CONVERTED = re.compile(r"(?i)\.(pdf|doc|rtf|htm|xml|akn)[xl]?$")  # formats whose text depends on their reader
NO_SKETCHES = np.empty((0, _BINS), np.uint16)


def sketch(trigrams: Tally, case_count: int) -> Ints:
    """(cases, bins): one-permutation MinHash. Keys are sorted hashes, so a bin's least is its first."""
    bins = trigrams.bits(55, np.uint8) & (_BINS - 1)
    sketches = np.zeros((case_count, _BINS), np.uint16)
    for number, (start, end) in enumerate(pairwise(bins.searchsorted(np.arange(_BINS + 1, dtype=np.uint8)).tolist())):
        backwards = Tally(trigrams.entries[start:end][::-1])
        sketches[backwards.cases, number] = backwards.bits(KEY_SHIFT, np.uint16)
    return sketches


class Copy(NamedTuple):
    """What tells one copy of a judgment from another."""

    number: int
    caption: Caption
    origin: Origin
    text_digest: int

    def is_newer_than(self, other: "Copy") -> bool:
        """Whether it is another text that corrects the other, or is in a later file. Two formats give two texts of
        the very same judgment, so between those the time says nothing."""
        if self.text_digest == other.text_digest or other.corrects(self):
            return False
        is_later = self.origin.modified > other.origin.modified
        return self.corrects(other) or (is_later and self._format == other._format)

    def corrects(self, other: "Copy") -> bool:
        """Whether it once replaced the other's text; or failing that, it alone is named as a correction."""
        return self.text_digest != other.text_digest and self._claim_over(other) > other._claim_over(self)

    def _claim_over(self, other: "Copy") -> tuple[bool, bool]:
        return other.text_digest in self.origin.earlier_texts, bool(_CORRECTED.search(self.caption.id))

    @property
    def _format(self) -> str:
        return match[1].lower() if (match := _CONVERTED.search(self.origin.source)) else ""


@dataclass(frozen=True)
class Duplicates:
    """The cases that have a duplicate, group after group and the preferred first; and each one's group."""

    members: Ints
    groups: Ints

    @classmethod
    def find(cls, sketches: Ints, trigram_counts: Ints, dates: Ints, describe: Callable[[int], Copy]) -> "Duplicates":
        first, second = _sharing_a_band(sketches, np.flatnonzero(trigram_counts >= _LEAST_TRIGRAMS))
        alike = np.count_nonzero(sketches[first] == sketches[second], axis=1) >= _LEAST_SHARED * _BINS
        alike &= (dates[first] == dates[second]) | (np.minimum(dates[first], dates[second]) == UNDATED)
        first, second, clusters = first[alike], second[alike], np.arange(len(dates))
        for _ in range(3):  # each case takes the lowest number within three steps of it
            np.minimum.at(clusters, second, clusters[first])
            np.minimum.at(clusters, first, clusters[second])
        by_cluster = defaultdict(list)
        for number in {*first.tolist(), *second.tolist()}:
            by_cluster[clusters[number]].append(describe(number))
        groups = [_preferred_first(same) for each in by_cluster.values() for same in _by_case(each) if len(same) > 1]
        members = np.array([copy.number for group in groups for copy in group], np.int64)
        return cls(members, owners(bounds_of(list(map(len, groups)))))

    def __iter__(self) -> Iterator[list[int]]:
        return (self.members[start:end].tolist() for start, end in pairwise(run_bounds(self.groups).tolist()))

    def of(self, number: int) -> list[int]:
        """A case and its duplicates, the preferred first."""
        own = self.groups[self.members == number]
        return self.members[self.groups == own[0]].tolist() if len(own) else [number]

    def repeats(self, chosen: Flags) -> Ints:
        """The chosen cases that have a chosen duplicate that is preferred."""
        present = chosen[self.members]
        groups = self.groups[present]
        repeats: Ints = self.members[present][1:][groups[1:] == groups[:-1]]
        return repeats


def _by_case(alike: list[Copy]) -> list[list[Copy]]:
    """Texts that are alike, split so that no two in a group may be companion cases."""
    groups: list[list[Copy]] = []
    for copy in sorted(alike, key=lambda each: (each.caption.title.lower(), each.caption.docket, each.caption.id)):
        for group in groups[-_NEAREST:]:
            if not any(may_be_companions(copy.caption, other) for other in _distinct_captions(group)):
                group.append(copy)
                break
        else:
            groups.append([copy])
    return groups


def _distinct_captions(group: list[Copy]) -> set[Caption]:
    return {replace(copy.caption, id="") for copy in group}


def _preferred_first(copies: list[Copy]) -> list[Copy]:
    """A correction always wins, as does a newer text that was also indexed later. Among the rest, such as two formats,
    one that can be cited does; then the later file; then the one indexed later; then the shorter id."""
    first_seen: dict[int, Origin] = {}  # a text is no newer for being copied
    for copy in sorted(copies, key=lambda each: (each.origin.added, each.origin.modified)):
        first_seen.setdefault(copy.text_digest, copy.origin)

    def aged(copy: Copy) -> Copy:
        first = first_seen[copy.text_digest]
        return copy._replace(origin=replace(copy.origin, modified=first.modified, added=first.added))

    copies = list(map(aged, copies))

    def rank(copy: Copy) -> tuple[bool, bool, int, int, int, str]:
        origin, case_id = copy.origin, copy.caption.id
        newer = (other for other in copies if other.is_newer_than(copy))
        is_superseded = any(other.corrects(copy) or other.origin.added > origin.added for other in newer)
        return is_superseded, not copy.caption.citations, -origin.modified, -origin.added, len(case_id), case_id

    return sorted(copies, key=rank)


def _sharing_a_band(sketches: Ints, cases: Ints) -> tuple[Ints, Ints]:
    """Each of these cases, paired with the first that agrees with it on all the bins of some band."""
    bits = max(len(sketches).bit_length(), 1)
    packed = extend(sketches.view(np.uint64)[cases], np.uint64(0)) >> bits << bits | cases.view(np.uint64)[:, None]
    packed = np.sort(packed, axis=None)
    later = np.flatnonzero((packed[1:] ^ packed[:-1]) >> bits == 0) + 1
    firsts = packed[packed.searchsorted(packed[later] >> bits << bits)]
    first, second = ((each & (1 << bits) - 1).view(np.int64) for each in (firsts, packed[later]))
    return distinct_pairs(first[first != second], second[first != second])
