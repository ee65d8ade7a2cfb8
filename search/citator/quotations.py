"""Quotations in a draft, and finding them in a case."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from noteup.analyzers.arrays.ranges import bounds_of, locate
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.tokens import Tokens

_QUOTED = re.compile(r"""“([^“”]{12,4000})”|(?<![\w"])"([^\s"][^"]{11,4000})"|‘((?:[^‘’]|’(?=\w)){12,4000})’(?!\w)""")
# What a writer may change: an ellipsis, and anything in brackets together with the word that it is part of.
_ALTERED = re.compile(r"""(?:\.\s?){3,4} | … | (?:\*\s?){3} | [\w'’]* \[[^\]]*\] [\w'’]*""", re.VERBOSE)
_BLOCK = re.compile(r""":[ \t]*\n\s*+ (?!["“‘]) ( (?: [^\n] | \n(?![ \t]*\n) ){80,4000}+ ) (?=\s*$|\n)""", re.VERBOSE)
_NEGATIONS = ("no", "not", "never", "cannot", "neither", "nor")
_LEAST_WORDS = 4
_LONGEST_OMISSION = 400  # words


@dataclass(frozen=True)
class Quotation:
    start: int
    end: int
    text: str
    is_marked: bool = True  # a block set off after a colon has no quotation marks


def find_quotations(text: str) -> list[Quotation]:
    found = (Quotation(*match.span(), match[match.lastindex or 0]) for match in _QUOTED.finditer(text))
    blocks = (Quotation(*match.span(1), " ".join(match[1].split()), is_marked=False) for match in _BLOCK.finditer(text))
    return [each for each in (*found, *blocks) if len(each.text.split()) >= _LEAST_WORDS]


class Source:
    """A case's words run together, so that hyphens, spacing, punctuation and page turns make no difference."""

    def __init__(self, text: str) -> None:
        self.tokens = tokens = Tokens(text)
        is_footnote_mark = (tokens.chars[tokens.starts - 1] == ord("[")) & (tokens.chars[tokens.ends] == ord("]"))
        self._words = [
            _letters(word) * (not (is_mark and word.isdigit() and len(word) < 4))
            for word, is_mark in zip(tokens.spelled(), is_footnote_mark, strict=True)
        ]

    def find(self, quotation: str) -> list[tuple[int, int]]:
        """The range of tokens at each place where the quotation stands."""
        pieces = [
            piece for each in _ALTERED.split(quotation) if (piece := "".join(map(_letters, Tokens(each).spelled())))
        ]
        # Older reports print bare page numbers in mid-sentence.
        without_pages = [
            word * (not (word.isdigit() and len(word) > 2 and word not in quotation)) for word in self._words
        ]
        return _places(self._words, pieces) or _places(without_pages, pieces)

    def lost_negation(self, quotation: str, first: int, end: int) -> str:
        """A "not" or the like, where that is about all that a quotation of these tokens leaves out."""
        kept = Tokens(quotation).spelled()
        lost = Counter(self._words[first:end]) - Counter(kept)
        return next((word for word in _NEGATIONS if lost[word]), "") if end - first - len(kept) <= 3 else ""

    def nearest(self, quotation: str) -> str:
        """The case's words that are most like a quotation, if any are much like it."""
        wanted = Tokens(quotation).spelled()
        hits = bounds_of(self.tokens.words_among(set(wanted) - STOP_WORDS)[self.tokens.terms])
        ends = np.minimum(np.arange(len(self.tokens)) + len(wanted), len(self.tokens))
        words, best = self.tokens.spelled(), (0, 0, 0)
        for first in np.argsort(hits[:-1] - hits[ends], kind="stable")[:30].tolist():
            low = max(first - len(wanted) // 2 - 3, 0)
            blocks = SequenceMatcher(
                None, wanted, words[low : first + 3 * len(wanted) // 2 + 3], autojunk=False
            ).get_matching_blocks()[:-1]
            if (size := sum(block.size for block in blocks)) > best[0]:
                best = size, max(low + blocks[0].b - blocks[0].a, 0), low + blocks[-1].b + len(wanted) - blocks[-1].a
        if best[0] < len(wanted) / 2:
            return ""
        return " ".join(self.tokens.text[self.tokens.starts[best[1]] : self.tokens.ends[: best[2]][-1]].split())


def _letters(word: str) -> str:
    return re.sub(r"\W", "", word)


def _places(words: list[str], pieces: list[str]) -> list[tuple[int, int]]:
    letters, bounds = "".join(words), bounds_of(list(map(len, words)))
    edges = set(bounds.tolist())

    def occurrence(piece: str, start: int) -> int:
        while (start := letters.find(piece, start)) >= 0 and not {start, start + len(piece)} <= edges:
            start += 1
        return start

    places, first = [], -1
    while pieces and (first := occurrence(pieces[0], first + 1)) >= 0:
        end = first + len(pieces[0])
        for piece in pieces[1:]:
            start = occurrence(piece, end)
            if start < 0 or locate(bounds, start) - locate(bounds, end) > _LONGEST_OMISSION:
                break
            end = start + len(piece)
        else:
            places.append((int(locate(bounds, first)), int(locate(bounds, end - 1)) + 1))
    return places
