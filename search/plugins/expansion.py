"""Noteup's query features as plugins for your own Whoosh QueryParser."""

from pathlib import Path
from typing import Any

from whoosh import query
from whoosh.qparser import Plugin, syntax

from noteup.analyzers.concepts.model import Concepts
from noteup.analyzers.text.hashing import WordKeys, term_gram_keys
from noteup.analyzers.text.tokens import split_words
from noteup.search.hits.expansion import correlates, in_relations, synonyms

from .parsers import default_fields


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
        fields = list(default_fields(parser))
        words = [_plain_word(node, fields) for node in group] if type(group) is parser.group else [""]
        boosts = self.related(" ".join(words)) if all(words) else {}
        return _Expanded(group, boosts) if boosts else group


def _plain_word(node: Any, fields: list[str]) -> str:
    """Empty unless it is a word with no field. A MultifieldParser has made each into a group, with a copy a field."""
    if isinstance(node, syntax.GroupNode):
        is_copied = [getattr(each, "fieldname", None) for each in node] == fields
        words = {each.text if type(each) is syntax.WordNode else "" for each in node}
        return str(words.pop()) if is_copied and len(words) == 1 else ""
    return str(node.text) if type(node) is syntax.WordNode and not node.fieldname else ""


class _Expanded(syntax.SyntaxNode):
    def __init__(self, words: Any, boosts: dict[str, float]) -> None:
        self._words, self._boosts = words, boosts

    def query(self, parser: Any) -> Any:
        added = []
        for name, field_boost in default_fields(parser).items():
            field = parser.schema[name]
            for label, boost in self._boosts.items():
                words = list(field.process_text(label, mode="query"))
                if len(words) == 1:
                    added.append(query.Term(name, words[0], boost=boost * field_boost))
                elif words and field.supports("positions"):
                    added.append(query.Phrase(name, words, boost=boost * field_boost))
        own = self._words.query(parser)
        if isinstance(self._words, syntax.OrGroup):
            return query.Or([own, *added])
        return query.AndMaybe(own, query.Or(added))
