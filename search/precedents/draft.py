"""A draft, cut into passages that serve as queries. A draft argues many points, and a precedent answers one."""

import re
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.pairs import distinct_pairs
from noteup.analyzers.arrays.ranges import Floats, Ints, Keys, spread
from noteup.analyzers.cases.references import find_references
from noteup.analyzers.errors import UsageError
from noteup.analyzers.jurisdictions.law import Scope, nowhere
from noteup.analyzers.statutes.resolve import find_provisions
from noteup.analyzers.text.hashing import ngrams
from noteup.analyzers.text.tokens import Tokens
from noteup.analyzers.themes.model import Themes
from noteup.search.display.excerpts import Excerpts

MAX_LENGTH = 5_000_000
PASSAGE_WORDS = 60  # without stop words, as are the next two
BEFORE_MARK, AFTER_MARK = 25, 40

_MARK = re.compile(
    r"""\[ \W{0,2} (?: cite | citations? | authority )  # [cite]   [?CITATION?]
        (?: [ ] (?: needed | required | here ) )?       # [citation needed]
        \W{0,2} \]""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class DraftGrams:
    """The n-grams of one size: the distinct `keys`, and for each occurrence its key and its first token."""

    keys: Keys
    which: Ints
    tokens: Ints


def draft_tokens(text: str) -> Tokens:
    if len(text) > MAX_LENGTH:
        raise UsageError(f"A draft can have up to {MAX_LENGTH:,} characters; this one has {len(text):,}.")
    return Tokens(text)


class Draft:
    def __init__(self, text: str, scope: Scope | None = None) -> None:
        self.text, self.tokens, self._scope = text, draft_tokens(text), scope or nowhere()
        tokens, marks = self.tokens, [mark.span() for mark in _MARK.finditer(text)]
        self.references = find_references(tokens, scope)
        # A case earns nothing by being named or cited already, so those words count as little as stop words.
        spans = np.array([*marks, *((each.start, each.end) for each in self.references)], np.int64).reshape(-1, 2)
        firsts, ends = tokens.starts.searchsorted(spans.T)
        self.token_stems = tokens.keys.stems[tokens.terms]
        self.token_stems[spread(firsts, ends - firsts)] = 0
        self.grams = [
            DraftGrams(*np.unique(each.keys, return_inverse=True), each.tokens)
            for each in ngrams(self.token_stems, tokens.texts)
        ]
        content = self.grams[0].tokens
        self.stems = np.empty_like(self.grams[0].keys)  # the same as those keys, without their family
        self.stems[self.grams[0].which] = self.token_stems[content]

        at_marks, step = np.unique(content.searchsorted(firsts[: len(marks)])), PASSAGE_WORDS // 2
        sliding = np.arange(0, max(len(content) - step, 1), step)
        # Per passage: its range among the words that are not stop words, and whether it surrounds a mark.
        self.firsts = np.concatenate([at_marks - BEFORE_MARK, sliding]).clip(0, len(content))
        self.ends = np.concatenate([at_marks + AFTER_MARK, sliding + PASSAGE_WORDS]).clip(0, len(content))
        self.at_mark = np.arange(len(self.firsts)) < len(at_marks)

    @cached_property
    def excerpts(self) -> Excerpts:
        return Excerpts.of_draft(self.text, self.tokens)

    @cached_property
    def lowered(self) -> str:
        return " ".join(self.text.lower().split())

    @cached_property
    def provisions(self) -> list[str]:
        return [each.key for each in find_provisions(self.tokens, [self._scope])[0]]

    def themes(self, model: Themes) -> dict[str, Floats]:
        """Its "topics" and its "vector"."""
        (topics,), (vector,) = model.infer(self.tokens, ignored=self.token_stems == 0)
        return {"topics": topics, "vector": vector}

    def in_paragraphs(self) -> "Draft":
        other, bounds = copy(self), self.grams[0].tokens.searchsorted(self.tokens.paragraph_bounds)
        other.firsts, other.ends, other.at_mark = bounds[:-1], bounds[1:], np.zeros(len(bounds) - 1, bool)
        return other

    def keys_by_passage(self, order: int, passages: slice) -> tuple[Ints, Ints]:
        """Each distinct pair of one of these passages and an n-gram of `grams[order]`: a repeat adds nothing."""
        firsts, sizes = self.firsts[passages], (self.ends[passages] - self.firsts[passages] - order).clip(0)
        return distinct_pairs(np.arange(len(sizes)).repeat(sizes), self.grams[order].which[spread(firsts, sizes)])

    def places(self, passage: int, order: int) -> Ints:
        return np.arange(self.firsts[passage], self.ends[passage] - order)

    def token_range(self, passage: int) -> tuple[int, int]:
        content = self.grams[0].tokens
        return int(content[self.firsts[passage]]), int(content[self.ends[passage] - 1]) + 1
