"""The words of some texts as arrays, before their sentences are known."""

from bisect import bisect_left
from collections.abc import Collection, Container, Sequence
from functools import cached_property

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, bounds_of, owners

from .characters import narrow
from .folding import spell_words
from .hashing import WordKeys
from .word_spans import find_words

_SEPARATOR = "\0\0\0\0"


class Words:
    """The texts are joined into one `text`, and text `n` is tokens `text_bounds[n]:text_bounds[n + 1]`."""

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
