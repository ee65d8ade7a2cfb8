"""A query as a tree. `str` of a node says how it was read."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from noteup.analyzers.structure.parts import Part
from noteup.indexer.fields import FIELD_SPECS

_NOT_BY_NAME = (
    "text",
    "id",
    "date",
)  # the default field, one that only Whoosh's parser takes, and one with its own syntax
TEXT_FIELDS = tuple(name for name, spec in FIELD_SPECS.items() if not spec.finds and name not in _NOT_BY_NAME)
KEYWORD_FIELDS = tuple(name for name, spec in FIELD_SPECS.items() if spec.finds)
FIELDS = (*TEXT_FIELDS, *KEYWORD_FIELDS, "part", "date")


@dataclass(frozen=True)
class Word:
    text: str
    inflected: bool = True

    def __str__(self) -> str:
        return self.text if self.inflected else f'"{self.text}"'


@dataclass(frozen=True)
class Wildcard:
    """`*` stands for any letters, and `?` for one."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Phrase:
    words: tuple[Word | Wildcard, ...]
    written: str = field(default="", compare=False)

    def __str__(self) -> str:
        return '"' + " ".join(word.text for word in self.words) + '"'


@dataclass(frozen=True)
class Link:
    """`scope` is "s" for a sentence, "p" for a paragraph, or a number of words."""

    scope: str | int
    ordered: bool

    def __str__(self) -> str:
        return f"{'+' if self.ordered else '/'}{self.scope}"


@dataclass(frozen=True)
class Near:
    """Each operand stands in its link to the next."""

    operands: tuple["Node", ...]
    links: tuple[Link, ...]

    def __str__(self) -> str:
        rest = "".join(f" {link} {operand}" for link, operand in zip(self.links, self.operands[1:], strict=True))
        return f"({self.operands[0]}{rest})"


@dataclass(frozen=True)
class AnyOf:
    operands: tuple["Node", ...]

    def __str__(self) -> str:
        return f"({' OR '.join(map(str, self.operands))})"


@dataclass(frozen=True)
class AllOf:
    operands: tuple["Node", ...]

    def __str__(self) -> str:
        return f"({' AND '.join(map(str, self.operands))})"


@dataclass(frozen=True)
class ButNot:
    wanted: "Node"
    unwanted: "Node"

    def __str__(self) -> str:
        return f"({self.wanted} NOT {self.unwanted})"


@dataclass(frozen=True)
class AtLeast:
    count: int
    operand: "Node"

    def __str__(self) -> str:
        return f"atleast{self.count}({self.operand})"


@dataclass(frozen=True)
class InField:
    """The operand's words are looked for in a title, a court's name or the judges' names."""

    field: str
    operand: "Node"

    def __str__(self) -> str:
        return f"{self.field}:{self.operand}"


@dataclass(frozen=True)
class InParts:
    """The operand's words are looked for only in these parts of a case. With none, the case must have such a part."""

    parts: frozenset[Part]
    operand: "Node | None" = None

    def __str__(self) -> str:
        names = " or ".join(str(part.label) for part in sorted(self.parts) if part)
        return f"{self.operand} in the {names}" if self.operand else f"having a {names}"


@dataclass(frozen=True)
class Keyword:
    field: str
    value: str

    def __str__(self) -> str:
        return f'{self.field}:"{self.value}"'


@dataclass(frozen=True)
class Dates:
    """With no bounds at all it matches the undated too."""

    first: datetime.date | None
    last: datetime.date | None

    def __str__(self) -> str:
        return f"date:[{self.first} TO {self.last}]"


Node: TypeAlias = (
    Word | Wildcard | Phrase | Near | AnyOf | AllOf | ButNot | AtLeast | InField | InParts | Keyword | Dates
)


def rewritten(node: Node, change: Callable[[Node], Node]) -> Node:
    """The tree with `change` applied to each leaf."""
    match node:
        case AnyOf(operands) | AllOf(operands) | Near(operands):
            return replace(node, operands=tuple(rewritten(each, change) for each in operands))
        case ButNot(wanted, unwanted):
            return ButNot(rewritten(wanted, change), rewritten(unwanted, change))
        case AtLeast(_, operand) | InField(_, operand) | InParts(_, operand) if operand:
            return replace(node, operand=rewritten(operand, change))
    return change(node)


def leaves(node: Node) -> list[Node]:
    found: list[Node] = []

    def note(leaf: Node) -> Node:
        found.append(leaf)
        return leaf

    rewritten(node, note)
    return found


def wanted_words(node: Node | None, named: str = "") -> Iterator[tuple[str, Word | Wildcard]]:
    """The words that a match may hold, each with the field named for it, if any. Those after NOT are not wanted."""
    match node:
        case Word() | Wildcard():
            yield named, node
        case AnyOf(operands) | AllOf(operands) | Near(operands) | Phrase(operands):
            for each in operands:
                yield from wanted_words(each, named)
        case ButNot(operand) | AtLeast(_, operand):
            yield from wanted_words(operand, named)
        case InParts(_, inner):
            yield from wanted_words(inner, named)
        case InField(name, operand):
            yield from wanted_words(operand, name)
