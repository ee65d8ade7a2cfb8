"""The folded spelling of each word, worked out once per distinct word."""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from noteup.analyzers.arrays.hash_table import HashTable
from noteup.analyzers.arrays.ranges import Ints, bounds_of, locate, spread

from .characters import among
from .hashing import extend

_BYTE_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_HIGH_BITS = np.uint64(0x8080808080808080)
_MIXER = np.uint64(0xC2B2AE3D27D4EB4F)
_NEEDS_FOLDING = ~among(string.ascii_lowercase + "123456789\0")

_SAME_WORD = {"vs": "v", "versus": "v"}
_PLAIN_LETTERS = str.maketrans(
    {"‘": "'", "’": "'", "ʼ": "'", "′": "'", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
_UNSPOKEN = re.compile(
    r"""[\s\-‐‑‒–−\u0300-\u036f\xad\u200b-\u200d\u2060\ufeff]  # gaps, hyphens, accents, invisible marks
      | (?<!\d) \.                                             # the dots of U.S.C
      | ^ 0+ (?= [1-9]\d* $ )                                  # the zeros of docket number 0042""",
    re.VERBOSE,
)


def fold(word: str) -> str:
    """The one spelling under which a word is indexed.

    >>> [fold(word) for word in ["Café", "U. S. C", "498-A", "vs"]]
    ['cafe', 'usc', '498a', 'v']
    """
    word = word.lower() if word.isascii() and word.isalpha() else _fold_unusual(word)
    return _SAME_WORD.get(word, word)


def keyword(label: str) -> str:
    """The term under which a whole label, such as a concept or a category, is indexed."""
    return " ".join(map(fold, re.findall(r"\w+(?:['’]\w+)*", label)))


def fold_pattern(pattern: str) -> str:
    """A wildcard pattern with the letters folded and all else kept.

    >>> fold_pattern("Café*"), fold_pattern("O’Ne?l")
    ('cafe*', "o'ne?l")
    """
    return re.sub(r"[^\s*?!\[\]]+", lambda letters: _fold_unusual(letters[0]), pattern)


@lru_cache(1 << 17)
def _fold_unusual(word: str) -> str:
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold())
    return _UNSPOKEN.sub("", plain.translate(_PLAIN_LETTERS)) or word


def spell_words(text: str, data: bytes, starts: Ints, ends: Ints) -> tuple[list[str], Ints]:
    """The distinct folded words in order, and for each token its place among them."""
    lowered, sizes = data.lower(), ends - starts
    examples, groups = _group_by_bytes(lowered, starts, sizes)
    starts, sizes = starts[examples], sizes[examples]
    letters, bounds = np.frombuffer(lowered, np.uint8)[spread(starts, sizes + 1)], bounds_of(sizes + 1)
    letters[bounds[1:] - 1] = 0
    spellings = letters.tobytes().decode("latin-1").split("\0")[:-1]
    # Lowering is all the folding that most words need.
    is_odd = np.bincount(locate(bounds, np.flatnonzero(_NEEDS_FOLDING.take(letters))), minlength=len(sizes)) > 0
    is_odd |= letters[bounds[:-1]] == ord("v")  # vs, versus
    odd = np.flatnonzero(is_odd)
    for place, start, end in zip(odd.tolist(), starts[odd].tolist(), (starts + sizes)[odd].tolist(), strict=True):
        spellings[place] = fold(text[start:end])
    words, (numbers,) = merge_vocabularies([spellings])
    return words, numbers.take(groups)


def merge_vocabularies(vocabularies: Sequence[list[str]]) -> tuple[list[str], list[Ints]]:
    """The sorted words of them all, and for each vocabulary the new numbers of its words."""
    words = sorted(dict.fromkeys(chain.from_iterable(vocabularies)))  # unlike a set, this keeps sorted runs
    number_of = dict(zip(words, range(len(words)), strict=True))
    return words, [np.fromiter(map(number_of.__getitem__, each), np.int32, len(each)) for each in vocabularies]


def _group_by_bytes(data: bytes, starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """An example token for each group with the same bytes, roughly in their order; and every token's group.

    A word of up to eight bytes is one 64-bit number, and one of up to sixteen is a hash of two. Longer words, and
    those beyond ASCII, are each a group of their own.
    """
    octets: Ints = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    keys = octets[starts]
    keys &= _BYTE_MASKS.take(sizes, mode="clip")
    odd, long = np.flatnonzero(keys & _HIGH_BITS != 0), np.flatnonzero(sizes > 8)
    tails = octets[starts[long] + 8] & _BYTE_MASKS.take(sizes[long] - 8, mode="clip")
    odd = np.append(odd, long[(tails & _HIGH_BITS != 0) | (sizes[long] > 16)])
    keys[long] = extend(keys[long], np.uint64(0)) ^ extend(tails, np.uint64(0)) * _MIXER
    keys[odd] = odd << 8 | 0x80  # as no ASCII word is

    representatives = HashTable(keys).representatives()
    examples = np.flatnonzero(representatives == np.arange(len(keys), dtype=np.int32))
    examples = examples[octets[starts[examples]].byteswap().argsort()]
    group_of = np.empty(len(keys), np.int32)
    group_of[examples] = np.arange(len(examples))
    return examples, group_of.take(representatives)
