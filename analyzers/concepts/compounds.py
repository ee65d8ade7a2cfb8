"""Compounds that are written both ways, such as "anti-trust" and "antitrust"."""

from dataclasses import dataclass

import numpy as np

from noteup.analyzers.arrays.pairs import distinct_pairs, pack, unpack
from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.arrays.ranges import Keys
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.vocabulary import Vocabulary

from .collocations import least_cases


@dataclass(frozen=True)
class Compounds:
    """Whoever asks for the sorted gram key `asked[n]` also means `labels[n]`, whose key is `meant[n]`."""

    asked: Keys
    meant: Keys
    labels: Strings

    @classmethod
    def mine(cls, corpus: Corpus) -> "Compounds":
        usable = (corpus.keys.stems != 0) & np.array([word.isalpha() and len(word) > 1 for word in corpus.words], bool)
        seconds = np.flatnonzero(corpus.hyphened & corpus.in_opinion)
        seconds = seconds[usable[corpus.terms[seconds - 1]] & usable[corpus.terms[seconds]]]
        pairs, which = np.unique(pack(corpus.terms[seconds - 1], corpus.terms[seconds]), return_inverse=True)
        cases = np.bincount(distinct_pairs(which, corpus.texts[seconds])[0])
        lefts, rights = unpack(pairs[cases >= least_cases(corpus)])
        halves = [(corpus.words[left], corpus.words[right]) for left, right in zip(lefts, rights, strict=True)]

        labels = [*map("-".join, halves), *map("".join, halves)]
        meant = Vocabulary.of(labels).gram_keys
        asked = np.roll(meant, len(halves))
        asked, firsts = np.unique(asked, return_index=True)
        return cls(asked, meant[firsts], Strings.of(labels[first] for first in firsts.tolist()))
