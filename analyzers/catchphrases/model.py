"""A case's catchphrases: a shortlist by salience, reranked with the CRF's confidence and any gold labels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ragged import top_of_each
from noteup.analyzers.arrays.ranges import Floats
from noteup.analyzers.concepts.collocations import Terms, mine_terms
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.logistic import sigmoid
from noteup.analyzers.saved import load_model, save_model
from noteup.analyzers.text.folding import keyword
from noteup.analyzers.text.lemmas import STOP_WORDS, stem
from noteup.analyzers.text.word_classes import WordClasses

from .crf import CRF
from .features import Glossary, gold_features, salience
from .mentions import Mentions
from .training import train_on_gold, train_on_silver

MOST = 100  # for each case
HEADLINE = 10  # of which the first are its `catchphrase` field, and none of those is part of another
_SHORTLIST = 130
_BENEFIT_OF_DOUBT = 0.3  # added to the CRF's confidence, which from silver labels is too rough to veto a phrase
_BRITISH = re.compile(r"is(?=ation|ed?\b)")


@dataclass(frozen=True)
class Catchphrase:
    phrase: str
    score: float


@dataclass(frozen=True)
class Catchphrases:
    glossary: Glossary = field(metadata={arrayfile.STORED_AS: "lexis"})
    crf: CRF
    weights: Floats  # of `gold_features`; none if there were no gold labels
    word_classes: WordClasses = field(default_factory=WordClasses)

    @property
    def is_gold(self) -> bool:
        return len(self.weights) > 0

    @classmethod
    def train(cls, texts: Iterable[str], gold: Iterable[Iterable[str]] | None = None) -> "Catchphrases":
        """From texts alone, or with each text's gold phrases."""
        corpus = Corpus.of(texts)
        terms = mine_terms(corpus)
        if gold is None:
            return cls.from_silver(corpus, terms)
        return cls.from_gold(corpus, list(map(list, gold)), corpus, terms)

    @classmethod
    def from_silver(cls, corpus: Corpus, terms: Terms) -> "Catchphrases":
        """From a collection and its mined terms."""
        return cls(*train_on_silver(corpus, terms), np.empty(0), WordClasses.of(corpus.words, corpus.tags))

    @classmethod
    def from_gold(cls, cases: Corpus, gold: list[list[str]], collection: Corpus, terms: Terms) -> "Catchphrases":
        """From some cases with their phrases, for a `collection` with its mined terms."""
        return cls(*train_on_gold(cases, gold, collection, terms), WordClasses.of(collection.words, collection.tags))

    def save(self, folder: str | Path) -> None:
        save_model(folder, "catchphrases", self)

    @classmethod
    def load(cls, folder: str | Path) -> "Catchphrases":
        return load_model(folder, "catchphrases", cls)[0]

    def extract(self, corpus: Corpus) -> list[list[Catchphrase]]:
        """For each text, best first."""
        corpus = corpus.tagged_by(self.word_classes)
        glossary, mentions = self.glossary, Mentions.gather(corpus, self.glossary.vocabulary)
        if self.is_gold:
            features = gold_features(corpus, mentions, glossary, mentions.confidence(corpus, self.crf))
            scores = sigmoid(features @ self.weights)
        else:
            mentions = mentions.where(
                top_of_each(mentions.texts, salience(corpus, mentions, glossary), corpus.text_count, _SHORTLIST).values
            )
            scores = salience(corpus, mentions, glossary) * np.sqrt(
                _BENEFIT_OF_DOUBT + mentions.confidence(corpus, self.crf)
            )
            scores /= 1 + scores
        ranked, labels = top_of_each(mentions.texts, scores, corpus.text_count, _SHORTLIST), glossary.vocabulary.labels
        best = mentions.where(ranked.values)
        phrases = [
            Catchphrase(labels[term] if term >= 0 else corpus.written(first, size), score)
            for term, first, size, score in zip(
                best.terms.tolist(),
                best.firsts.tolist(),
                best.sizes.tolist(),
                scores[ranked.values].tolist(),
                strict=True,
            )
        ]
        return [_without_repeats(phrases[start:end]) for start, end in pairwise(ranked.bounds.tolist())]


def _without_repeats(phrases: list[Catchphrase]) -> list[Catchphrase]:
    """Drops a phrase that has the same roots as a better one, and moves one that overlaps it out of the headline."""
    by_roots: dict[frozenset[str], Catchphrase] = {}
    for each in phrases:
        by_roots.setdefault(_roots(each.phrase), each)
    headline: dict[frozenset[str], Catchphrase] = {}
    for roots, each in by_roots.items():
        if len(headline) == HEADLINE:
            break
        if not any(roots < other or roots > other for other in headline):
            headline[roots] = each
    rest = [each for roots, each in by_roots.items() if roots not in headline] if len(headline) == HEADLINE else []
    floor = min((each.score for each in headline.values()), default=0)
    rest = [each if each.score <= floor else Catchphrase(each.phrase, floor) for each in rest]
    return [*headline.values(), *rest][:MOST]


@lru_cache(1 << 16)
def _roots(phrase: str) -> frozenset[str]:
    return frozenset(stem(_BRITISH.sub("iz", word)) for word in keyword(phrase).split() if word not in STOP_WORDS)
