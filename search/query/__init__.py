"""The query language: terms and connectors, wildcards and fields."""

from noteup.analyzers.errors import QueryError

from .grammar import Grammar
from .lexemes import is_plain, lex
from .nodes import Node

__all__ = ["Node", "QueryError", "parse"]


def parse(query: str) -> Node | None:
    """The tree of an exact query; None for plain words, which are a ranked search."""
    return None if is_plain(query) else Grammar(query, lex(query)).tree()
