"""A case, as readers produce it and the index stores it."""

import datetime
from dataclasses import dataclass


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
    # From the index's models:
    catchphrases: tuple[str, ...] = ()
    category: str = ""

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
    """Where a case was read from, and a hash of the bytes, by which changes and moves are recognised."""

    source: str
    digest: int
