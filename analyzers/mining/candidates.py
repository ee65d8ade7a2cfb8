"""Runs of words that have the shape of a term, and how they are used in a corpus."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, Keys, run_bounds
from noteup.analyzers.text.hashing import WordKeys, extend, term_keys
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.wordlists import word_sets

from .corpus import Corpus

# Moens and Angheluta's shapes: N a noun or name, A an adjective, P a preposition.
PHRASE_SHAPES = ("NN", "AN", "NNN", "NPN", "ANN", "ANPN", "NPAN", "NPNPN")
PREPOSITIONS = frozenset("of in for by on to at with without against upon under from per".split())
_CLASS_OF_TAG = {"NN": "N", "NNS": "N", "NNP": "N", "NNPS": "N", "FW": "N", "JJ": "A", "JJR": "A"}
_EMPTY = word_sets("empty-words")
_BEFORE_NOUNS = frozenset("the a an of on for in such any no".split())
_NAME_SHARE = 0.97  # of a word's uses in mid-sentence have a capital


class WordUse:
    """What kind of word each of a corpus's `words` is."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.joined, self._starts = corpus, np.append(corpus.joined, False), dict[str, Ints]()
        self.classes = np.array(
            [ord(_class_of(*pair)) for pair in zip(corpus.words, corpus.tags, strict=True)], np.uint8
        )
        self.listed = {name: np.isin(corpus.term_keys, _keys_of(words)) for name, words in _EMPTY.items()}

    @cached_property
    def is_name(self) -> Flags:
        corpus = self.corpus
        inner = corpus.joined & corpus.in_opinion
        uses = np.bincount(corpus.terms[inner], minlength=len(corpus.words))
        return np.bincount(corpus.terms[inner & corpus.capital], minlength=len(uses)) >= _NAME_SHARE * uses

    def recognise_nouns(self) -> None:
        """Makes nouns of what the lexicon calls verbs but this corpus says after "the" or "of", such as "bail"."""
        corpus = self.corpus
        leads = (
            np.array([word in _BEFORE_NOUNS for word in corpus.words], bool).take(corpus.terms[:-1]) & corpus.joined[1:]
        )
        led, uses = (
            np.bincount(terms, minlength=len(corpus.words)) for terms in (corpus.terms[1:][leads], corpus.terms)
        )
        verbs = np.isin(corpus.tags, ["VB", "VBP", "VBZ"]) & (corpus.keys.stems != 0)
        self.classes[verbs & (led >= 3) & (led > 0.2 * uses)] = ord("N")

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

    def keys_at(self, tokens: Ints, size: int) -> Keys:
        return reduce(
            extend, (self.corpus.term_keys.take(self.corpus.terms.take(tokens + place)) for place in range(size))
        )

    def extended(self, tokens: Ints, sizes: Ints | int) -> Flags:
        """Whether a noun goes on from each of these runs, or a noun or adjective leads into it."""
        before, after = self.token_classes.take(tokens - 1), np.add(tokens, sizes)
        extended: Flags = self.joined.take(after) & (self.token_classes.take(after) == ord("N"))
        extended |= self.joined.take(tokens) & ((before == ord("N")) | (before == ord("A")))
        return extended


def head_of(shape: str) -> int:
    """The place of the noun that a phrase is about."""
    return (shape + "P").index("P") - 1


def vague_keys() -> Keys:
    return _keys_of(_EMPTY["alone"] | _EMPTY["anywhere"])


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
        corpus, tokens = use.corpus, use.starts_of(shape)
        tokens, bounds = group_by_key(use.keys_at(tokens, len(shape)), tokens)
        cases = np.add.reduceat(_changes(corpus.texts.take(tokens), bounds), bounds[:-1]) if len(tokens) else tokens
        common = cases >= least_cases
        tokens, counts = tokens[common.repeat(np.diff(bounds))], np.diff(bounds)[common]

        which = np.arange(len(counts)).repeat(counts)
        standalone = np.bincount(which[~use.extended(tokens, len(shape))], minlength=len(counts))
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
        named = use.is_name[terms].any(axis=1) & ~(use.listed["named"][terms[:, -1]] & is_phrase)
        capital = use.corpus.capital[self.examples + len(self.shape) - 1]
        named |= (
            capital
            & is_phrase
            & (use.listed["place"][terms[:, -1]] | use.listed["title"][terms[:, 0]] & (self.shape == "NN"))
        )
        vague = is_phrase & (terms[:, 0] == terms[:, -1])  # time to time
        vague |= use.listed["head" if is_phrase else "alone"][terms[:, head_of(self.shape)]]
        if "P" in self.shape:
            vague |= (
                use.listed["alone"][terms[:, -1]] & use.listed["alone"][terms[:, 0]] & (self.counts < 2 * self.cases)
            )
        meaningful: Flags = ~named & ~vague & (self.standalone >= (0.3 if is_phrase else 0.05) * self.counts)
        return meaningful


def group_by_key(keys: Keys, tokens: Ints) -> tuple[Ints, Ints]:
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
    places, bounds = group_by_key(extend(spellings, np.uint64(0)), np.arange(len(tokens)))
    firsts = places[bounds[:-1]]
    ranked = firsts[np.lexsort((firsts, -np.diff(bounds), which[firsts]))]
    return tokens.take(ranked[run_bounds(which[ranked])[:-1]])
