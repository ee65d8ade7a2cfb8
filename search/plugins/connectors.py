"""The language as a plugin of Whoosh's QueryParser, for Noteup's index or your own."""

from typing import Any

from whoosh.qparser import Plugin, syntax
from whoosh.qparser.taggers import Tagger

from noteup.search.query import Node, parse

from .stock import ConnectorQuery


class ConnectorsPlugin(Plugin):
    """Terms and connectors, for a field indexed with LegalAnalyzer. A query of plain words is left to the parser."""

    def taggers(self, parser: Any) -> list[tuple[Any, int]]:
        return [(_WholeQueryTagger(), -1000)]


class _WholeQueryTagger(Tagger):
    def match(self, parser: Any, text: str, pos: int) -> "_TreeNode | None":
        tree = None if pos else parse(text)
        return _TreeNode(tree, len(text)) if tree else None


class _TreeNode(syntax.SyntaxNode):
    def __init__(self, tree: Node, length: int) -> None:
        self.tree, self.startchar, self.endchar = tree, 0, length

    def query(self, parser: Any) -> ConnectorQuery:
        return ConnectorQuery(parser.fieldname, self.tree)
