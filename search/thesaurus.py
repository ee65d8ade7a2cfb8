"""What an index has learned about its concepts and categories."""

from collections.abc import Iterator

from noteup.analyzers.concepts.categories import Classifier, Guess, Signature
from noteup.analyzers.concepts.correlations import Context
from noteup.analyzers.concepts.model import FEW_CASES, MOST_RELATED, Concept, Concepts
from noteup.analyzers.errors import NoteupError, UsageError
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.text.tokens import split_words
from noteup.indexer.build.workers import Workers
from noteup.indexer.models.training import read_corpus, sample
from noteup.indexer.snapshot.snapshot import Snapshot

from .skos import as_turtle


class Thesaurus:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    @property
    def _concepts(self) -> Concepts:
        if not self._snapshot.models.concepts:
            raise NoteupError("This index has no concepts yet; run `noteup index` without --no-models.")
        return self._snapshot.models.concepts

    @property
    def _classifier(self) -> Classifier:
        if not self._snapshot.models.categories:
            raise NoteupError("This index has no categories yet; run `noteup train categories`.")
        return self._snapshot.models.categories

    @property
    def has_little_to_go_on(self) -> bool:
        return self._concepts.case_count < FEW_CASES

    @property
    def has_categories(self) -> bool:
        return self._snapshot.models.categories is not None

    def phrases(self, k: int | None = None) -> list[Concept]:
        return self._concepts.phrases(k)

    def related(self, term: str, k: int = 20, by: Context = "sentence", window: int = 20) -> list[Concept]:
        """The terms that share sentences with this one; or paragraphs, cases or windows of so many words."""
        if not split_words(term):
            raise UsageError("The term is empty; give at least one word.")
        if (
            by == "sentence"
            and (stored := self._concepts.related(term))
            and (k <= len(stored) or len(stored) < MOST_RELATED)
        ):
            return stored[:k]
        corpus = read_corpus(self._snapshot, sample(self._snapshot), Workers())
        return self._concepts.related_in(corpus, term, by, window, k)

    def skos(self) -> Iterator[str]:
        """Pieces of a Turtle document."""
        return as_turtle(self._concepts)

    def signatures(self, k: int = 10) -> list[Signature]:
        return self._classifier.signatures(k)

    def categorize(self, text: str) -> Guess:
        if not (guess := self._classifier.classify(Corpus.of(text))[0]).category:
            raise NoteupError("The text has none of the terms that tell the categories apart.")
        return guess
