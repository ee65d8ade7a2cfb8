"""The language as a plugin of Whoosh's QueryParser, for Noteup's index or your own."""

import re
from functools import cache, lru_cache
from typing import Any

from whoosh.qparser import Plugin, QueryParser, syntax
from whoosh.qparser.taggers import Tagger

from .grammar import Grammar
from .lexemes import LEXEME, Lexeme, is_plain, kind_of
from .nodes import Node
from .stock import ConnectorQuery


class ConnectorsPlugin(Plugin):
    """Terms and connectors, for a field indexed with LegalAnalyzer. A query of plain words is left to the parser."""

    def taggers(self, parser: Any) -> list[tuple[Any, int]]:
        return [(_LexemeTagger(), -1000)]

    def filters(self, parser: Any) -> list[tuple[Any, int]]:
        return [(_build_tree, -1000)]


class _LexemeNode(syntax.SyntaxNode):
    def __init__(self, query: str, lexeme: Lexeme, end: int) -> None:
        self.query_text, self.lexeme, self.startchar, self.endchar = query, lexeme, lexeme.start, end


class _LexemeTagger(Tagger):
    def match(self, parser: Any, text: str, pos: int) -> _LexemeNode | None:
        if _is_plain(text):
            return None
        match = LEXEME.search(text, pos)
        while match and kind_of(match) == "text":
            match = LEXEME.search(text, match.end())
        if match and match.start() == pos:
            return _LexemeNode(text, Lexeme(kind_of(match), match[0], pos), match.end())
        end = match.start() if match else len(text)
        return _LexemeNode(text, Lexeme("text", text[pos:end], pos), end)


_is_plain = lru_cache(16)(is_plain)  # Whoosh asks the tagger at every character


class _TreeNode(syntax.SyntaxNode):
    def __init__(self, tree: Node) -> None:
        self.tree, self.startchar, self.endchar = tree, None, None

    def query(self, parser: Any) -> ConnectorQuery:
        return ConnectorQuery(parser.fieldname, self.tree)


def _build_tree(parser: Any, group: Any) -> Any:
    if not len(group) or not isinstance(group[0], _LexemeNode):
        return group
    lexemes = [node.lexeme for node in group if node.lexeme.kind != "text" or re.search(r"\w", node.lexeme.text)]
    return parser.group([_TreeNode(Grammar(group[0].query_text, lexemes).tree())])


@cache
def _parser() -> QueryParser:
    return QueryParser("text", None, plugins=[ConnectorsPlugin()])


def parse_exact(query: str) -> Node:
    tree: Node = _parser().process(query)[0].tree
    return tree
