"""The language as a plugin of Whoosh's QueryParser, for Noteup's index or your own."""

from typing import Any

from whoosh.qparser import Plugin, syntax
from whoosh.qparser.taggers import Tagger

from noteup.search.query import Node, parse
from noteup.search.query.lexemes import lex

from .connector_query import ConnectorQuery
from .parsers import default_fields


class ConnectorsPlugin(Plugin):
    """Terms and connectors, in the parser's default fields. A query of plain words is left to the parser."""

    def taggers(self, parser: Any) -> list[tuple[Any, int]]:
        return [(_WholeQueryTagger(), -1000)]


class _WholeQueryTagger(Tagger):
    def match(self, parser: Any, text: str, pos: int) -> "_TreeNode | None":
        tree = None if pos or _is_for_whoosh(text, parser.schema) else parse(text)
        return _TreeNode(tree, len(text)) if tree else None


def _is_for_whoosh(text: str, schema: Any) -> bool:
    """A query that names a field of the user's own, and has no connector that Whoosh's parser lacks."""
    lexemes = lex(text)
    names_own_field = any(each.kind == "unknown_field" and each.text[:-1] in (schema or ()) for each in lexemes)
    return names_own_field and not any(
        each.kind in ("near", "atleast") or each.text in ("&", "%") or (each.kind == "wildcard" and "!" in each.text)
        for each in lexemes
    )


class _TreeNode(syntax.SyntaxNode):
    def __init__(self, tree: Node, length: int) -> None:
        self.tree, self.startchar, self.endchar = tree, 0, length

    def query(self, parser: Any) -> ConnectorQuery:
        return ConnectorQuery(default_fields(parser), self.tree)
