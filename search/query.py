"""Reading a query: plain words, or words and quoted phrases."""

import re
from dataclasses import dataclass

from ..analyzers.errors import UsageError
from ..analyzers.tokens import split_words

MAX_LENGTH = 10_000

_QUOTE = re.compile('["“”„]')
_CONNECTOR = re.compile(r"(?<!\S)(?:AND|OR|NOT|(?:w|pre)?[/+](?:s|p|\d+))(?!\S)")


@dataclass(frozen=True)
class Query:
    """With any phrase the query is exact: every word and phrase must match."""

    words: list[str]
    phrases: list[list[str]]


def parse(text: str) -> Query:
    if len(text) > MAX_LENGTH:
        raise UsageError(f"A query can have up to {MAX_LENGTH:,} characters; for a long text use `noteup precedents`.")
    pieces = _QUOTE.split(text)
    if len(pieces) % 2 == 0:
        raise UsageError('A quotation mark in the query is not closed; write a phrase as "due process".')
    unquoted = " ".join(pieces[::2])
    if connector := _CONNECTOR.search(unquoted):
        raise UsageError(f"The connector {connector[0]} is not supported; use plain words and quoted phrases.")
    query = Query(split_words(unquoted), list(filter(None, map(split_words, pieces[1::2]))))
    if not query.words and not query.phrases:
        raise UsageError("The query is empty; give at least one word.")
    return query
