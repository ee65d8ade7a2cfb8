"""Conceptual phrases (Moens and Angheluta, 2003): the events are adjacent words, and every pair must pass."""

from dataclasses import dataclass

import numpy as np

from noteup.analyzers.arrays.pairs import pack
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints
from noteup.analyzers.mining.candidates import PHRASE_SHAPES, Candidates, WordUse
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.likelihood import SIGNIFICANT, attraction
from noteup.analyzers.mining.vocabulary import Vocabulary


@dataclass(frozen=True)
class Terms:
    """Phrases, strongest first, and then single nouns, whose ratio is zero."""

    vocabulary: Vocabulary
    ratios: Floats
    cases: Ints  # how many each occurs in


def least_cases(corpus: Corpus) -> int:
    """What only a case or two says is their facts, not the law's vocabulary."""
    return 1 if corpus.text_count < 5 else 2 if corpus.text_count < 500 else 3


def mine_terms(corpus: Corpus) -> Terms:
    use, counts = WordUse(corpus), _WordCounts(corpus)
    use.recognise_nouns()
    labels, ratios, cases = [], [], []
    for shape in (*PHRASE_SHAPES, "N"):
        found = Candidates.gather(use, shape, least_cases(corpus))
        found = found.where(found.meaningful(use))
        ratio = counts.phrase_ratios(found) if len(shape) > 1 else np.zeros(len(found.counts))
        passed = ratio > SIGNIFICANT if len(shape) > 1 else counts.mostly_nouns(found)
        labels += found.where(passed).labels(corpus)
        ratios.append(ratio[passed])
        cases.append(found.cases[passed])
    order = np.argsort(-np.concatenate(ratios), kind="stable")
    # A word whose singular and plural differ in class gives one term two shapes.
    order = order[np.sort(np.unique(Vocabulary.of(labels).keys[order], return_index=True)[1])]
    vocabulary = Vocabulary.of([labels[number] for number in order])
    return Terms(
        vocabulary, np.concatenate(ratios)[order].astype(np.float32), np.concatenate(cases)[order].astype(np.int32)
    )


class _WordCounts:
    """Counts of words, singular and plural together, and of adjacent pairs, in the opinions."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._word_of = np.unique(corpus.term_keys, return_inverse=True)[1].astype(np.int64)
        words = self._word_of.take(corpus.terms)
        self._singles = np.bincount(words[corpus.in_opinion], minlength=len(corpus.words))
        self._pairs = pack(words[:-1], words[1:])[(corpus.joined & corpus.in_opinion)[1:]]
        self._pairs.sort()

    def mostly_nouns(self, found: Candidates) -> Flags:
        """The word "sittings" is a noun, but would also find every "sitting" as a verb."""
        mostly: Flags = 2 * found.counts > self._singles[self._word_of[found.terms(self._corpus)[:, 0]]]
        return mostly

    def phrase_ratios(self, found: Candidates) -> Floats:
        """The ratio of a phrase's first and last word meeting in it; zero if any adjacent pair fails."""
        words = self._word_of[found.terms(self._corpus)]
        singles, events = self._singles[words], self._singles.sum()
        pairs = pack(words[:, :-1], words[:, 1:])
        both = self._pairs.searchsorted(pairs, "right") - self._pairs.searchsorted(pairs)
        passes = (attraction(both, singles[:, :-1], singles[:, 1:], events) > SIGNIFICANT).all(axis=1)
        return np.where(passes, attraction(found.counts, singles[:, 0], singles[:, -1], events), 0)
