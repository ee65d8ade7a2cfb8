"""The one tokeniser: texts in, arrays out."""

from bisect import bisect_left
from collections.abc import Collection, Container, Sequence
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, bounds_of, owners

from .characters import narrow
from .folding import fold, spell_words
from .hashing import WordKeys
from .sentences import find_boundaries
from .word_spans import find_words

_SEPARATOR = "\0\0\0\0"


class Tokens:
    """The words of one text, or of many at once, which is much faster.

    Texts, paragraphs and sentences are given as bounds: sentence `n` is tokens
    `sentence_bounds[n]:sentence_bounds[n + 1]`. They nest, and only a text can be empty.

    >>> tokens = Tokens("See Lane v. Marsh. It binds us.")
    >>> tokens.spelled(), tokens.sentence_bounds.tolist()
    (['see', 'lane', 'v', 'marsh', 'it', 'binds', 'us'], [0, 4, 7])
    """

    def __init__(self, texts: str | Sequence[str], mended: Container[int] | None = None) -> None:
        texts = [texts] if isinstance(texts, str) else texts
        self.text = _SEPARATOR.join(texts)
        self.text_offsets = bounds_of([len(text) + len(_SEPARATOR) for text in texts])
        self.data = narrow(self.text)
        self.chars = np.frombuffer(self.data, np.uint8)
        # Per token: its offsets in `text`, and its place in `words`, the sorted distinct words.
        self.starts, self.ends, self.mended = find_words(self.data, mended)
        self.words, self.terms = spell_words(self.text, self.data, self.starts, self.ends)
        self.text_bounds: Ints = self.starts.searchsorted(self.text_offsets)

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def _boundaries(self) -> tuple[Ints, Ints]:
        return find_boundaries(self)

    @property
    def sentence_bounds(self) -> Ints:
        return self._boundaries[0]

    @property
    def paragraph_bounds(self) -> Ints:
        return self._boundaries[1]

    @cached_property
    def sentences(self) -> Ints:
        """The sentence of each token."""
        return owners(self.sentence_bounds)

    @cached_property
    def texts(self) -> Ints:
        """The text of each token."""
        return owners(self.text_bounds)

    @cached_property
    def keys(self) -> WordKeys:
        """The keys of each of `words`."""
        return WordKeys.of(self.words)

    def words_among(self, wanted: Collection[str]) -> Flags:
        """For each of `words`, whether it is wanted."""
        flags = np.zeros(len(self.words), bool)
        for word in wanted:
            place = bisect_left(self.words, word)
            if place < len(flags) and self.words[place] == word:
                flags[place] = True
        return flags

    def spelled(self) -> list[str]:
        return [self.words[term] for term in self.terms.tolist()]


def split_words(text: str) -> list[str]:
    """`Tokens(text).spelled()`, without the cost of arrays for a few plain words."""
    if text.isascii() and text.replace(" ", "").isalpha():
        return [fold(word) for word in text.split()]
    return Tokens(text).spelled()
