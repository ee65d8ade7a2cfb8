"""A draft, cut into the passages that serve as queries. A draft argues many points, and a precedent answers one."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..analyzers.arrays import Ints, Keys
from ..analyzers.errors import UsageError
from ..analyzers.keys import ngrams
from ..analyzers.tokens import Tokens
from .excerpts import Excerpts

MAX_LENGTH = 5_000_000
PASSAGE_WORDS = 60  # without stop words, as are the next two
BEFORE_MARK, AFTER_MARK = 40, 25

_MARK = re.compile(r"\[\W{0,2}(?:cite|citations?|authority)(?: (?:needed|required|here))?\W{0,2}\]", re.IGNORECASE)


@dataclass(frozen=True)
class DraftGrams:
    """The n-grams of one size: the distinct `keys`, and for each occurrence its key and its first token."""

    keys: Keys
    which: Ints
    tokens: Ints


class Draft:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise UsageError(f"A draft can have up to {MAX_LENGTH:,} characters; this one has {len(text):,}.")
        self.text = text
        self.tokens = tokens = Tokens(_MARK.sub(lambda mark: " " * len(mark[0]), text))
        self.grams = [
            DraftGrams(*np.unique(grams.keys, return_inverse=True), grams.tokens)
            for grams in ngrams(tokens.keys.stems[tokens.terms], tokens.texts)
        ]
        content = self.grams[0].tokens
        self.stems = np.empty_like(self.grams[0].keys)  # the same as those keys, without their family
        self.stems[self.grams[0].which] = tokens.keys.stems[tokens.terms[content]]
        marks = tokens.starts[content].searchsorted([mark.start() for mark in _MARK.finditer(text)])
        step = PASSAGE_WORDS // 2
        sliding = np.arange(0, max(len(content) - step, 1), step)
        firsts = np.concatenate([np.unique(marks) - BEFORE_MARK, sliding])
        ends = np.concatenate([np.unique(marks) + AFTER_MARK, sliding + PASSAGE_WORDS])
        # Per passage: its range among the words that are not stop words, and whether it surrounds a mark.
        self.firsts, self.ends = firsts.clip(0, len(content)), ends.clip(0, len(content))
        self.at_mark = np.arange(len(firsts)) < len(firsts) - len(sliding)

    @cached_property
    def excerpts(self) -> Excerpts:
        return Excerpts.of_draft(self.text, self.tokens)

    def occurrences(self, order: int) -> tuple[Ints, Ints]:
        """For each passage, the first of its n-grams in `grams[order]` and how many it has."""
        return self.firsts, (self.ends - self.firsts - order).clip(0)

    def places(self, passage: int, order: int) -> Ints:
        return np.arange(self.firsts[passage], self.ends[passage] - order)

    def token_range(self, passage: int) -> tuple[int, int]:
        content = self.grams[0].tokens
        return int(content[self.firsts[passage]]), int(content[self.ends[passage] - 1]) + 1
