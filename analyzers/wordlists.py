"""The word lists in `data/`: entries apart by white space, `#` to the end of the line a comment."""

import re
from pathlib import Path


def read_list(name: str) -> str:
    return re.sub(r"#.*", "", (Path(__file__).parent / "data" / f"{name}.txt").read_text("utf-8"))


def word_set(name: str) -> frozenset[str]:
    return frozenset(read_list(name).split())
