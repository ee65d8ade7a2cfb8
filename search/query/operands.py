"""From the words, phrases and field values of a query to its leaves."""

import re

from noteup.analyzers.cases.citations import scan_citations
from noteup.analyzers.text.folding import fold, fold_pattern
from noteup.analyzers.text.tokens import Tokens, split_words

from .nodes import Node, Phrase, Wildcard, Word

_WILDCARD_IN_PHRASE = re.compile(r"([\w'’]*[^\W\d](?:[*!]|\?+(?=\w))[\w'’*!]*)")
_CODE_CITATION = re.compile(r"\d+\s*U\.?\s?S\.?\s?C\.?[\s§]*\d[\w()-]*", re.IGNORECASE)


def wildcard(written: str) -> Wildcard:
    return Wildcard(re.sub(r"[*!]+", "*", fold_pattern(written)))


def quoted(text: str) -> Node | None:
    """Words as typed, case and accents aside."""
    words: list[Word | Wildcard] = []
    for place, piece in enumerate(_WILDCARD_IN_PHRASE.split(text)):
        words += [wildcard(piece)] if place % 2 else [Word(word, inflected=False) for word in split_words(piece)]
    return _phrase(words, text) if words else None


def unquoted(text: str) -> list[tuple[Node, str]]:
    """Each operand in a run of text, and how it was written. Words with no space between them, as in
    `cross-examination`, are a phrase, and so is a citation."""
    if text.isascii() and text.replace(" ", "").isalpha():
        return [(Word(fold(word)), word) for word in text.split()]
    tokens = Tokens(text)
    spans = [(each.start, each.end) for each in scan_citations(text)] + [
        each.span() for each in _CODE_CITATION.finditer(text)
    ]
    groups: list[list[tuple[str, int, int]]] = []
    for word, start, end in zip(tokens.spelled(), tokens.starts.tolist(), tokens.ends.tolist(), strict=True):
        done = groups[-1][-1][2] if groups else 0
        is_joined = not re.search(r"\s", text[done:start]) or any(low < done and start < high for low, high in spans)
        if not (groups and is_joined):
            groups.append([])
        groups[-1].append((word, start, end))
    operands = []
    for group in groups:
        written = text[group[0][1] : group[-1][2]]
        operands.append((_phrase([Word(word) for word, _, _ in group], written), written))
    return operands


def _phrase(words: list[Word | Wildcard], written: str) -> Node:
    return words[0] if len(words) == 1 else Phrase(tuple(words), written)
