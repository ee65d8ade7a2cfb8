"""A case, as readers produce it and the index stores it."""

import datetime
from dataclasses import dataclass, fields
from typing import Any, Self

from noteup.analyzers.jurisdictions.courts import Standing


@dataclass(frozen=True, kw_only=True)
class Caption:
    """What identifies a case. Whatever its file does not state is left empty."""

    id: str = ""
    title: str = ""
    court: str = ""
    date: datetime.date | None = None
    citations: tuple[str, ...] = ()
    judges: tuple[str, ...] = ()
    docket: str = ""
    not_its_own: tuple[str, ...] = ()  # citations that the user has struck out, so that they are not learned again
    # Worked out from those:
    jurisdiction: str = ""
    is_jurisdiction_assumed: bool = False  # the case does not tell, so it is the collection's, if that has one
    region: str = ""  # the state, province or circuit, if the court's judgments bind only there
    level: int = 0  # of the court: 1 for the highest, and zero if that is not known
    short_title: str = ""
    cited_as: str = ""  # what follows that in its `cite`
    # From the index's models:
    catchphrases: tuple[str, ...] = ()
    category: str = ""

    def as_json(self) -> dict[str, Any]:
        """The caption's values that are not empty."""
        values = {each.name: value for each in fields(Caption) if (value := getattr(self, each.name))}
        return values | {"date": self.date.isoformat()} if self.date else values

    @classmethod
    def from_json(cls, stored: dict[str, Any], **more: Any) -> Self:
        values: dict[str, Any] = {
            name: tuple(each) if isinstance(each, list) else each for name, each in stored.items()
        }
        if "date" in values:
            values["date"] = datetime.date.fromisoformat(values["date"])
        return cls(**values, **more)

    @property
    def cite(self) -> str:
        """The case as a lawyer cites it; empty if it has neither a title nor a citation."""
        return f"{self.short_title}{self.cited_as}".lstrip(", ") if self.short_title or self.citations else ""

    @property
    def standing(self) -> Standing:
        return Standing(self.jurisdiction, self.region, self.level)

    @property
    def name(self) -> str:
        """How to show the case: by its title, else its citation, else its id."""
        return self.title or (self.citations[0] if self.citations else self.id)


@dataclass(frozen=True, kw_only=True)
class Case(Caption):
    text: str
    doubt: str = ""  # what its reader would have the user know


@dataclass(frozen=True)
class Origin:
    """Where and when a case was read. Times are nanoseconds since 1970, or zero if they are not known."""

    source: str
    digest: int  # of the bytes; changes and moves are recognised by it
    modified: int = 0  # its file's time
    added: int = 0  # when the run that first read this text began
    readers: str = ""  # the stamp of the code that read them
    earlier_texts: tuple[int, ...] = ()  # the digests of those that this case had before
