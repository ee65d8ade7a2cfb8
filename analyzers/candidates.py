"""Runs of words that have the shape of a term, and how they are used in a corpus."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from .arrays import Flags, Ints, Keys, run_bounds
from .corpus import Corpus
from .keys import WordKeys, extend, term_keys
from .lexicon import STOP_WORDS
from .wordclasses import tags_of
from .wordlists import word_sets

# Moens and Angheluta's shapes: N a noun or name, A an adjective, P a preposition.
PHRASE_SHAPES = ("NN", "AN", "NNN", "NPN", "ANN", "ANPN", "NPAN", "NPNPN")
PREPOSITIONS = frozenset("of in for by on to at with without against upon under from per".split())
_CLASS_OF_TAG = {"NN": "N", "NNS": "N", "NNP": "N", "NNPS": "N", "FW": "N", "JJ": "A", "JJR": "A"}
_EMPTY = word_sets("empty-words")
_NAME_SHARE = 0.97  # of a word's uses in mid-sentence have a capital


class WordUse:
    """What kind of word each of a corpus's `words` is."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.joined, self._starts = corpus, np.append(corpus.joined, False), dict[str, Ints]()
        self.tags = tags_of(corpus.words)
        self.classes = np.array([ord(_class_of(*pair)) for pair in zip(corpus.words, self.tags, strict=True)], np.uint8)
        self.listed = {name: np.isin(corpus.term_keys, _keys_of(words)) for name, words in _EMPTY.items()}
        inner = corpus.joined & corpus.in_opinion
        uses = np.bincount(corpus.terms[inner], minlength=len(corpus.words))
        self.is_name = np.bincount(corpus.terms[inner & corpus.capital], minlength=len(uses)) >= _NAME_SHARE * uses

    @cached_property
    def token_classes(self) -> Ints:
        """The class of each token that may be part of a term, else zero; with room to look ahead."""
        classes = np.where(self.listed["anywhere"], 0, self.classes).take(self.corpus.terms)
        return np.concatenate([classes * self.corpus.in_opinion, np.zeros(8, np.uint8)])

    def starts_of(self, shape: str) -> Ints:
        """The tokens at which a run of these classes begins."""
        if len(shape) == 1:
            return np.flatnonzero(self.token_classes == ord(shape))
        if shape[:-1] not in self._starts:
            self._starts[shape[:-1]] = self.starts_of(shape[:-1])
        tokens = self._starts[shape[:-1]]
        last = tokens + len(shape) - 1
        return tokens.compress((self.token_classes.take(last) == ord(shape[-1])) & self.joined.take(last))


def _keys_of(words: frozenset[str]) -> Keys:
    return term_keys(list(words), WordKeys.of(words))


def _class_of(word: str, tag: str) -> str:
    if word in PREPOSITIONS:
        return "P"
    return "-" if word in STOP_WORDS or (len(word) < 3 and word not in ("ex", "ad")) else _CLASS_OF_TAG.get(tag, "-")


@dataclass(frozen=True)
class Candidates:
    """The distinct runs of one shape. Per run: the first token of its commonest spelling, and its counts."""

    shape: str
    examples: Ints
    counts: Ints
    cases: Ints
    standalone: Ints  # occurrences that no noun or adjective extends

    @classmethod
    def gather(cls, use: WordUse, shape: str, least_cases: int) -> "Candidates":
        corpus, classes, joined = use.corpus, use.token_classes, use.joined
        tokens = use.starts_of(shape)
        keys = reduce(extend, (corpus.term_keys.take(corpus.terms.take(tokens + place)) for place in range(len(shape))))
        tokens, bounds = _group(keys, tokens)
        cases = np.add.reduceat(_changes(corpus.texts.take(tokens), bounds), bounds[:-1]) if len(tokens) else tokens
        common = cases >= least_cases
        tokens, counts = tokens[common.repeat(np.diff(bounds))], np.diff(bounds)[common]

        which, before, after = np.arange(len(counts)).repeat(counts), classes.take(tokens - 1), tokens + len(shape)
        extended = joined.take(after) & (classes.take(after) == ord("N"))
        extended |= joined.take(tokens) & ((before == ord("N")) | (before == ord("A")))
        standalone = np.bincount(which[~extended], minlength=len(counts))
        return cls(shape, _commonest_spellings(corpus, which, tokens, len(shape)), counts, cases[common], standalone)

    def where(self, chosen: Flags) -> "Candidates":
        columns = self.examples, self.counts, self.cases, self.standalone
        return Candidates(self.shape, *(column[chosen] for column in columns))

    def terms(self, corpus: Corpus) -> Ints:
        """(runs, words)"""
        return corpus.terms[self.examples[:, None] + np.arange(len(self.shape))]

    def labels(self, corpus: Corpus) -> list[str]:
        return [corpus.written(first, len(self.shape)) for first in self.examples.tolist()]

    def meaningful(self, use: WordUse) -> Flags:
        """Not a name, not a turn of speech, and not just a piece of something longer."""
        terms, is_phrase = self.terms(use.corpus), len(self.shape) > 1
        head = (self.shape + "P").index("P") - 1
        named = use.is_name[terms].any(axis=1) & ~(use.listed["named"][terms[:, -1]] & is_phrase)
        capital = use.corpus.capital[self.examples + len(self.shape) - 1]
        named |= (
            capital
            & is_phrase
            & (use.listed["place"][terms[:, -1]] | use.listed["title"][terms[:, 0]] & (self.shape == "NN"))
        )
        vague = is_phrase & (terms[:, 0] == terms[:, -1])  # time to time
        vague |= use.listed["head" if is_phrase else "alone"][terms[:, head]]
        if "P" in self.shape:
            vague |= (
                use.listed["alone"][terms[:, -1]] & use.listed["alone"][terms[:, 0]] & (self.counts < 2 * self.cases)
            )
        meaningful: Flags = ~named & ~vague & (self.standalone >= (0.3 if is_phrase else 0.05) * self.counts)
        return meaningful


def _group(keys: Keys, tokens: Ints) -> tuple[Ints, Ints]:
    """The tokens in order of key, and the bounds of each key's. One plain sort is far faster than an argsort."""
    bits = np.uint64(max(len(tokens).bit_length(), 1))
    packed = keys >> bits << bits | np.arange(len(tokens), dtype=np.uint64)
    packed.sort()
    return tokens.take((packed & ~(~np.uint64(0) << bits)).view(np.int64)), run_bounds(packed >> bits)


def _changes(values: Ints, bounds: Ints) -> Ints:
    """One where a value differs from the one before it, or opens a group."""
    changes = np.append(1, np.diff(values) != 0)
    changes[bounds[:-1]] = 1
    return changes


def _commonest_spellings(corpus: Corpus, which: Ints, tokens: Ints, size: int) -> Ints:
    """For each group, the earliest token of its commonest spelling."""
    spellings = np.zeros(len(tokens), np.uint64)
    for at in (tokens + place for place in range(size)):
        look = corpus.terms.take(at) * 4 + corpus.capital.take(at) * 2 + (corpus.hyphened.take(at) & (at > tokens))
        spellings = extend(spellings, look.astype(np.uint64))
    places, bounds = _group(extend(spellings, np.uint64(0)), np.arange(len(tokens)))
    firsts = places[bounds[:-1]]
    ranked = firsts[np.lexsort((firsts, -np.diff(bounds), which[firsts]))]
    return tokens.take(ranked[run_bounds(which[ranked])[:-1]])
