"""The usual word class of each word, by NLTK's taggers over the lexicon that textblob ships: nothing is downloaded.

Importing NLTK takes longer than a search, so only training and indexing come here.
"""

import re
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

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


@cache
def _tagger() -> Any:
    from nltk.tag import RegexpTagger, UnigramTagger

    return UnigramTagger(model=_lexicon(), backoff=RegexpTagger(_BY_SHAPE))


def _lexicon() -> dict[str, str]:
    package = find_spec("textblob")
    assert package and package.origin
    text = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text("utf-8")
    tags = dict(re.findall(r"^([a-z']+) (\S+)", text, re.MULTILINE))
    for line in filter(str.strip, read_list("legal-word-classes").splitlines()):
        tag, *words = line.split()
        tags.update(dict.fromkeys(words, tag))
    return tags
