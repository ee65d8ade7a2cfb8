"""What a text is about as a whole: its LDA topics and its doc2vec vector.

gensim trains both. Inference is done here, on arrays, the same way for a case and a draft: it is then repeatable,
reads every word however long the text, and needs no pickle and no gensim at query time.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, Keys, lookup
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.text.tokens import Tokens

FILE_NAME = "themes.arrays"
_LDA_STEPS = 2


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
        pairs, counts = np.unique(
            (text_bounds.searchsorted(known, "right") - 1) << 32 | stems[known], return_counts=True
        )
        return cls(pairs >> 32, pairs & 0xFFFFFFFF, counts, len(text_bounds) - 1)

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
        damped: Floats = self.mixture(stems, counts) ** 0.65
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


@dataclass(frozen=True)
class Themes:
    stems: Keys
    topics: Topics
    vectors: Vectors

    @classmethod
    def train(cls, texts: Iterable[str] | Corpus) -> "Themes":
        from .training import Material, train_topics, train_vectors

        material = Material.of(texts if isinstance(texts, Corpus) else Corpus.of(texts))
        return cls(material.stems, train_topics(material), train_vectors(material))

    def save(self, folder: str | Path) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        arrayfile.replace(Path(folder, FILE_NAME), self)

    @classmethod
    def load(cls, folder: str | Path) -> "Themes":
        return arrayfile.load(Path(folder, FILE_NAME), cls)

    def infer(self, texts: Tokens, ignored: Flags | None = None) -> tuple[Floats, Floats]:
        """For each text, its topics and its vector; a dot product compares either."""
        stems = lookup(self.stems, texts.keys.stems).take(texts.terms)
        rows = list(Bags.of(stems if ignored is None else np.where(ignored, -1, stems), texts.text_bounds).rows())
        return np.array([self.topics.infer(*row) for row in rows]), np.array([self.vectors.infer(*row) for row in rows])
