"""Topic signatures (Moens and Angheluta, 2003), where the events are cases, and a classifier on their terms."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from noteup.analyzers.arrays.ranges import Floats, Ints
from noteup.analyzers.errors import NoteupError
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.likelihood import SIGNIFICANT, attraction
from noteup.analyzers.mining.vocabulary import Vocabulary

from .collocations import least_cases, mine_terms

VOCABULARY_SHARE = 0.1  # the classifier uses no more terms than this share of the distinct words
_LEAST_FEATURES = 200  # unless that leaves it fewer than these
_RIDGE = 1.5


@dataclass(frozen=True)
class Signature:
    category: str
    term: str
    llr: float


@dataclass(frozen=True)
class Guess:
    """`margin` is the lead over the next category; near zero, it is a toss-up. No known term, no category."""

    category: str
    margin: float


@dataclass(frozen=True)
class Classifier:
    categories: list[str]
    given_labels: dict[str, str]  # by case id
    features: Vocabulary
    ratios: Floats  # (features, categories); zero for a word that is no noun or phrase
    idf: Floats
    weights: Floats  # (features + 1, categories); the last row is the intercept
    word_count: int  # distinct words in the labelled cases

    @classmethod
    def train(cls, corpus: Corpus, labels: dict[str, str]) -> "Classifier":
        """`labels` holds each text's id and category, in the corpus's order."""
        categories, which = np.unique(list(labels.values()), return_inverse=True)
        if len(categories) < 2:
            raise NoteupError("There is too little to learn from: the labels must name at least two categories.")
        members = np.eye(len(categories))[which]
        terms, mined_count = _candidates(corpus)
        counts = _counts(terms, corpus)
        both = (counts > 0).T @ members
        ratios = attraction(both, both.sum(axis=1, keepdims=True), members.sum(axis=0), len(labels))

        best = np.argsort(-ratios.max(axis=1), kind="stable")[
            : max(int(VOCABULARY_SHARE * len(corpus.words)), _LEAST_FEATURES)
        ]
        features = Vocabulary.of([terms.labels[term] for term in best])
        # A term counts for more the rarer it is, and the more it tells categories apart.
        idf = np.log((len(labels) + 1) / (both[best].sum(axis=1) + 0.5)) ** 0.5 * np.log1p(ratios[best].max(axis=1))
        weights = _fit_ridge(_vectors(counts[:, best], idf), members)
        ratios, idf, weights = (
            each.astype(np.float32) for each in (ratios[best] * (best < mined_count)[:, None], idf, weights)
        )
        return cls(categories.tolist(), labels, features, ratios, idf, weights, len(corpus.words))

    def classify(self, corpus: Corpus) -> list[Guess]:
        counts = _counts(self.features, corpus)
        scores = _vectors(counts, self.idf) @ self.weights
        margins = np.diff(np.sort(scores)[:, -2:]).ravel().round(4).tolist()
        guesses = zip(scores.argmax(axis=1), margins, counts.sum(axis=1), strict=True)
        return [Guess(self.categories[best], margin) if seen else Guess("", 0) for best, margin, seen in guesses]

    def signatures(self, k: int) -> list[Signature]:
        """For each category, its k strongest terms among those that pass the test."""
        return [
            Signature(category, self.features.labels[term], round(float(ratios[term]), 2))
            for category, ratios in zip(self.categories, self.ratios.T, strict=True)
            for term in np.argsort(-ratios, kind="stable")[:k].tolist()
            if ratios[term] > SIGNIFICANT
        ]


def _candidates(corpus: Corpus) -> tuple[Vocabulary, int]:
    """The mined terms, and how many those are; then every other word, since "picketed" tells as much as a noun."""
    mined = mine_terms(corpus).vocabulary
    common = (np.bincount(corpus.terms) >= 2 * least_cases(corpus) - 1) & (corpus.keys.stems != 0)
    words = np.flatnonzero(common & ~np.isin(corpus.term_keys, mined.keys))
    words = words[np.unique(corpus.term_keys[words], return_index=True)[1]]
    return mined + Vocabulary.of([corpus.words[word] for word in words]), len(mined)


def _counts(terms: Vocabulary, corpus: Corpus) -> Any:
    """(texts, terms)"""
    from scipy import sparse

    found = terms.find(corpus)
    places = corpus.texts[found.tokens], found.terms
    return sparse.csr_array((np.ones(len(found.terms)), places), (corpus.text_count, len(terms)))


def _vectors(counts: Any, idf: Floats) -> Any:
    """Unit rows of damped counts, and a last column of ones."""
    from scipy import sparse

    vectors = counts.sqrt() * idf
    lengths = np.sqrt((vectors * vectors).sum(axis=1)).clip(1e-9)
    return sparse.hstack([vectors / lengths[:, None], np.ones((len(lengths), 1))], format="csr")


def _fit_ridge(vectors: Any, members: Ints) -> Floats:
    from scipy.sparse.linalg import lsmr

    return np.column_stack([lsmr(vectors, column, damp=_RIDGE**0.5, atol=1e-4, btol=1e-4)[0] for column in members.T])
