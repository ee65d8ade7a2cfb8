"""Hashed keys for lemmas, stems and runs of stems: what ranking counts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from xxhash import xxh3_64_digest

from .arrays import Ints, Keys
from .lexicon import STOP_WORDS, lemma, stem

_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class WordKeys:
    """The keys of some words, one each. A stop word's stem key is zero."""

    lemmas: Keys
    stems: Keys

    @classmethod
    def of(cls, words: Iterable[str]) -> "WordKeys":
        return cls.from_pairs(b"".join(map(key_pair, words)))

    @classmethod
    def from_pairs(cls, pairs: bytes) -> "WordKeys":
        keys = np.frombuffer(pairs, "<u8")
        return cls(keys[::2].copy(), keys[1::2].copy())


@lru_cache(1 << 18)
def key_pair(word: str) -> bytes:
    """A word's lemma key and stem key, eight bytes each."""
    base = lemma(word)
    stem_key = bytes(8) if word in STOP_WORDS else xxh3_64_digest(stem(base).encode())
    return xxh3_64_digest(base.encode()) + stem_key


def extend(prefixes: Keys, following: Keys) -> Keys:
    """The key of each sequence with one more word at its end."""
    keys = prefixes >> np.uint64(29)
    keys ^= prefixes
    keys *= _MIXER
    keys += following
    return keys


@dataclass(frozen=True)
class Grams:
    """Runs of one, two or three stems, each with the token that it starts at."""

    keys: Keys
    tokens: Ints


def ngrams(stems: Keys, groups: Ints) -> list[Grams]:
    """Unigrams, bigrams and trigrams over the stem of each token, stop words left out, none across groups."""
    tokens = np.flatnonzero(stems != 0)
    unigrams, groups = stems.take(tokens), groups.take(tokens)
    bigrams = extend(unigrams[:-1], unigrams[1:])
    trigrams = extend(bigrams[:-1], unigrams[2:])
    pairs, triples = groups[:-1] == groups[1:], groups[:-2] == groups[2:]
    return [
        Grams(unigrams, tokens),
        Grams(bigrams[pairs], tokens[:-1][pairs]),
        Grams(trigrams[triples], tokens[:-2][triples]),
    ]
