"""The word lists in `data/`: entries apart by white space, `#` to the end of the line a comment."""

import re
from pathlib import Path


def read_list(name: str) -> str:
    return re.sub(r"#.*", "", (Path(__file__).parents[1] / "data" / f"{name}.txt").read_text("utf-8"))


def word_set(name: str) -> frozenset[str]:
    return frozenset(read_list(name).split())


def word_sets(name: str) -> dict[str, frozenset[str]]:
    """A list with `[sections]`."""
    pieces = re.split(r"\[(\w+)\]", read_list(name))
    return {section: frozenset(words.split()) for section, words in zip(pieces[1::2], pieces[2::2], strict=True)}
