"""The layers of a folded word: its lemma, for matching, and its stem, for ranking."""

import re
import threading
from collections.abc import Mapping
from functools import cache

import Stemmer

from .wordlists import word_set

STOP_WORDS = word_set("stop-words")

_PLURAL = re.compile(r"(?<=[a-z]{3})(?:(?<=ss|sh|ch)es|(?<![siu])s)$")
_stemmer, _stemmer_lock = Stemmer.Stemmer("english", 0), threading.Lock()


@cache
def _dictionary() -> Mapping[str, str]:
    """Inflected form to lemma. Loading it takes longer than a whole search, so it waits until needed."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


def is_known(word: str) -> bool:
    return _dictionary().get(word) is not None


def lemma(word: str) -> str:
    """The form that a word shares with its inflections, and with nothing else.

    >>> [lemma(word) for word in ["depositions", "held", "tenant's", "tortfeasors"]]
    ['deposition', 'hold', 'tenant', 'tortfeasor']
    """
    word = word.removesuffix("'s")
    if word in STOP_WORDS or not word.isalpha():
        return word
    found = _dictionary().get(word)
    return found.lower() if found else _PLURAL.sub("", word)


def stem(base: str) -> str:
    """The root that a lemma shares with related words; a provision's root is its number."""
    if base[:1].isdigit():
        return base.partition("(")[0]
    with _stemmer_lock:
        return str(_stemmer.stemWord(base))
