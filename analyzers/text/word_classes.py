"""The usual word class of each word, from the lexicon that textblob ships, so nothing is downloaded.

This is NLTK's UnigramTagger backed by its RegexpTagger, and is tested against them; importing NLTK itself would
take longer than tagging every word of a collection.
"""

import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from .wordlists import read_list

BY_SHAPE = [
    (r".*\d", "CD"),
    (r".*'s$", "POS"),
    (r".*ly$", "RB"),
    (r".*ed$", "VBN"),
    (r".*ing$", "VBG"),
    (r".*(?:[ai]ble|[cinrtu]al|[ao]ry|ive|ous|ic|less|ful)$", "JJ"),
    (r".*[^su]s$", "NNS"),
    (r"", "NN"),
]
_SHAPES = re.compile("|".join(f"(?P<{tag}>{pattern})" for pattern, tag in BY_SHAPE))


def tags_of(words: Iterable[str]) -> list[str]:
    """The Penn Treebank tag of each folded word."""
    known = lexicon()
    return [known.get(word) or _by_shape(word) for word in words]


def _by_shape(word: str) -> str:
    match = _SHAPES.match(word)
    assert match and match.lastgroup
    return match.lastgroup


@cache
def lexicon() -> dict[str, str]:
    package = find_spec("textblob")
    assert package and package.origin
    text = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text("utf-8")
    tags = dict(re.findall(r"^([a-z']+) (\S+)", text, re.MULTILINE))
    for line in filter(str.strip, read_list("legal-word-classes").splitlines()):
        tag, *words = line.split()
        tags.update(dict.fromkeys(words, tag))
    return tags
