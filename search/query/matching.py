"""Running a query's tree on the arrays of one segment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise, product
from math import prod

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, locate
from noteup.analyzers.errors import QueryError
from noteup.analyzers.structure.parts import Part
from noteup.indexer.snapshot.snapshot import Snapshot

from .nodes import (
    AllOf,
    AnyOf,
    AtLeast,
    ButNot,
    Dates,
    InField,
    InParts,
    Keyword,
    Link,
    Near,
    Node,
    Phrase,
    Wildcard,
    Word,
)
from .spans import Spans, in_sequence
from .views import SegmentView, View

MAX_COMBINATIONS = 256
MAX_PASSES = 30  # a query may read this many times as many positions as the text has


class Matcher:
    """`parts`, if given, are the only parts of a case that it reads."""

    def __init__(
        self, view: View, field: str = "text", parts: frozenset[Part] | None = None, spent: list[int] | None = None
    ) -> None:
        self.view, self._field, self._parts, self._spent = view, field, parts, spent or [0]
        self._case_bounds = view.bounds(field, "case")
        self._known: dict[Node, Spans] = {}
        self._counted: dict[Node, Ints] = {}
        self._inner: dict[object, Matcher] = {}

    def cases(self, node: Node) -> Flags:
        """Whether each case matches."""
        match node:
            case AnyOf(operands):
                return reduce(np.logical_or, map(self.cases, operands))
            case AllOf(operands):
                return reduce(np.logical_and, map(self.cases, self._indexed(operands)))
            case ButNot(wanted, unwanted):
                return self.cases(wanted) & ~self.cases(unwanted)
            case AtLeast(count, operand):
                return self._by_case(self.spans(operand)) >= count
            case InField(_, operand) | InParts(_, operand) if operand:
                return self._within(node).cases(operand)
            case InParts(parts):
                sentences = self.view.bounds("text", "s")[:-1][np.isin(self.view.parts(), list(parts))]
                return self._by_case(Spans.of_words(sentences)) > 0
            case Keyword(field, value):
                return self.view.keyword_cases(field, value)
            case Dates(first, last):
                dates = self.view.dates()
                return (dates >= first.toordinal()) & (dates <= last.toordinal()) if first and last else dates >= 0
        return self.counts(node) > 0

    def _indexed(self, operands: tuple[Node, ...]) -> Sequence[Node]:
        """As in Whoosh, a word that the field's analyzer drops is dropped from the query too."""
        kept = [each for each in operands if not isinstance(each, Word) or self.view.is_indexed(self._field, each)]
        return kept or operands

    def evidence(self, node: Node, case: int | None = None) -> Iterator[tuple["Matcher", Node]]:
        """The words, phrases and proximities in the text that count towards a match, each with its matcher.

        For one `case`, only those of the branches that it matches.
        """
        if case is not None and isinstance(node, AllOf | ButNot | AtLeast) and not self.cases(node)[case]:
            return
        match node:
            case AnyOf(operands) | AllOf(operands):
                for each in self._indexed(operands):
                    yield from self.evidence(each, case)
            case ButNot(operand) | AtLeast(_, operand):
                yield from self.evidence(operand, case)
            case InParts(_, inner) if inner:
                yield from self._within(node).evidence(inner, case)
            case Word() | Wildcard() | Phrase() | Near():
                yield self, node

    def counts(self, node: Node) -> Ints:
        """How often each case matches; for a proximity, counted by the places of one operand."""
        if (counts := self._counted.get(node)) is None:
            if isinstance(node, Near) and not any(isinstance(each, AllOf) for each in node.operands):
                spans = self._chain(node, whole=False)[0]
            else:
                spans = self.spans(node)
            counts = self._counted[node] = self._by_case(spans)
        return counts

    def _by_case(self, spans: Spans) -> Ints:
        if len(spans) < len(self._case_bounds):
            return np.bincount(locate(self._case_bounds, spans.firsts), minlength=self.view.size)
        return np.diff(spans.firsts.searchsorted(self._case_bounds))

    def spans(self, node: Node) -> Spans:
        """Every place that takes part in a match."""
        if (spans := self._known.get(node)) is None:
            spans = self._known[node] = self._find(node)
        return spans

    def _find(self, node: Node) -> Spans:
        match node:
            case Word() | Wildcard():
                return self._in_parts(Spans.of_words(self._positions(node)))
            case Phrase(words):
                offsets = self.view.offsets(self._field, words)
                positions = {offset: self._positions(word) for offset, word in offsets.items()}
                return self._in_parts(in_sequence(positions, self._case_bounds))
            case AnyOf(operands):
                return Spans.union(list(map(self.spans, operands)))
            case InParts(_, operand) if operand:
                return self._within(node).spans(operand)
            case Near() if any(isinstance(each, AllOf) for each in node.operands):
                return self.spans(_distributed(node))
            case Near():
                return Spans.union(self._chain(node, whole=True))
            case AllOf(operands):
                spans = Spans.union(list(map(self.spans, operands)))
            case ButNot(inner) | AtLeast(_, inner):
                spans = self.spans(inner)
        return spans.where(self.cases(node)[locate(self._case_bounds, spans.firsts)])

    def _positions(self, word: Word | Wildcard) -> Ints:
        return self._charged(self.view.positions(self._field, self.view.spellings(self._field, word)))

    def _charged(self, positions: Ints) -> Ints:
        self._spent[0] += len(positions)
        if self._spent[0] > max(MAX_PASSES * int(self.view.bounds("text", "case")[-1]), 10**7):
            raise QueryError("This query is too much work; use fewer very common words or wildcards.")
        return positions

    def _in_parts(self, spans: Spans) -> Spans:
        if self._parts is None or self._field != "text":
            return spans
        return spans.where(
            np.isin(self.view.parts(), list(self._parts))[locate(self.view.bounds("text", "s"), spans.firsts)]
        )

    def _within(self, node: Node) -> "Matcher":
        key = node.field if isinstance(node, InField) else node.parts if isinstance(node, InParts) else None
        if key not in self._inner:
            parts = key & (self._parts or key) if isinstance(key, frozenset) else None
            self._inner[key] = Matcher(self.view, key if isinstance(key, str) else self._field, parts, self._spent)
        return self._inner[key]

    def _chain(self, node: Near, whole: bool) -> list[Spans]:
        """Thins each operand by its neighbour, towards the rarer end, which is listed first; and back, if `whole`."""
        operands = list(map(self.spans, node.operands))
        steps = list(range(len(operands)))
        if len(operands[0]) > len(operands[-1]):
            steps.reverse()
        for path in [steps[::-1], steps] if whole else [steps[::-1]]:
            for source, target in pairwise(path):
                link = node.links[min(source, target)]
                operands[target] = self._linked(operands[target], operands[source], link, comes_first=target < source)
        return [operands[step] for step in steps]

    def _linked(self, spans: Spans, other: Spans, link: Link, comes_first: bool) -> Spans:
        self._charged(spans.firsts)
        distance = None if isinstance(link.scope, str) else link.scope
        bounds = self._case_bounds if distance else self.view.bounds(self._field, str(link.scope))
        tests = [spans.followed_by, spans.preceded_by]
        if link.ordered:
            tests = [spans.followed_by if comes_first else spans.preceded_by]
        return spans.where(reduce(np.logical_or, (test(other, bounds, distance) for test in tests)))


def matchers_of(snapshot: Snapshot) -> list[Matcher]:
    return [Matcher(SegmentView(snapshot, leaf)) for leaf in snapshot.leaves]


def matching_cases(matchers: list[Matcher], node: Node) -> Flags:
    """Through all the segments, deleted cases included."""
    return np.concatenate([np.empty(0, bool), *(matcher.cases(node) for matcher in matchers)])


def _distributed(node: Near) -> AllOf:
    """`(a AND b) /s c` is `(a /s c) AND (b /s c)`."""
    choices = [each.operands if isinstance(each, AllOf) else (each,) for each in node.operands]
    if prod(map(len, choices)) > MAX_COMBINATIONS:
        raise QueryError(f"The AND groups beside a proximity connector make more than {MAX_COMBINATIONS} combinations.")
    return AllOf(tuple(replace(node, operands=operands) for operands in product(*choices)))
