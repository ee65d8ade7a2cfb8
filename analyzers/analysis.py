"""Whoosh's view of the tokeniser."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from whoosh.analysis import Filter, Token, Tokenizer

from .cases.citations import citation_key, find_citations
from .catchphrases.model import HEADLINE, Catchphrases
from .concepts.model import Concepts
from .mining.corpus import Corpus
from .mining.vocabulary import Vocabulary
from .reference import ModelFolder
from .statutes.resolve import find_provisions, section_of
from .text.folding import keyword
from .text.lemmas import lemma
from .text.tokens import Tokens

# No word is spelled like these. Each shares the position of the word that opens the sentence or paragraph.
SENTENCE_MARK, PARAGRAPH_MARK = "¶s", "¶p"


class LegalTokenizer(Tokenizer):
    """Yields the folded words that Noteup indexes, and composes with Whoosh's filters.

    With `boundaries`, indexed text also gets a mark, which takes no position, at each new sentence and paragraph.

    >>> [token.text for token in LegalTokenizer()("Lane vs. Marsh, Rule 12(b)(6)")]
    ['lane', 'v', 'marsh', 'rule', '12(b)(6)']
    """

    def __init__(self, boundaries: bool = False) -> None:
        self.boundaries = boundaries

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __call__(
        self, value: str, start_pos: int = 0, start_char: int = 0, tokenize: bool = True, **options: Any
    ) -> Iterator[Token]:
        token = Token(**options)
        for text, position, start, end in self.scan(value, token.mode) if tokenize else _whole(value):
            token.text, token.original, token.boost, token.stopped = text, value[start:end], 1.0, False
            token.pos, token.startchar, token.endchar = (
                start_pos + position,
                start_char + start,
                start_char + end,
            )
            yield token

    def scan(self, value: str, mode: str) -> Iterator[tuple[str, int, int, int]]:
        """Each token's text, position, start and end."""
        tokens = Tokens(value)
        marks = np.zeros(len(tokens) + 1, np.int8)
        if self.boundaries and mode != "query":
            marks[tokens.sentence_bounds] += 1
            marks[tokens.paragraph_bounds] += 1
        columns = tokens.spelled(), tokens.starts.tolist(), tokens.ends.tolist(), marks[:-1].tolist()
        for position, (word, start, end, mark_count) in enumerate(zip(*columns, strict=True)):
            for mark in (SENTENCE_MARK, PARAGRAPH_MARK)[:mark_count]:
                yield mark, position, start, start
            yield word, position, start, end


def _whole(value: str) -> list[tuple[str, int, int, int]]:
    """Whoosh asks for wildcards and the ends of ranges untokenised."""
    return [(value.lower(), 0, 0, len(value))]


def LegalAnalyzer() -> LegalTokenizer:
    """The analyzer for the text of judgments in your own Schema: `TEXT(analyzer=LegalAnalyzer())`."""
    return LegalTokenizer(boundaries=True)


class KeywordTokenizer(LegalTokenizer):
    """Yields a whole label, such as a concept or a category, as the one token under which it is indexed."""

    def scan(self, value: str, mode: str) -> Iterator[tuple[str, int, int, int]]:
        yield keyword(value), 0, 0, len(value)


class LemmaFilter(Filter):
    """Makes a word match its inflections and no more: `LegalAnalyzer() | LemmaFilter()`."""

    is_morph = True

    def __call__(self, tokens: Iterator[Token]) -> Iterator[Token]:
        for token in tokens:
            token.text = lemma(token.text)
            yield token


class ConceptAnalyzer(LegalTokenizer):
    """Yields each conceptual phrase of a text as one token, from the Concepts saved in a folder."""

    def __init__(self, folder: str | Path) -> None:
        self._folder: ModelFolder[Concepts] = ModelFolder(folder)

    def scan(self, value: str, mode: str) -> Iterator[tuple[str, int, int, int]]:
        concepts, tokens = self._folder.model(Concepts.load), Tokens(value)
        found = concepts.find(Corpus.of_tokens(tokens))
        found = found.where(concepts.is_phrase[found.terms])
        if mode == "query":
            found = found.where(found.sizes == len(tokens))
            if not len(found.terms):  # an unknown phrase must match nothing, not vanish from the query
                yield keyword(value), 0, 0, len(value)
        for term, first, size in zip(found.terms.tolist(), found.tokens.tolist(), found.sizes.tolist(), strict=True):
            yield (
                keyword(concepts.vocabulary.labels[term]),
                first,
                int(tokens.starts[first]),
                int(tokens.ends[first + size - 1]),
            )


class CatchphraseAnalyzer(LegalTokenizer):
    """Yields the `most` best catchphrases of a text, one token each, from the Catchphrases saved in a folder."""

    def __init__(self, folder: str | Path, most: int = HEADLINE) -> None:
        self._folder: ModelFolder[Catchphrases] = ModelFolder(folder)
        self._most = most

    def scan(self, value: str, mode: str) -> Iterator[tuple[str, int, int, int]]:
        model = self._folder.model(Catchphrases.load)
        if mode == "query":  # in the model's own spelling, singular or plural
            term = int(model.glossary.vocabulary.numbers_of(Vocabulary.of([value]))[0])
            phrases = [model.glossary.vocabulary.labels[term] if term >= 0 else value]
        else:
            phrases = [each.phrase for each in model.extract(Corpus.of(value))[0][: self._most]]
        return ((keyword(phrase), position, 0, 0) for position, phrase in enumerate(phrases))


class StatuteAnalyzer(LegalTokenizer):
    """Yields each provision that a text refers to, and its whole section if it is a subsection.

    >>> [token.text for token in StatuteAnalyzer()("under 28 U.S.C. § 1292(b)")]
    ['28 U.S.C. § 1292', '28 U.S.C. § 1292(b)']
    """

    def scan(self, value: str, mode: str) -> Iterator[tuple[str, int, int, int]]:
        provisions = find_provisions(Tokens(value))[0]
        if mode == "query" and not provisions:
            yield value, 0, 0, len(value)
        for position, (key, start, end) in enumerate(provisions):
            for level in [key] if mode == "query" else dict.fromkeys([section_of(key), key]):
                yield level, position, start, end


class CitationAnalyzer(LegalTokenizer):
    """Yields the key of each case citation in a text."""

    def scan(self, value: str, mode: str) -> Iterator[tuple[str, int, int, int]]:
        if mode == "query":
            return iter([(citation_key(value) or value, 0, 0, len(value))])
        return (
            (each.key, position, each.start, each.end) for position, each in enumerate(find_citations(Tokens(value)))
        )
