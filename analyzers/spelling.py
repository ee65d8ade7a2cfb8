"""The folded spelling of each word, worked out once per distinct word."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .arrays import Ints

_BYTE_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_HIGH_BITS = np.uint64(0x8080808080808080)
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)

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


@lru_cache(1 << 17)
def _fold_unusual(word: str) -> str:
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold())
    return _UNSPOKEN.sub("", plain.translate(_PLAIN_LETTERS)) or word


def spell_words(text: str, data: bytes, starts: Ints, ends: Ints) -> tuple[list[str], Ints]:
    """The distinct folded words in order, and for each token its place among them."""
    examples, example_of = _group_by_bytes(data.lower(), starts, ends - starts)
    spans = zip(starts[examples].tolist(), ends[examples].tolist(), strict=True)
    spellings = [fold(text[start:end]) for start, end in spans]
    words, (numbers,) = merge_vocabularies([spellings])
    terms = np.empty(len(starts), np.int32)
    terms[examples] = numbers
    return words, terms.take(example_of)


def merge_vocabularies(vocabularies: Sequence[list[str]]) -> tuple[list[str], list[Ints]]:
    """The sorted words of them all, and for each vocabulary the new numbers of its words."""
    words = sorted(set().union(*vocabularies))
    number_of = dict(zip(words, range(len(words)), strict=True))
    return words, [np.fromiter(map(number_of.__getitem__, each), np.int32, len(each)) for each in vocabularies]


def _group_by_bytes(data: bytes, starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Some example tokens, and for every token an example with the very same bytes.

    A word is read as two 64-bit numbers and hashed to a slot, whose last writer is the example. Words that
    lose their slot to another word try again; long and non-ASCII ones are their own example.
    """
    octets: Ints = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    head = octets[starts] & _BYTE_MASKS.take(sizes, mode="clip")
    tail = np.zeros_like(head)
    long = np.flatnonzero(sizes > 8)
    tail[long] = octets[starts[long] + 8] & _BYTE_MASKS.take(sizes[long] - 8, mode="clip")
    odd = np.flatnonzero(((head | tail) & _HIGH_BITS).astype(bool) | (sizes > 16))
    head[odd], tail[odd] = odd, _HIGH_BITS

    tokens = np.arange(len(starts), dtype=np.int32)
    example_of = _claim_slots(head, tail, tokens, _MIXERS)
    return np.flatnonzero(example_of == tokens), example_of


def _claim_slots(head: Ints, tail: Ints, tokens: Ints, mixers: Ints) -> Ints:
    bits = min(len(tokens).bit_length() + 1, 19)
    slots = (head * mixers[0] + tail * mixers[1] >> np.uint64(64 - bits)).view(np.int64)
    table = np.empty(1 << bits, np.int32)
    table[slots] = np.arange(len(tokens), dtype=np.int32)
    winners = table.take(slots).astype(np.int64)
    lost = np.flatnonzero((head.take(winners) != head) | (tail.take(winners) != tail))
    example_of: Ints = tokens.take(winners)
    if len(lost):
        example_of[lost] = _claim_slots(head[lost], tail[lost], tokens[lost], mixers * _MIXERS)
    return example_of
