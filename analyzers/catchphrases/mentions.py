"""The phrases that could be a case's catchphrases, and how the case uses each."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from noteup.analyzers.arrays.hash_table import lookup
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, Keys, bounds_of, owners, spread
from noteup.analyzers.mining.candidates import WordUse, group_by_key, head_of
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.vocabulary import Occurrences, Vocabulary
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.hashing import extend

from .crf import BEGIN, CRF, INSIDE, Sentences

_OPEN_SHAPES = ("NN", "AN", "NNN", "ANN", "NPN", "ANPN", "NPAN")
_STRETCHES = 8


@dataclass(frozen=True)
class Mentions:
    """One entry for each phrase in each text."""

    texts: Ints
    terms: Ints  # in the vocabulary, or -1
    keys: Keys
    sizes: Ints
    firsts: Ints  # the token of its first occurrence in the opinion
    counts: Ints
    spreads: Ints  # how many eighths of the text it occurs in
    standalone: Floats  # the share of occurrences that no noun or adjective extends
    capitals: Floats  # and the share whose last word has a capital
    in_headnote: Flags

    @classmethod
    def gather(cls, corpus: Corpus, vocabulary: Vocabulary) -> "Mentions":
        """The vocabulary's terms, and any other phrase in the shape of a term that a text repeats."""
        use = WordUse(corpus)
        found, keys = _occurrences(use, vocabulary)
        places, bounds = group_by_key(
            extend(extend(keys, corpus.texts[found.tokens].astype(np.uint64)), np.uint64(0)), np.arange(len(keys))
        )
        found, keys, which = found.where(places), keys[places], owners(bounds)
        tokens, count, heads = found.tokens, len(bounds) - 1, bounds[:-1]
        texts, in_opinion = corpus.texts[tokens], corpus.in_opinion[tokens]

        def total(values: Flags) -> Ints:
            return np.bincount(which[values], minlength=count)

        firsts = np.full(count, len(corpus))
        np.minimum.at(firsts, which[in_opinion], tokens[in_opinion])
        stretch = _STRETCHES * (tokens - corpus.text_bounds[texts]) // np.diff(corpus.text_bounds)[texts]
        stretches = np.zeros(count, np.int64)
        np.bitwise_or.at(stretches, which, 1 << stretch)
        counts = np.diff(bounds)
        mentions = cls(
            texts[heads],
            found.terms[heads],
            keys[heads],
            found.sizes[heads],
            firsts,
            counts,
            np.bitwise_count(stretches),
            total(~use.extended(tokens, found.sizes)) / counts,
            total(corpus.capital[tokens + found.sizes - 1] & (corpus.joined[tokens] | (found.sizes > 1))) / counts,
            total(corpus.parts[tokens] == Part.HEADNOTE) > 0,
        )
        is_term = (mentions.counts > 1) & (mentions.standalone > 0.5) & (mentions.capitals < 0.5)
        return mentions.where((firsts < len(corpus)) & ((mentions.terms >= 0) | is_term))

    def __len__(self) -> int:
        return len(self.texts)

    def where(self, chosen: Flags | Ints) -> "Mentions":
        return Mentions(*(getattr(self, column.name)[chosen] for column in fields(self)))

    def confidence(self, corpus: Corpus, crf: CRF) -> Floats:
        """The mean marginal of each phrase's B and I tags, where it first occurs. No other sentence is tagged."""
        sentences = Sentences(corpus, np.unique(corpus.sentence_bounds.searchsorted(self.firsts, "right") - 1))
        sizes = self.sizes.astype(np.int64)
        tags = np.full(sizes.sum(), INSIDE)
        tags[bounds_of(sizes)[:-1]] = BEGIN
        marginals = crf.marginals(sentences)[spread(sentences.tokens.searchsorted(self.firsts), sizes), tags]
        confidence: Floats = np.bincount(owners(bounds_of(sizes)), marginals, len(self)) / sizes
        return confidence


def _occurrences(use: WordUse, vocabulary: Vocabulary) -> tuple[Occurrences, Keys]:
    corpus, known = use.corpus, vocabulary.find(use.corpus)
    columns: list[Any] = [(known.terms, known.tokens, known.sizes, vocabulary.keys[known.terms])]
    for shape in _OPEN_SHAPES:
        tokens = use.starts_of(shape)
        keys = use.keys_at(tokens, len(shape))
        new = (lookup(vocabulary.keys, keys) < 0) & ~use.listed["head"][corpus.terms[tokens + head_of(shape)]]
        columns.append((np.full(new.sum(), -1), tokens[new], np.full(new.sum(), len(shape), np.int8), keys[new]))
    *occurrences, keys = map(np.concatenate, zip(*columns, strict=True))
    return Occurrences(*occurrences), keys
