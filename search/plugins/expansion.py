"""Noteup's query features as plugins for your own Whoosh QueryParser."""

from pathlib import Path
from typing import Any

from whoosh import query
from whoosh.qparser import Plugin, syntax

from noteup.analyzers.concepts.model import Concepts
from noteup.analyzers.text.hashing import WordKeys, term_gram_keys
from noteup.analyzers.text.tokens import split_words
from noteup.search.hits.expansion import correlates, in_relations, synonyms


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
        chosen = correlates(concepts, asked, *in_relations(concepts, asked), self._most)
        shares = (chosen.weights / chosen.weights.max(initial=1e-9)).tolist()
        boosts = {added.term: self._boost * share for added, share in zip(chosen.added, shares, strict=True) if added}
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
