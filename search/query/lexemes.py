"""The pieces of a query, and telling connectors from ordinary typing."""

import re
from typing import NamedTuple

from noteup.analyzers.errors import QueryError
from noteup.analyzers.text.lemmas import STOP_WORDS, is_known

from .nodes import FIELDS

MAX_LENGTH = 10_000

_WORD = r"[\w'’]"
_WILD = rf"(?:[*!]{_WORD}*+|\?+{_WORD}++)"
_START, _END = r'(?<![^\s()"“”])', r'(?![^\s()"“”])'
# Tried in this order; whatever none of them takes is text.
_KINDS = {
    "word": r"(?<!\S)(?!atleast)[a-z]++(?!\S)",  # spares trying all the others at each of its letters
    "quoted": r'["“„”][^"“„”]*["“”]',
    "unclosed": r'["“„”]',
    "dates": rf"{_START}(?i:date):\s*(?:\[[^\]]*\]?|[^\s()]*)",
    "field": rf"{_START}(?i:{'|'.join(FIELDS)}):",
    "unknown_field": rf"{_START}[a-z]{{2,}}:(?=[A-Za-z\"“(])",
    "atleast": rf"{_START}(?i:atleast)\s?\d*\s?(?=\()",
    # Brackets that belong to a number, as in 12(b)(6), and a per cent sign after one, are text.
    "number": r"(?<!\w)\d[\w.-]*+(?:(?: ?\((?:\d{1,3}\w?|[A-Za-z]{1,2}|[ivx]{3,5})\))+|\s?%(?!\s*[\"“(]))",
    "open": r"\(",
    "close": r"\)",
    "NOT": rf"{_START}(?:(?:AND\s+|BUT\s+)?NOT|%){_END}",
    "firm": r"(?<![\w.])[A-Z][\w.,'’]*+ & (?=[A-Z])(?!(?:AND|OR|NOT)\b)|& (?i:co|sons?|ors|anr|bros)\b",  # Smith & Co.
    "AND": rf"{_START}(?:AND|&){_END}",
    "OR": rf"{_START}OR{_END}",
    "near": rf"{_START}(?i:(?:w/|pre/|/|\+)(?:s|p|\d+)){_END}",
    "foreign": rf"{_START}(?:(?i:w/|pre/|near/|/|\+)\w*|&&|\|\|?|-(?=[^\W\d]))(?<!w/o)|(?<=[\w\"”])[~^]\d+",
    "wildcard": rf"(?<!{_WORD})(?:{_WORD}++{_WILD}|\*[^\W\d]{_WORD}*+){_WILD}*+",
}
_LEXEME = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_TEXT_KINDS = ("word", "number", "firm")
_HAS_WORD = re.compile(r"\w")
_ORDINARY = re.compile(r"[A-Za-z\d ]*")
_EXCLAMATION = re.compile(rf"(?<!{_WORD})([A-Za-z]++)[!?]++\s*$")


class Lexeme(NamedTuple):
    kind: str
    text: str
    start: int


def _kind_of(match: re.Match[str]) -> str:
    return "text" if match.lastgroup in _TEXT_KINDS else str(match.lastgroup)


def is_plain(query: str) -> bool:
    """Whether a query is only words. Brackets alone make no exact query, nor does a sentence's last `!`."""
    if len(query) > MAX_LENGTH:
        raise QueryError(f"A query can have up to {MAX_LENGTH:,} characters; for a long text use `noteup precedents`.")
    if query.islower() and _ORDINARY.fullmatch(query):
        return True
    last = _EXCLAMATION.search(query) if query.rstrip().endswith(("!", "?")) else None
    if last and not STOP_WORDS.isdisjoint(query.lower().split()) and is_known(last[1].lower()):
        query = query[: last.end(1)]
    return all(_kind_of(match) in ("text", "open", "close") for match in _LEXEME.finditer(query))


def lex(query: str) -> list[Lexeme]:
    """Its connectors, brackets and so on, with the runs of text between them."""
    lexemes, done = [], 0
    for match in _LEXEME.finditer(query):
        if (kind := _kind_of(match)) != "text":
            lexemes += [Lexeme("text", query[done : match.start()], done), Lexeme(kind, match[0], match.start())]
            done = match.end()
    lexemes.append(Lexeme("text", query[done:], done))
    return [lexeme for lexeme in lexemes if lexeme.kind != "text" or _HAS_WORD.search(lexeme.text)]
