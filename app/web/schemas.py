"""What the API takes and returns. Rows have the keys of the command line's JSON."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from noteup.analyzers import tidy
from noteup.search import Filter, Hits, Library, Order, UsageError, parse_day

Count = Annotated[int, Field(ge=1, le=1000)]
Words = Annotated[str, Field(max_length=500)]


class Narrowing(BaseModel):
    """Dates are 1998, 1998-03 or 1998-03-14, and are included."""

    court: Words = ""
    after: Words = ""
    before: Words = ""
    concept: list[Words] = Field([], max_length=20)
    statute: list[Words] = Field([], max_length=20)

    def filter(self) -> Filter:
        try:
            after, before = (
                parse_day(day, last) if day else None for day, last in ((self.after, False), (self.before, True))
            )
        except ValueError:
            raise UsageError("Write a date as 1998, 1998-03 or 1998-03-14.") from None
        return Filter(self.court or None, after, before, tuple(self.concept), tuple(self.statute))


class SearchRequest(Narrowing):
    q: str = ""
    k: Count = 10
    page: Annotated[int, Field(ge=1, le=100_000)] = 1
    sort: Order = "relevance"
    expand: bool = True
    drop: list[Words] = Field([], max_length=50)

    def run(self, library: Library) -> Hits:
        return library.search(
            self.q, self.k, self.filter(), expand=self.expand, drop=self.drop, sort=self.sort, page=self.page
        )

    @property
    def first_rank(self) -> int:
        return self.k * (self.page - 1) + 1


class DraftRequest(BaseModel):
    text: Annotated[str, BeforeValidator(lambda text: tidy(text) if isinstance(text, str) else text)]


class PrecedentsRequest(DraftRequest, Narrowing):
    k: Count | None = None
    uncited: bool = False
    method: Literal["default", "paper"] = "default"


class _Row(BaseModel):
    model_config = ConfigDict(extra="allow")


class CaseRow(_Row):
    id: str
    title: str
    cite: str
    court: str
    date: str | None
    citations: list[str]
    catchphrases: list[str]
    flag: str
    copies: list[str]


class JudgmentRow(CaseRow):
    statutes: list[str]
    text: str


class HitRow(CaseRow):
    score: float
    snippet: str
    highlights: list[tuple[int, int]]


class PrecedentRow(CaseRow):
    score: float
    passage: str
    draft_passage: str
    why: str


class CitingRow(CaseRow):
    treatment: str
    sentence: str


class CheckRow(_Row):
    citation: str
    status: str
    evidence: str


class TermRow(_Row):
    term: str
    llr: float | None


class SearchAnswer(BaseModel):
    total: int
    undated: int
    reading: str
    added: list[dict[str, str]]
    suggestion: str | None
    notice: str
    hits: list[HitRow]


class CheckAnswer(BaseModel):
    coverage: str
    checks: list[CheckRow]
