"""The language as a plugin of Whoosh's QueryParser, for Noteup's index or your own."""

import re
from typing import Any

from whoosh import fields
from whoosh.qparser import Plugin, syntax
from whoosh.qparser.taggers import Tagger

from noteup.analyzers.analysis import KeyAnalyzer
from noteup.analyzers.errors import QueryError
from noteup.search.query import Node, parse
from noteup.search.query.lexemes import Lexeme, lex
from noteup.search.query.nodes import KEYWORD_FIELDS, TEXT_FIELDS

from .connector_query import ConnectorQuery
from .parsers import default_fields

_FIELD_NAME = re.compile(r"(?<![^\s(])(\w+):")
_QUOTED = re.compile(r'"[^"]*"')


class ConnectorsPlugin(Plugin):
    """Terms and connectors, in the parser's default fields. A query of plain words is left to the parser."""

    def taggers(self, parser: Any) -> list[tuple[Any, int]]:
        return [(_WholeQueryTagger(), -1000)]


class _WholeQueryTagger(Tagger):
    def match(self, parser: Any, text: str, pos: int) -> "_TreeNode | None":
        if pos:
            return None
        if own := _own_field_in(text, parser.schema):
            if any(map(_is_beyond_whoosh, lex(text))):
                raise QueryError(
                    f"Connectors cannot share a query with your own {own} field; parse the two apart, "
                    "and join them with whoosh.query.And."
                )
            return None
        tree = parse(text)
        return _TreeNode(tree, len(text)) if tree else None


def _own_field_in(text: str, schema: Any) -> str | None:
    """The first field that the query names and that only Whoosh's parser can read."""
    names: list[str] = _FIELD_NAME.findall(_QUOTED.sub(" ", text))
    return next((name for name in names if name in (schema or ()) and not _is_ours(name, schema[name])), None)


def _is_ours(name: str, field: Any) -> bool:
    """A user's `court` or `category` may be an ID field, whose terms are not what our queries look for."""
    if name in KEYWORD_FIELDS:
        return isinstance(field.analyzer, KeyAnalyzer)
    if name in TEXT_FIELDS:
        return isinstance(field, fields.TEXT)
    return name == "date" and bool(field.self_parsing()) and type(field) is not fields.NUMERIC


def _is_beyond_whoosh(lexeme: Lexeme) -> bool:
    if lexeme.kind == "wildcard":
        return "!" in lexeme.text
    return lexeme.kind in ("near", "atleast") or lexeme.text in ("&", "%")


class _TreeNode(syntax.SyntaxNode):
    def __init__(self, tree: Node, length: int) -> None:
        self.tree, self.startchar, self.endchar = tree, 0, length

    def query(self, parser: Any) -> ConnectorQuery:
        return ConnectorQuery(default_fields(parser), self.tree)
