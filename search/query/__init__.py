"""The query language: terms and connectors, wildcards and fields."""

import re

from .lexemes import QueryError, is_plain
from .nodes import Node
from .operands import quoted

__all__ = ["Node", "QueryError", "parse"]

_ONE_PHRASE = re.compile(r'"([A-Za-z ]+)"')


def parse(query: str) -> Node | None:
    """The tree of an exact query; None for plain words, which are a ranked search."""
    if is_plain(query):
        return None
    if (match := _ONE_PHRASE.fullmatch(query)) and (phrase := quoted(match[1])):
        return phrase

    from .parser import parse_exact  # importing Whoosh takes longer than most searches

    return parse_exact(query)
