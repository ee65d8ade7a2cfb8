"""The Whoosh analyzers. Each has one method, `analyze`, that reads many texts at once: Noteup's build calls it with a
batch of cases, and Whoosh's token stream with one text.

Whoosh pickles these into indexes, so their import path and attributes are part of the format.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from whoosh import analysis

from .arrays.ranges import Ints
from .batch import Batch, FoundTerms, Token
from .cases.citations import citation_key
from .cases.cited import find_cited
from .catchphrases.model import HEADLINE, Catchphrases
from .concepts.model import Concepts
from .jurisdictions.law import Scope, law_with
from .keywords import typed_provisions
from .mining.vocabulary import Vocabulary
from .reference import ModelFolder
from .statutes.resolve import levels_of
from .text.folding import fold_pattern, keyword, merge_vocabularies
from .text.lemmas import lemma

# Each shares the position of the word that opens the sentence or paragraph. They are long and have no letters, so that
# no wildcard or spelling suggestion takes one for a word.
SENTENCE_MARK, PARAGRAPH_MARK = "¶¶¶¶¶.", "¶¶¶¶¶¶"
# By unit, each spelling that an index may hold: the first release wrote the short ones.
MARKS = {"s": (SENTENCE_MARK, "¶s"), "p": (PARAGRAPH_MARK, "¶p")}


class LegalTokenizer(analysis.Tokenizer):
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
    ) -> Iterator[analysis.Token]:
        token = analysis.Token(**options)
        if not tokenize:  # Whoosh asks so for wildcards and the ends of ranges
            found: Iterable[Token] = [(self.read_pattern(value), 0, 0, len(value))]
        elif token.mode == "query":
            found = self.read_query(value)
        else:
            found = self.analyze(Batch([value], self._scopes()))
        for text, position, start, end in found:
            token.text, token.original, token.boost, token.stopped = text, value[start:end], 1.0, False
            token.pos, token.startchar, token.endchar = start_pos + position, start_char + start, start_char + end
            yield token

    def _scopes(self) -> list[Scope]:
        return []

    def analyze(self, batch: Batch) -> FoundTerms:
        """The terms under which each text is indexed."""
        return _words_and_marks(batch) if self.boundaries else _words(batch)

    def read_query(self, value: str) -> Iterable[Token]:
        return _words(Batch([value]))

    def read_pattern(self, value: str) -> str:
        return fold_pattern(value)


def _words(batch: Batch) -> FoundTerms:
    tokens = batch.tokens
    return FoundTerms(tokens.words, tokens.terms, tokens.text_bounds, tokens.starts, tokens.ends)


def _words_and_marks(batch: Batch) -> FoundTerms:
    tokens = batch.tokens
    words, (marks, renumbered) = merge_vocabularies([[SENTENCE_MARK, PARAGRAPH_MARK], tokens.words])
    sentences, paragraphs = tokens.sentence_bounds[:-1], tokens.paragraph_bounds[:-1]
    terms = np.concatenate([marks.repeat([len(sentences), len(paragraphs)]), renumbered[tokens.terms]])
    positions = np.concatenate([sentences, paragraphs, np.arange(len(tokens))])
    ends = np.concatenate([tokens.starts[sentences], tokens.starts[paragraphs], tokens.ends])
    order = np.argsort(positions, kind="stable")
    positions = positions[order]
    text_bounds = positions.searchsorted(tokens.text_bounds)
    return FoundTerms(words, terms[order], text_bounds, tokens.starts[positions], ends[order], positions)


def LegalAnalyzer() -> LegalTokenizer:
    """The analyzer for the text of judgments in your own Schema: `TEXT(analyzer=LegalAnalyzer())`."""
    return LegalTokenizer(boundaries=True)


class LemmaFilter(analysis.Filter):
    """Makes a word match its inflections and no more: `LegalAnalyzer() | LemmaFilter()`."""

    is_morph = True

    def __call__(self, tokens: Iterator[analysis.Token]) -> Iterator[analysis.Token]:
        for token in tokens:
            token.text = lemma(token.text)
            yield token


class KeyAnalyzer(LegalTokenizer):
    """Yields a whole value as it is, or each of its pieces between `separator`s. Its subclasses yield keys too: terms
    of several words, of which a query asks for one."""

    def __init__(self, separator: str | None = None) -> None:
        self.separator = separator

    def analyze(self, batch: Batch) -> FoundTerms:
        pieces = (text.split(self.separator) if self.separator else [text] for text in batch.texts)
        return FoundTerms.of_labels([[key for key in map(self.key_of, row) if key] for row in pieces])

    def key_of(self, value: str) -> str:
        """The term that a typed value stands for."""
        return value

    def read_query(self, value: str) -> Iterable[Token]:
        return [(self.key_of(value) or value, 0, 0, len(value))]  # what is unknown must match nothing, not vanish

    def read_pattern(self, value: str) -> str:
        return value


class LabelAnalyzer(KeyAnalyzer):
    """Yields a whole label, such as a category, as one folded token."""

    def key_of(self, value: str) -> str:
        return keyword(value)

    def read_pattern(self, value: str) -> str:
        return fold_pattern(value)


def _in_spelling_of(vocabulary: Vocabulary, phrase: str) -> str:
    """Singular or plural, whichever the model has."""
    term = int(vocabulary.numbers_of(Vocabulary.of([phrase]))[0])
    return keyword(vocabulary.labels[term] if term >= 0 else phrase)


class ConceptAnalyzer(LabelAnalyzer):
    """Yields each conceptual phrase of a text as one token, from the Concepts saved in a folder."""

    def __init__(self, folder: str | Path | ModelFolder[Concepts]) -> None:
        self._folder = folder if isinstance(folder, ModelFolder) else ModelFolder(folder)

    def analyze(self, batch: Batch) -> FoundTerms:
        concepts, tokens = self._folder.model(Concepts.load), batch.tokens
        found = batch.apply(concepts.find)
        found = found.where(concepts.is_phrase[found.terms])
        used, which = np.unique(found.terms, return_inverse=True)
        words, (terms,) = merge_vocabularies([[keyword(concepts.vocabulary.labels[term]) for term in used.tolist()]])
        starts, ends = tokens.starts[found.tokens], tokens.ends[found.tokens + found.sizes - 1]
        return FoundTerms(
            words, terms[which], found.tokens.searchsorted(tokens.text_bounds), starts, ends, found.tokens
        )

    def key_of(self, value: str) -> str:
        return _in_spelling_of(self._folder.model(Concepts.load).vocabulary, value)


class CatchphraseAnalyzer(LabelAnalyzer):
    """Yields the `most` best catchphrases of a text, one token each, from the Catchphrases saved in a folder."""

    def __init__(self, folder: str | Path | ModelFolder[Catchphrases], most: int = HEADLINE) -> None:
        self._folder = folder if isinstance(folder, ModelFolder) else ModelFolder(folder)
        self._most = most

    def analyze(self, batch: Batch) -> FoundTerms:
        rows = batch.apply(self._folder.model(Catchphrases.load).extract)
        return FoundTerms.of_labels([[keyword(each.phrase) for each in row[: self._most]] for row in rows])

    def key_of(self, value: str) -> str:
        return _in_spelling_of(self._folder.model(Catchphrases.load).glossary.vocabulary, value)


class _LawAnalyzer(KeyAnalyzer):
    """`jurisdiction`, such as "India", says what "the Penal Code" or "SCR" means. Without it, a text's head does."""

    jurisdiction = ""  # of an analyzer that the first release pickled

    def __init__(self, jurisdiction: str = "") -> None:
        self.jurisdiction = jurisdiction

    def _scopes(self) -> list[Scope]:
        return [law_with().scope(self.jurisdiction)] if self.jurisdiction else []


class StatuteAnalyzer(_LawAnalyzer):
    """Yields each provision that a text refers to, and its whole section if it is a subsection.

    >>> [token.text for token in StatuteAnalyzer()("under 28 U.S.C. § 1292(b)")]
    ['28 U.S.C. § 1292', '28 U.S.C. § 1292(b)']
    """

    def analyze(self, batch: Batch) -> FoundTerms:
        return FoundTerms.of(
            [
                [(level, place, start, end) for place, (key, start, end) in enumerate(row) for level in levels_of(key)]
                for row in batch.provisions
            ]
        )

    def read_query(self, value: str) -> Iterable[Token]:
        found = [
            (key, place, start, end) for place, (key, start, end) in enumerate(typed_provisions(value, *self._scopes()))
        ]
        return found or super().read_query(value)


class CitationAnalyzer(_LawAnalyzer):
    """Yields the key of each case citation in a text."""

    def analyze(self, batch: Batch) -> FoundTerms:
        found = batch.citations
        starts, ends = np.array([(each.start, each.end) for each in found], np.int64).reshape(-1, 2).T
        return _found_at(batch, [each.key for each in found], starts, ends)

    def key_of(self, value: str) -> str:
        return citation_key(value, self._scopes()) or value


class CitedCaseAnalyzer(CitationAnalyzer):
    """Yields a key for each case that a judgment cites, also by name alone, and leaves out its caption."""

    def analyze(self, batch: Batch) -> FoundTerms:
        return _found_at(
            batch, *find_cited(batch.tokens, batch.parts, batch.citations, batch.names, batch.full_references)
        )


def _found_at(batch: Batch, keys: list[str], starts: Ints, ends: Ints) -> FoundTerms:
    words, (terms,) = merge_vocabularies([keys])
    return FoundTerms(words, terms, starts.searchsorted(batch.tokens.text_offsets), starts, ends)
