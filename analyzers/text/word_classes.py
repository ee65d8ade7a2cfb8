"""The usual word class of each word, by NLTK's taggers over the lexicon that textblob ships: nothing is downloaded.

Importing NLTK takes longer than a search, so only training does it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from noteup.analyzers.arrays.hash_table import lookup
from noteup.analyzers.arrays.ranges import Ints, Keys

from .hashing import hash_words
from .wordlists import read_list

_BY_SHAPE = [
    (r".*\d", "CD"),
    (r".*'s$", "POS"),
    (r".*ly$", "RB"),
    (r".*ed$", "VBN"),
    (r".*ing$", "VBG"),
    (r".*(?:[ai]ble|[cinrtu]al|[ao]ry|ive|ous|ic|less|ful)$", "JJ"),
    (r".*[^su]s$", "NNS"),
    (r"", "NN"),
]


def tags_of(words: Sequence[str]) -> list[str]:
    """The Penn Treebank tag of each folded word, taken by itself."""
    return [tag for _, tag in _tagger().tag(words)]


@dataclass(frozen=True)
class WordClasses:
    """The tags that a model was trained with, kept in it so that applying it to one new case need not import NLTK."""

    words: Keys = field(default_factory=lambda: np.empty(0, np.uint64))
    tags: Ints = field(default_factory=lambda: np.empty(0, np.uint8))  # places in `names`
    names: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, words: Sequence[str], tags: Sequence[str]) -> "WordClasses":
        names, numbers = np.unique(tags, return_inverse=True)
        return cls(hash_words(words), numbers.astype(np.uint8), names.tolist())

    def tags_of(self, words: Sequence[str]) -> list[str]:
        """A word that neither the training nor the lexicon had is nearly always a name or a number."""
        if not self.names:  # the first release kept none
            return tags_of(words)
        places = lookup(self.words, hash_words(words))
        tags = [self.names[number] for number in self.tags[places].tolist()]
        for place in np.flatnonzero(places < 0).tolist():
            tags[place] = _lexicon().get(words[place], "NN" if words[place].isalpha() else "CD")
        return tags


@cache
def _tagger() -> Any:
    from nltk.tag import RegexpTagger, UnigramTagger

    return UnigramTagger(model=_lexicon(), backoff=RegexpTagger(_BY_SHAPE))


@cache
def _lexicon() -> dict[str, str]:
    package = find_spec("textblob")
    assert package and package.origin
    text = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text("utf-8")
    tags = dict(re.findall(r"^([a-z']+) (\S+)", text, re.MULTILINE))
    for line in filter(str.strip, read_list("legal-word-classes").splitlines()):
        tag, *words = line.split()
        tags.update(dict.fromkeys(words, tag))
    return tags
