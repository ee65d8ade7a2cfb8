"""A list of terms, each of one or more words, and finding them in a corpus. Singular and plural are one term."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.hash_table import lookup
from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import Flags, Ints, Keys, bounds_of, owners, spread
from noteup.analyzers.text.hashing import Family, WordKeys, extend, in_family, term_keys
from noteup.analyzers.text.tokens import Tokens

from .corpus import Corpus

KeyWords = Callable[[list[str]], WordKeys]


@dataclass(frozen=True)
class Occurrences:
    """Which term, its first token and its number of words; in order of first token, longest first."""

    terms: Ints
    tokens: Ints
    sizes: Ints

    def where(self, chosen: Flags | Ints) -> "Occurrences":
        return Occurrences(self.terms[chosen], self.tokens[chosen], self.sizes[chosen])

    def outermost(self) -> Flags:
        """Whether each lies inside no other."""
        ends = self.tokens + self.sizes
        outermost: Flags = ends > np.append(0, np.maximum.accumulate(ends))[:-1]
        return outermost


@dataclass(frozen=True)
class Vocabulary:
    labels: Strings  # as people write them
    prefixes: Ragged  # per term: the key of its first word, of its first two, and so on to its own key
    gram_keys: Keys  # of its lemma or of up to three stems, by which an index ranks it

    @classmethod
    def of(cls, labels: Sequence[str], key_words: KeyWords = WordKeys.of) -> "Vocabulary":
        tokens = Tokens(labels)
        keys, bounds = key_words(tokens.words), tokens.text_bounds
        stems = keys.stems[tokens.terms]
        content = Ragged(stems[stems != 0], bounds_of(stems != 0)[bounds])
        prefixes = _running_keys(Ragged(term_keys(tokens.words, keys)[tokens.terms], bounds))
        sizes = np.minimum(content.sizes, Family.TRIGRAM)
        grams = _running_keys(Ragged(content.values[spread(content.bounds[:-1], sizes)], bounds_of(sizes)))
        lemmas = Ragged(keys.lemmas[tokens.terms][stems != 0], content.bounds)
        gram_keys = np.where(sizes > 1, in_family(sizes, _last(grams)), in_family(Family.LEMMA, _last(lemmas)))
        return cls(Strings.of(labels), prefixes, gram_keys)

    def __len__(self) -> int:
        return len(self.labels)

    def __add__(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(
            Strings.concat([self.labels, other.labels]),
            Ragged.concat([self.prefixes, other.prefixes]),
            np.concatenate([self.gram_keys, other.gram_keys]),
        )

    @cached_property
    def sizes(self) -> Ints:
        return self.prefixes.sizes

    @cached_property
    def keys(self) -> Keys:
        return _last(self.prefixes)

    def numbers_of(self, other: "Vocabulary") -> Ints:
        """Where each of another's terms stands in this one, or -1."""
        return lookup(self.keys, other.keys)

    def find(self, corpus: Corpus) -> Occurrences:
        """Every occurrence, those within longer terms too. Only runs that begin some term are extended."""
        prefixes = np.unique(self.prefixes.values)
        term_of_prefix = lookup(self.keys, prefixes)
        goes_on = np.zeros(len(prefixes), bool)
        goes_on[
            prefixes.searchsorted(np.delete(self.prefixes.values, self.prefixes.bounds[1:][self.sizes > 0] - 1))
        ] = True
        joined = np.append(corpus.joined, False)

        places = lookup(prefixes, corpus.term_keys).take(corpus.terms)
        tokens, found = np.flatnonzero(places >= 0), []
        places = places[tokens]
        for size in range(1, int(self.sizes.max(initial=1)) + 1):
            terms = term_of_prefix[places]
            found.append((terms[terms >= 0], tokens[terms >= 0], np.full((terms >= 0).sum(), size, np.int8)))
            more = goes_on[places] & joined[tokens + size]
            tokens = tokens[more]
            places = lookup(prefixes, extend(prefixes[places[more]], corpus.term_keys[corpus.terms[tokens + size]]))
            tokens, places = tokens[places >= 0], places[places >= 0]
        occurrences = Occurrences(*map(np.concatenate, zip(*reversed(found), strict=True)))
        return occurrences.where(np.argsort(occurrences.tokens, kind="stable"))


def _running_keys(words: Ragged) -> Ragged:
    keys, depth = words.values.copy(), np.arange(len(words.values)) - words.bounds[owners(words.bounds)]
    for level in range(1, int(depth.max(initial=0)) + 1):
        at = np.flatnonzero(depth == level)
        keys[at] = extend(keys[at - 1], keys[at])
    return Ragged(keys, words.bounds)


def _last(rows: Ragged) -> Keys:
    """Zero for an empty row."""
    padded = np.concatenate([np.zeros(1, np.uint64), rows.values])
    return np.where(rows.sizes > 0, padded[rows.bounds[1:]], np.uint64(0))
