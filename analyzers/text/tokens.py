"""The one tokeniser: texts in, arrays out."""

from functools import cached_property

from noteup.analyzers.arrays.ranges import Ints, owners

from .folding import fold
from .sentences import find_boundaries
from .words import Words


class Tokens(Words):
    """The words and sentences of one text, or of many at once, which is much faster.

    Texts, paragraphs and sentences are given as bounds: sentence `n` is tokens
    `sentence_bounds[n]:sentence_bounds[n + 1]`. They nest, and only a text can be empty.

    >>> tokens = Tokens("See Lane v. Marsh. It binds us.")
    >>> tokens.spelled(), tokens.sentence_bounds.tolist()
    (['see', 'lane', 'v', 'marsh', 'it', 'binds', 'us'], [0, 4, 7])
    """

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


def split_words(text: str) -> list[str]:
    """`Tokens(text).spelled()`, without the cost of arrays for a few plain words."""
    if text.isascii() and text.replace(" ", "").isalpha():
        return [fold(word) for word in text.split()]
    return Tokens(text).spelled()
