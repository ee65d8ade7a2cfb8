"""A synthetic collection, many times the size of a real one, whose vocabulary keeps growing. It is for timing only."""

import re
from pathlib import Path

import numpy as np

RARE_USES = 2  # in the real texts, of a word that gets a new spelling in each copy
SWAPPED_SHARE = 0.15  # of the lower-case words, so that copies have new n-grams and are not duplicates


def write_synthetic(cases: Path, folder: Path, copies: int) -> None:
    """The real cases and altered copies of them, `copies` in all."""
    paths = sorted(cases.iterdir())
    number_of: dict[str, int] = {}
    texts = [
        np.array([number_of.setdefault(piece, len(number_of)) for piece in _pieces(path)], np.int32) for path in paths
    ]
    pieces, stream = np.array(list(number_of), object), np.concatenate(texts)
    is_word = np.array([piece.isalpha() for piece in pieces])
    is_rare = is_word & (np.bincount(stream) <= RARE_USES)
    is_lower = is_word & np.array([piece.islower() for piece in pieces])
    is_number = np.array([piece.isdecimal() and len(piece) == 3 for piece in pieces])
    lower_words, random = stream[is_lower[stream]], np.random.default_rng(0)

    folder.mkdir(parents=True)
    for copy in range(copies):
        spellings = pieces.copy()
        if copy:
            spellings[is_rare] += "".join(chr(ord("a") + int(digit)) for digit in str(copy)) + "x"
            spellings[is_number] = random.permutation(pieces[is_number])  # new pages and sections to cite
        for path, text in zip(paths, texts, strict=True):
            swapped = is_lower[text] & (random.random(len(text)) < SWAPPED_SHARE * bool(copy))
            altered = np.where(swapped, random.choice(lower_words, len(text)), text)
            (folder / f"synthetic-{copy}-{path.stem}.txt").write_text("".join(spellings[altered]), "utf-8")


def _pieces(path: Path) -> list[str]:
    return re.findall(r"[A-Za-z]+|\d+|[^A-Za-z\d]+", path.read_text("utf-8", "replace"))
