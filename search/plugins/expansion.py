"""Noteup's query features as plugins for your own Whoosh QueryParser."""

from pathlib import Path
from typing import Any

import numpy as np
from whoosh import query
from whoosh.qparser import Plugin, syntax

from noteup.analyzers.concepts.model import Concepts
from noteup.analyzers.text.hashing import WordKeys, term_gram_keys
from noteup.analyzers.text.tokens import split_words
from noteup.search.hits.expansion import correlation, synonyms


class ExpansionPlugin(Plugin):
    """Adds to a query of plain words the `most` terms that correlate with it as a whole, at up to `boost`.

    They add hits only where the parser joins words by OR; under AND they only reorder.
    """

    def __init__(self, folder: str | Path, most: int = 8, boost: float = 0.3) -> None:
        self._concepts, self._most, self._boost = Concepts.load(folder), most, boost

    def filters(self, parser: Any) -> list[tuple[Any, int]]:
        return [(self._expand, 900)]  # after Whoosh's own have built the tree

    def related(self, text: str) -> dict[str, float]:
        """The terms that would be added to these words, and the boost of each."""
        concepts, asked = self._concepts, term_gram_keys(WordKeys.of(split_words(text)))
        own = concepts.with_grams(asked)
        terms = np.setdiff1d(np.concatenate([own, *(concepts.relations.of(term)[0] for term in own)]), own)
        merit = correlation(concepts, own, terms).sum(axis=0) * concepts.allowed_with(own, terms)
        best = [place for place in np.argsort(-merit, kind="stable")[: self._most] if merit[place]]
        boosts = {
            concepts.vocabulary.labels[terms[place]]: float(self._boost * merit[place] / merit.max()) for place in best
        }
        return boosts | {synonym.added.term: synonym.weight for synonym in synonyms(concepts, asked)}

    def _expand(self, parser: Any, group: Any) -> Any:
        is_plain = type(group) is parser.group and all(
            type(node) is syntax.WordNode and not node.fieldname for node in group
        )
        boosts = self.related(" ".join(node.text for node in group)) if is_plain else {}
        return _Expanded(group, boosts) if boosts else group


class _Expanded(syntax.SyntaxNode):
    def __init__(self, words: Any, boosts: dict[str, float]) -> None:
        self._words, self._boosts = words, boosts

    def query(self, parser: Any) -> Any:
        name, added = parser.fieldname, []
        for label, boost in self._boosts.items():
            if words := list(parser.schema[name].process_text(label, mode="query")):
                added.append(
                    query.Phrase(name, words, boost=boost) if words[1:] else query.Term(name, words[0], boost=boost)
                )
        own = self._words.query(parser)
        return (
            query.Or([own, *added]) if isinstance(self._words, syntax.OrGroup) else query.AndMaybe(own, query.Or(added))
        )
