"""Running a query: which cases match, and how well."""

from collections.abc import Iterable

from noteup.analyzers.arrays.ranges import Flags, Floats
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.tokens import split_words
from noteup.indexer.segment.store import UNDATED
from noteup.indexer.snapshot.lookup import named_cases
from noteup.search.collection import Collection
from noteup.search.display.snippets import matched_places
from noteup.search.query import Node, QueryError, parse
from noteup.search.query.matching import Matcher, matchers_of, matching_cases
from noteup.search.query.nodes import AnyOf, Dates, Phrase, Word, leaves, rewritten
from noteup.search.query.spans import Spans
from noteup.search.results import Added

from .word_scores import WordScores, exact_scores


class Search:
    """`matched` and `scores` have an entry for every case; only a matched case's score means anything."""

    def __init__(self, collection: Collection, query: str, expand: bool, drop: Iterable[str]) -> None:
        self._collection, self._snapshot, self.query = collection, collection.snapshot, query
        self.added: list[Added] = []
        self.undated = 0
        tree = parse(query)
        named = named_cases(self._snapshot, query.strip('"“” ')) if isinstance(tree, Phrase | None) else []
        self._words = [] if tree else split_words(query)
        self._tree = tree
        self.scores, self.matched = self._exact(self._tree) if self._tree else self._ranked(expand and not named, drop)
        if named:
            self._put_first(named)

    def _put_first(self, named: list[int]) -> None:
        """A copy that was not named must not stand in for one that was."""
        snapshot, top = self._snapshot, self.scores.max() + 1
        for number in named:
            self.matched[snapshot.duplicates.of(number)] = False
        self.scores[named] += top
        self.matched[named] = True

    @property
    def reading(self) -> str:
        if self._tree:
            return str(self._tree)
        return f"any of: {', '.join(self._content_words())}"

    def _content_words(self) -> list[str]:
        return [word for word in self._words if word not in STOP_WORDS] or self._words

    def _own_words(self) -> Node:
        """The parties in a case's name are not inflected: Woods is not wood."""
        return AnyOf(tuple(Word(word, "v" not in self._words) for word in dict.fromkeys(self._content_words())))

    def _ranked(self, expand: bool, drop: Iterable[str]) -> tuple[Floats, Flags]:
        if not self._words:
            raise QueryError("The query is empty; give at least one word.")
        is_name = "v" in self._words
        by_position = is_name or any(word[0].isdigit() for word in self._words)  # lemmas know no names or subsections
        matched = self._matching(matchers_of(self._snapshot), self._own_words()) if by_position else None
        words = WordScores(self._collection.word_scorer, self._snapshot.word_keys(self._words), matched)
        if expand and not is_name and self._snapshot.models.concepts:
            words.expand(self._snapshot.models.concepts, drop)
        self.added = words.added
        return words.scores, words.matched

    def _matching(self, matchers: list[Matcher], tree: Node) -> Flags:
        return matching_cases(matchers, tree) & self._snapshot.live

    def _exact(self, tree: Node) -> tuple[Floats, Flags]:
        matchers = matchers_of(self._snapshot)
        matched = self._matching(matchers, tree)
        if ":" in self.query and any(isinstance(leaf, Dates) for leaf in leaves(tree)):
            at_any_date = rewritten(tree, lambda leaf: Dates(None, None) if isinstance(leaf, Dates) else leaf)
            missed = self._matching(matchers, at_any_date) & ~matched
            self.undated = int((missed & (self._snapshot.dates == UNDATED)).sum())
        return exact_scores(matchers, tree, self._collection.for_queries), matched

    def places(self, number: int) -> list[Spans]:
        """What matched in a case: the query's own words or, if it has none of them, the concepts added."""
        places = matched_places(self._snapshot, number, self._tree or self._own_words())
        if places or not self.added:
            return places
        return matched_places(
            self._snapshot,
            number,
            AnyOf(tuple(Phrase(tuple(map(Word, split_words(each.term)))) for each in self.added)),
        )
