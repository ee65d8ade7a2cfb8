"""Applying LDA and doc2vec to a text, on arrays.

gensim trains both. Doing inference here, the same way for a case and a draft, makes it repeatable, reads every word
however long the text, and needs no pickle and no gensim at query time.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from noteup.analyzers.arrays.pairs import count_pairs
from noteup.analyzers.arrays.ranges import Floats, Ints, locate

_LDA_STEPS = 2
_DAMPING = 0.65  # a power below one, which lifts a text's lesser topics; chosen on the benchmark drafts


@dataclass(frozen=True)
class Bags:
    """How often each text uses each stem of a vocabulary: one entry a pair, in order of text."""

    texts: Ints
    stems: Ints
    counts: Ints
    text_count: int

    @classmethod
    def of(cls, stems: Ints, text_bounds: Ints) -> "Bags":
        """From each token's number in the vocabulary, or -1."""
        known = np.flatnonzero(stems >= 0)
        return cls(*count_pairs(locate(text_bounds, known), stems[known]), len(text_bounds) - 1)

    def rows(self) -> Iterable[tuple[Ints, Ints]]:
        bounds = self.texts.searchsorted(np.arange(self.text_count + 1)).tolist()
        return ((self.stems[start:end], self.counts[start:end]) for start, end in pairwise(bounds))


@dataclass(frozen=True)
class Topics:
    """LDA."""

    word_weights: Ints  # (stems, topics): gensim's exp(E[log beta]), each row scaled to a largest of 255
    emphasis: Floats  # for each stem
    words: list[str]  # for each topic, its likeliest
    centre: Floats

    def weigh(self, stems: Ints, counts: Ints) -> Floats:
        weights: Floats = (np.log1p(counts) * self.emphasis[stems]).astype(np.float32)
        return weights

    def mixture(self, stems: Ints, counts: Ints, steps: int = _LDA_STEPS) -> Floats:
        """The share of each topic, by the updates of Hoffman, Blei and Bach (2010). Run to the end, they leave a text
        so few topics that related texts share none."""
        words, weights = self.word_weights[stems].astype(np.float32), self.weigh(stems, counts)
        expected: Floats = np.ones(words.shape[1], np.float32)
        for _ in range(steps):
            gamma = expected * (weights / (words @ expected) @ words)
            expected = _exp_digamma(gamma + 1 / len(gamma)) + np.float32(1e-20)
        shares: Floats = gamma / max(gamma.sum(), 1e-9)
        return shares

    def profile(self, stems: Ints, counts: Ints) -> Floats:
        """The mixture, damped so that a text's lesser topics count too."""
        damped: Floats = self.mixture(stems, counts) ** _DAMPING
        return damped

    def infer(self, stems: Ints, counts: Ints) -> Floats:
        """A unit vector, so that a dot product is two texts' overlap in topics beyond what all texts share."""
        return _unit(self.profile(stems, counts) - self.centre * (len(stems) > 0))


def _unit(vector: Floats) -> Floats:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)


def _exp_digamma(x: Floats) -> Floats:
    """By the recurrence up to x + 2, and the first terms of its series there."""
    shifted = x + 1.5
    values: Floats = (shifted + 1 / (24 * shifted)) * np.exp(-1 / x - 1 / (x + 1))
    return values


@dataclass(frozen=True)
class Vectors:
    """doc2vec, in its distributed bag of words form."""

    pulls: Floats  # (stems, dimensions): where each stem draws a text's vector
    kept: Floats  # the share of each stem's occurrences that subsampling keeps
    push: Floats  # and where the noise words push it

    def infer(self, stems: Ints, counts: Ints) -> Floats:
        """The direction of one Newton step on doc2vec's objective, from the mean of the trained vectors.

        More steps fit the text more closely, and rank worse.
        """
        weights = np.log1p(counts * self.kept[stems]).astype(np.float32)
        return _unit(weights @ self.pulls[stems].astype(np.float32) - weights.sum() * self.push)
