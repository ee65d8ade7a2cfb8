"""Hashed keys for lemmas, stems and runs of stems: what ranking counts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from xxhash import xxh3_64_digest

from noteup.analyzers.arrays.ranges import Ints, Keys

from .lemmas import STOP_WORDS, lemma, stem

FAMILY_SHIFT = 61
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Family(IntEnum):
    """What a key in an index's postings is the key of."""

    LEMMA = 0
    STEM = 1
    BIGRAM = 2
    TRIGRAM = 3
    OPENING = 4  # a stem near the start of the opinion, where a court says what the case is about


def in_family(family: int | Ints, keys: Keys) -> Keys:
    """The keys with their family in the top three bits."""
    return keys >> 64 - FAMILY_SHIFT | np.asarray(family, np.uint64) << FAMILY_SHIFT


@dataclass(frozen=True)
class WordKeys:
    """The keys of some words, one each. A stop word's stem key is zero."""

    lemmas: Keys
    stems: Keys

    @classmethod
    def of(cls, words: Iterable[str], pair_of: Callable[[str], bytes] | None = None) -> "WordKeys":
        keys = np.frombuffer(b"".join(map(pair_of or key_pair, words)), "<u8")
        return cls(keys[::2], keys[1::2])


@lru_cache(1 << 18)
def key_pair(word: str) -> bytes:
    """A word's lemma key and stem key, eight bytes each."""
    base = lemma(word)
    stem_key = bytes(8) if word in STOP_WORDS else xxh3_64_digest(stem(base).encode())
    return xxh3_64_digest(base.encode()) + stem_key


def hash_words(words: Iterable[str]) -> Keys:
    return np.frombuffer(b"".join([xxh3_64_digest(word.encode()) for word in words]), "<u8")


def term_keys(words: Sequence[str], keys: WordKeys) -> Keys:
    """Keys that only singular and plural share: "writs" is "writ", but a "lower court" is no "low court"."""
    return np.where(
        np.array([word.endswith(("s", "men", "ren")) for word in words], bool), keys.lemmas, hash_words(words)
    )


def extend(prefixes: Keys, following: Keys | np.uint64) -> Keys:
    """The key of each sequence with one more word at its end."""
    keys = prefixes >> 29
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
    bigrams, trigrams = _longer_grams(unigrams)
    pairs, triples = groups[:-1] == groups[1:], groups[:-2] == groups[2:]
    return [
        Grams(in_family(Family.STEM, unigrams), tokens),
        Grams(in_family(Family.BIGRAM, bigrams[pairs]), tokens[:-1][pairs]),
        Grams(in_family(Family.TRIGRAM, trigrams[triples]), tokens[:-2][triples]),
    ]


def pair_keys(stems: Keys) -> Keys:
    """The bigrams of a query's stems."""
    return in_family(Family.BIGRAM, extend(stems[:-1], stems[1:]))


def term_gram_keys(words: WordKeys) -> Keys:
    """The keys by which a query's words could be concepts: lemmas, then bigrams and trigrams."""
    content = words.stems != 0
    runs = words.lemmas[content] if content.any() else words.lemmas, *_longer_grams(words.stems[content])
    return np.concatenate(list(map(in_family, (Family.LEMMA, Family.BIGRAM, Family.TRIGRAM), runs)))


def _longer_grams(stems: Keys) -> tuple[Keys, Keys]:
    bigrams = extend(stems[:-1], stems[1:])
    return bigrams, extend(bigrams[:-1], stems[2:])
