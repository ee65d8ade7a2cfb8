"""A case's catchphrases: a shortlist by salience, reranked with the CRF's confidence and any gold labels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.arrays.ragged import top_of_each
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints
from noteup.analyzers.concepts.collocations import mine_terms
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.logistic import sigmoid
from noteup.analyzers.mining.vocabulary import Vocabulary
from noteup.analyzers.text.folding import keyword
from noteup.analyzers.text.lemmas import STOP_WORDS, stem

from .crf import CRF
from .mentions import Mentions

FILE_NAME = "catchphrases.arrays"
MOST = 100  # for each case
HEADLINE = 10  # of which the first are its `catchphrase` field, and none of those is part of another
_SHORTLIST = 130
_BRITISH = re.compile(r"is(?=ation|ed?\b)")


@dataclass(frozen=True)
class Catchphrase:
    phrase: str
    score: float


@dataclass(frozen=True)
class Lexis:
    """What is known of each term. Every array has one more entry at its end, for a phrase outside the vocabulary."""

    vocabulary: Vocabulary
    rarity: Floats  # from 0, in every case, to 1
    ratios: Floats
    is_art: Flags  # listed as a term of art
    is_vague: Flags
    chosen: Floats  # in how many gold cases it was a catchphrase
    seen: Floats  # and in how many it occurred


@dataclass(frozen=True)
class Catchphrases:
    lexis: Lexis
    crf: CRF
    weights: Floats  # of `gold_features`; none if there were no gold labels

    @property
    def is_gold(self) -> bool:
        return len(self.weights) > 0

    @classmethod
    def train(cls, texts: Iterable[str], gold: Iterable[Iterable[str]] | None = None) -> "Catchphrases":
        """From texts alone, or with each text's gold phrases."""
        from .training import train_on_gold, train_on_silver

        corpus = Corpus.of(texts)
        terms = mine_terms(corpus)
        return (
            train_on_silver(corpus, terms)
            if gold is None
            else train_on_gold(corpus, list(map(list, gold)), corpus, terms)[0]
        )

    def save(self, folder: str | Path) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        arrayfile.replace(Path(folder, FILE_NAME), self)

    @classmethod
    def load(cls, folder: str | Path) -> "Catchphrases":
        return arrayfile.load(Path(folder, FILE_NAME), cls)

    def extract(self, corpus: Corpus) -> list[list[Catchphrase]]:
        """For each text, best first."""
        lexis, mentions = self.lexis, Mentions.gather(corpus, self.lexis.vocabulary)
        if self.is_gold:
            features = gold_features(corpus, mentions, lexis, mentions.confidence(corpus, self.crf))
            scores = sigmoid(features @ self.weights)
        else:
            mentions = mentions.where(
                top_of_each(mentions.texts, salience(corpus, mentions, lexis), corpus.text_count, _SHORTLIST).values
            )
            scores = salience(corpus, mentions, lexis) * (0.3 + mentions.confidence(corpus, self.crf)) ** 0.5
            scores /= 1 + scores
        ranked, labels = top_of_each(mentions.texts, scores, corpus.text_count, _SHORTLIST), lexis.vocabulary.labels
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


def salience(corpus: Corpus, mentions: Mentions, lexis: Lexis) -> Floats:
    """How much a case is about a phrase, and how much the phrase is law."""
    terms = mentions.terms
    factors = [
        np.log(0.5 + mentions.counts) ** 1.1,
        mentions.spreads.astype(float) ** 0.15,
        1 + 0.3 * np.exp(-_depth(corpus, mentions) / 300),
        np.where(mentions.in_headnote, 1.5, 1),
        (0.2 + mentions.standalone) ** 0.5,
        (0.05 + lexis.rarity[terms]) ** 0.85,
        np.where(lexis.is_art[terms], 2.5, 1 - 0.5 * mentions.capitals),
        np.where(mentions.sizes > 1, 1.7, 1),
        np.where(lexis.is_vague[terms], 0.15, 1),
        np.where(terms < 0, 0.6, 1),
    ]
    score: Floats = np.prod(factors, axis=0) / 4
    return score


def _depth(corpus: Corpus, mentions: Mentions) -> Ints:
    """How many words into the opinion each first occurs."""
    starts = np.full(corpus.text_count, len(corpus))
    np.minimum.at(starts, mentions.texts, mentions.firsts)
    depth: Ints = mentions.firsts - starts[mentions.texts]
    return depth


def gold_features(
    corpus: Corpus, mentions: Mentions, lexis: Lexis, confidence: Floats, own: Flags | None = None
) -> Floats:
    """(mentions, features). In training, `own` takes each case's own label out of what is known of its phrases."""
    terms = mentions.terms
    chosen, seen = lexis.chosen[terms], lexis.seen[terms]
    if own is not None:
        chosen, seen = chosen - own, (seen - 1).clip(0)
    rate, known = np.log((chosen + 0.1) / (seen + 3)), chosen > 0
    ratio = np.log1p(lexis.ratios[terms])
    count, rarity, length = (
        np.log(mentions.counts),
        lexis.rarity[terms],
        np.log(np.diff(corpus.text_bounds)[mentions.texts] / 3000),
    )
    is_phrase = mentions.sizes > 1
    in_gold = [rate, known, np.log1p(chosen), np.log1p(seen), confidence, np.log(confidence + 0.01)]
    in_case = [
        count,
        mentions.counts == 1,
        np.log(mentions.spreads.astype(float)),
        np.log1p(_depth(corpus, mentions)) - 6,
    ]
    in_case += [mentions.standalone, mentions.capitals, mentions.in_headnote, length]
    in_collection = [rarity, rarity**2, ratio, ratio > 0, lexis.is_art[terms], lexis.is_vague[terms], terms < 0]
    joint = [count * rarity, count * known, count * is_phrase, known * is_phrase, known * rarity]
    columns = [*in_gold, *in_case, *in_collection, *joint, is_phrase, mentions.sizes > 2, np.ones(len(mentions))]
    return np.column_stack(columns).astype(np.float64)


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
