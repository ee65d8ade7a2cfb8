"""Many texts as one stream of words, without the texts themselves: what models learn from and are applied to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, Keys, bounds_of, owners
from noteup.analyzers.structure.parts import FRONT_MATTER, find_parts
from noteup.analyzers.text.characters import IS_SPACE, IS_UPPER, among
from noteup.analyzers.text.folding import merge_vocabularies
from noteup.analyzers.text.hashing import WordKeys, term_keys
from noteup.analyzers.text.tokens import Tokens
from noteup.analyzers.text.word_classes import WordClasses, tags_of

_FLAGS = ("capital", "joined", "hyphened", "parts")
_BOUNDS = ("sentence_bounds", "paragraph_bounds", "text_bounds")
BATCH_CHARS = 6_000_000
_MAY_FOLLOW_SPACE = IS_SPACE | among("*")  # more space, or a star page


@dataclass(frozen=True)
class Corpus:
    words: list[str]
    keys: WordKeys
    # Per token:
    terms: Ints
    capital: Flags
    joined: Flags  # to the token before, by nothing but space or a hyphen, within a sentence
    hyphened: Flags
    parts: Ints
    # As in Tokens:
    sentence_bounds: Ints
    paragraph_bounds: Ints
    text_bounds: Ints
    given_tags: list[str] = field(default_factory=list, kw_only=True)

    @classmethod
    def of_tokens(cls, tokens: Tokens) -> "Corpus":
        chars, starts = tokens.chars, tokens.starts
        gap_starts = np.append(0, tokens.ends)[:-1]
        first, narrow = chars.take(gap_starts), starts - gap_starts == 1
        hyphened = narrow & (first == ord("-"))
        spaced = _MAY_FOLLOW_SPACE.take(chars.take(gap_starts + 1)) & IS_SPACE.take(chars.take(starts - 1))
        joined = hyphened | (IS_SPACE.take(first) & (narrow | spaced))
        joined[tokens.sentence_bounds[:-1]] = False
        parts = np.repeat(find_parts(tokens), np.diff(tokens.sentence_bounds))
        bounds = tokens.sentence_bounds, tokens.paragraph_bounds, tokens.text_bounds
        return cls(
            tokens.words, tokens.keys, tokens.terms, IS_UPPER.take(chars.take(starts)), joined, hyphened, parts, *bounds
        )

    @classmethod
    def of(cls, texts: str | Iterable[str]) -> "Corpus":
        batches = _in_batches([texts] if isinstance(texts, str) else texts)
        return cls.concat([cls.of_tokens(Tokens(batch)) for batch in batches])

    @classmethod
    def concat(cls, parts: Sequence["Corpus"]) -> "Corpus":
        if len(parts) == 1:
            return parts[0]
        words, renumbered = merge_vocabularies([part.words for part in parts])
        keys = WordKeys(*np.empty((2, len(words)), np.uint64))
        for part, terms in zip(parts, renumbered, strict=True):
            keys.lemmas[terms], keys.stems[terms] = part.keys.lemmas, part.keys.stems
        terms = np.concatenate([terms.take(part.terms) for part, terms in zip(parts, renumbered, strict=True)])
        flags = [np.concatenate([getattr(part, name) for part in parts]) for name in _FLAGS]
        bounds = [bounds_of(np.concatenate([np.diff(getattr(part, name)) for part in parts])) for name in _BOUNDS]
        return cls(words, keys, terms, *flags, *bounds)

    def __len__(self) -> int:
        return len(self.terms)

    @property
    def text_count(self) -> int:
        return len(self.text_bounds) - 1

    @cached_property
    def texts(self) -> Ints:
        """The text of each token."""
        return owners(self.text_bounds)

    @cached_property
    def in_opinion(self) -> Flags:
        """Whether each token is the court's own, and not from a caption, headnote or list of counsel."""
        return ~FRONT_MATTER.take(self.parts)

    @cached_property
    def term_keys(self) -> Keys:
        """For each of `words`."""
        return term_keys(self.words, self.keys)

    @cached_property
    def tags(self) -> list[str]:
        """For each of `words`."""
        return self.given_tags or tags_of(self.words)

    def tagged_by(self, classes: WordClasses) -> "Corpus":
        return replace(self, given_tags=classes.tags_of(self.words))

    def head(self, count: int) -> "Corpus":
        """The first texts."""
        end = self.text_bounds[: count + 1][-1]
        tokens = {name: getattr(self, name)[:end] for name in ("terms", *_FLAGS)}
        bounds = {name: getattr(self, name)[getattr(self, name) <= end] for name in _BOUNDS}
        return replace(self, **tokens, **bounds)

    def written(self, first: int, size: int) -> str:
        """Some tokens with their capitals and hyphens."""
        pieces = []
        for token in range(first, first + size):
            word = self.words[self.terms[token]]
            pieces += ["-" if self.hyphened[token] else " ", word.capitalize() if self.capital[token] else word]
        return "".join(pieces[1:])


def _in_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        if size >= BATCH_CHARS:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    yield batch
