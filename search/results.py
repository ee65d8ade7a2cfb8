"""What searches return."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, TypeVar, overload

from noteup.indexer.case import Caption

_ROUNDS_TO_ONE_PERCENT = 0.005


@dataclass(frozen=True)
class Passage:
    """Words as they stand at `start` in a case or draft. `highlights` are spans within `text`."""

    text: str
    start: int = 0
    paragraph: int = 1  # counted from the top of the text
    part: str | None = None  # "majority", "dissent" and so on, where the text tells
    numbered: int | None = None  # the paragraph's own number, where the judgment numbers them
    page: int | None = None  # of the report, where the text has star pages
    highlights: tuple[tuple[int, int], ...] = ()

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The text in order, each piece with whether it is highlighted."""
        done = 0
        for start, end in self.highlights:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False

    def on_one_line(self) -> "Passage":
        """The same with each run of white space as one space."""
        text, highlights = "", []
        for piece, highlighted in self.pieces():
            start = len(text)
            text += re.sub(r"\s+", " ", piece)
            if highlighted:
                highlights.append((start, len(text)))
        return replace(self, text=text, highlights=tuple(highlights))


@dataclass(frozen=True)
class Citing:
    """A later case's gravest word on a case, and the sentence that says it."""

    case: Caption
    treatment: str
    in_part: bool
    sentence: str
    part: str | None = None

    @property
    def label(self) -> str:
        return f"{self.treatment} in part" if self.in_part else self.treatment


@dataclass(frozen=True, kw_only=True)
class Profile(Caption):
    """A case as it is listed. `history` holds the indexed cases that overrule or reverse it.

    `copies` are the ids of the same judgment indexed again, and `newer_copy` is that of one with a later text.
    """

    history: tuple[Citing, ...] = ()
    copies: tuple[str, ...] = ()
    newer_copy: str = ""

    @property
    def flag(self) -> str:
        """Such as "overruled in part"; empty if no indexed case does so, which is not to say that it is good law."""
        gravest = min(self.history, key=lambda each: each.in_part, default=None)
        return gravest.label if gravest else ""


@dataclass(frozen=True, kw_only=True)
class Judgment(Profile):
    text: str
    statutes: tuple[str, ...]


@dataclass(frozen=True)
class Ranked:
    """A case in a ranking. All but its id and score is read from the index when first asked for."""

    id: str
    score: float
    _caption: Callable[[], Profile] = field(repr=False, compare=False)

    @cached_property
    def case(self) -> Profile:
        return self._caption()


@dataclass(frozen=True)
class Hit(Ranked):
    _snippet: Callable[[], Passage] = field(repr=False, compare=False)

    @cached_property
    def snippet(self) -> Passage:
        return self._snippet()


@dataclass(frozen=True)
class Reason:
    """One kind of signal, its share of what raised the score, and its evidence."""

    signal: str
    share: float
    evidence: str

    def __str__(self) -> str:
        share = f"{self.signal} {self.share:.0%}"
        return f"{share} ({self.evidence})" if self.evidence else share


@dataclass(frozen=True)
class Evidence:
    answers: Passage  # of the draft
    passage: Passage  # of the case
    reasons: tuple[Reason, ...]
    is_cited: bool  # by the draft already

    @property
    def why(self) -> str:
        return "; ".join(str(each) for each in self.reasons if each.share >= _ROUNDS_TO_ONE_PERCENT)


@dataclass(frozen=True)
class Precedent(Ranked):
    _evidence: Callable[[], Evidence] = field(repr=False, compare=False)

    @cached_property
    def evidence(self) -> Evidence:
        return self._evidence()


@dataclass(frozen=True)
class Paragraph:
    """A paragraph of a draft and the precedents for it."""

    passage: Passage
    precedents: list[Precedent]


@dataclass(frozen=True)
class Added:
    """A term that expansion added to a query."""

    term: str
    why: str


Item = TypeVar("Item", bound=Ranked)


@dataclass(frozen=True)
class Ranking(Sequence[Item], Generic[Item]):
    """The best cases, of `total` that matched. `undated` more were left out by a date filter."""

    items: list[Item]
    total: int
    undated: int = 0
    added: Sequence[Added] = ()

    def __len__(self) -> int:
        return len(self.items)

    @overload
    def __getitem__(self, place: int) -> Item: ...
    @overload
    def __getitem__(self, place: slice) -> list[Item]: ...
    def __getitem__(self, place: int | slice) -> Item | list[Item]:
        return self.items[place]
