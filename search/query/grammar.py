"""From lexemes to a tree. As in Westlaw and Lexis, OR binds tightest, then /n, /s, /p, AND and NOT."""

import datetime
import re
from collections import deque
from typing import NoReturn

from noteup.analyzers.errors import QueryError
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.days import parse_day
from noteup.indexer.fields import FIELD_SPECS

from .lexemes import Lexeme
from .nodes import (
    FIELDS,
    KEYWORD_FIELDS,
    TEXT_FIELDS,
    AllOf,
    AnyOf,
    AtLeast,
    ButNot,
    Dates,
    InField,
    InParts,
    Keyword,
    Link,
    Near,
    Node,
    Phrase,
    Wildcard,
    Word,
)
from .operands import quoted, unquoted, wildcard

MAX_DEPTH, MAX_OPERANDS, MAX_DISTANCE = 50, 1_000, 100_000

_OPENS_OPERAND = ("text", "quoted", "wildcard", "open", "field", "dates", "atleast")
_PARTS = ", ".join(str(part.label) for part in Part if part)
_PROBLEMS = {
    "unclosed": 'This quotation mark is not closed; write a phrase as "due process".',
    "unknown_field": f"The fields are {', '.join(FIELDS)}; to search for this word, put a space after the colon.",
    "foreign": "This is not a connector; write AND, OR, NOT, /s, /p, /5 or +5, as in: breach /5 duty NOT contract",
    "close": "This bracket closes nothing; write a group as (car OR truck).",
}


class Grammar:
    def __init__(self, query: str, lexemes: list[Lexeme]) -> None:
        self._query, self._rest = query, deque(lexemes)
        self._depth, self._operands, self._field = 0, 0, ""
        self._words: deque[tuple[Node, str]] = deque()  # of the run of text in hand

    def tree(self) -> Node:
        node = self._but_not()
        if self._rest:
            self._fail(_PROBLEMS.get(self._rest[0].kind, "This is out of place."))
        return node

    def _fail(self, problem: str, lexeme: Lexeme | None = None) -> NoReturn:
        lexeme = lexeme or (self._rest[0] if self._rest else None)
        raise QueryError(problem, self._query, lexeme.start if lexeme else len(self._query))

    def _next_is(self, *kinds: str) -> bool:
        return "text" in kinds if self._words else bool(self._rest) and self._rest[0].kind in kinds

    def _take(self, kind: str) -> Lexeme | None:
        return self._rest.popleft() if self._next_is(kind) else None

    def _but_not(self) -> Node:
        node, unwanted = self._all_of(), []
        while self._take("NOT"):
            other = self._all_of()
            if isinstance(other, InParts) and not other.operand:  # privacy NOT part:dissent
                node = InParts(frozenset(Part) - other.parts, node)
            else:
                unwanted.append(other)
        return ButNot(node, _join(AnyOf, unwanted)) if unwanted else node

    def _all_of(self) -> Node:
        nodes = [self._near("p")]
        while self._take("AND") or self._next_is(*_OPENS_OPERAND):
            nodes.append(self._near("p"))
        limits = [node for node in nodes if isinstance(node, InParts) and not node.operand]
        others = [node for node in nodes if node not in limits]
        if limits and others:
            return InParts(frozenset().union(*(limit.parts for limit in limits)), _join(AllOf, others))
        return _join(AllOf, nodes)

    def _near(self, scope: str) -> Node:
        def operand() -> Node:
            return self._any_of() if scope == "n" else self._near("s" if scope == "p" else "n")

        operands, links, first = [operand()], [], None
        while (
            self._next_is("near")
            and (link := self._link())
            and scope == (link.scope if isinstance(link.scope, str) else "n")
        ):
            first = first or self._rest[0]
            self._rest.popleft()
            links.append(link)
            operands.append(operand())
        if not links:
            return operands[0]
        if not all(map(_has_places, operands)):
            self._fail("Only words and phrases can be near each other; write: title:Lane AND breach /s duty", first)
        return Near(tuple(operands), tuple(links))

    def _link(self) -> Link:
        written = self._rest[0].text.lower()
        scope = re.split(r"[/+]", written)[1]
        if scope.isdigit() and not (len(scope) < 7 and 0 < int(scope) <= MAX_DISTANCE):
            self._fail(f"A distance is from 1 to {MAX_DISTANCE:,} words, as in: breach /5 duty")
        return Link(int(scope) if scope.isdigit() else scope, written.startswith(("+", "pre")))

    def _any_of(self) -> Node:
        nodes = [self._operand()]
        while self._take("OR"):
            nodes.append(self._operand())
        if all(isinstance(node, InParts) and not node.operand for node in nodes):
            return InParts(frozenset().union(*(node.parts for node in nodes if isinstance(node, InParts))))
        return _join(AnyOf, nodes)

    def _operand(self) -> Node:
        self._operands += 1
        if self._operands > MAX_OPERANDS:
            self._fail(f"A query can have up to {MAX_OPERANDS:,} words and phrases.")
        if self._words:
            return self._leaf(*self._words.popleft())
        if not self._next_is(*_OPENS_OPERAND):
            kind = self._rest[0].kind if self._rest else ""
            self._fail(
                _PROBLEMS[kind]
                if kind in _PROBLEMS and kind != "close"
                else "A word or phrase is missing here; write, say: bail NOT murder"
            )
        lexeme = self._last = self._rest.popleft()
        match lexeme.kind:
            case "open":
                return self._group(lexeme)
            case "field":
                return self._in_field(lexeme)
            case "dates":
                return self._dates(lexeme)
            case "atleast":
                return self._at_least(lexeme)
            case "wildcard":
                return self._leaf(wildcard(lexeme.text), lexeme.text)
            case "quoted":
                return self._leaf(quoted(lexeme.text[1:-1]), lexeme.text[1:-1])
        if self._field in KEYWORD_FIELDS and FIELD_SPECS[self._field].takes_all_words:
            return Keyword(self._field, lexeme.text.strip())
        self._words = deque(unquoted(lexeme.text))
        return self._leaf(*self._words.popleft()) if self._words else self._leaf(None, "")

    def _leaf(self, node: Node | None, written: str) -> Node:
        if node is None:
            self._fail('There is no word here; write, say: "due process"', self._last)
        if self._field == "part":
            if written.upper() not in Part.__members__ or not Part[written.upper()]:
                self._fail(
                    f"The parts are {_PARTS}; write, say: part:dissent privacy",
                    self._last,
                )
            part = Part[written.upper()]
            return InParts(frozenset({part, Part.UNKNOWN} if part == Part.MAJORITY else {part}))
        return Keyword(self._field, written) if self._field in KEYWORD_FIELDS else node

    def _group(self, opening: Lexeme) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            self._fail(f"Brackets can be nested up to {MAX_DEPTH} deep.", opening)
        node = self._but_not()
        if not self._take("close"):
            problem = _PROBLEMS.get(self._rest[0].kind) if self._rest else None
            self._fail(
                problem or "This bracket is not closed; write a group as (car OR truck).", None if problem else opening
            )
        self._depth -= 1
        return node

    def _in_field(self, lexeme: Lexeme) -> Node:
        if self._field:
            self._fail('One field cannot hold another; write: title:Lane AND court:"High Court"', lexeme)
        self._field = field = lexeme.text[:-1].lower()
        node = self._operand()
        self._field = ""
        return InField(field, node) if field in TEXT_FIELDS else node

    def _at_least(self, lexeme: Lexeme) -> Node:
        count, node = re.sub(r"\D", "", lexeme.text), self._operand()
        if not 0 < len(count) < 7 or not int(count) or not _has_places(node):
            self._fail("Write a count and a word or phrase, as in: atleast3(estoppel)", lexeme)
        return AtLeast(int(count), node)

    def _dates(self, lexeme: Lexeme) -> Dates:
        value = lexeme.text.partition(":")[2].strip()
        span = re.fullmatch(r"(?i)\[\s*(\S*?)\s*\bTO\b\s*(\S*?)\s*\]", value)
        first, last = span.groups() if span else (value or "?",) * 2
        try:
            start = datetime.date.min if first in ("", "*") else parse_day(first, last=False)
            end = datetime.date.max if last in ("", "*") else parse_day(last, last=True)
        except ValueError:
            self._fail("Write dates as date:1998, date:[1990 TO 1998-03-14] or date:[1990 TO *].", lexeme)
        if start > end:
            self._fail("These dates are backwards; write the earlier first, as in date:[1990 TO 1998].", lexeme)
        return Dates(start, end)


def _join(kind: type[AnyOf] | type[AllOf], nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else kind(tuple(nodes))


def _has_places(node: Node) -> bool:
    """Whether it matches at places in the text, and not just a case as a whole."""
    match node:
        case AnyOf(operands) | AllOf(operands):
            return all(map(_has_places, operands))
        case ButNot(operand) | AtLeast(_, operand):
            return _has_places(operand)
        case InParts(_, inner):
            return inner is not None and _has_places(inner)
    return isinstance(node, Word | Wildcard | Phrase | Near)
