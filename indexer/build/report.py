"""What an update did."""

from dataclasses import dataclass, field
from typing import NamedTuple

from noteup.analyzers.concepts.model import FEW_CASES
from noteup.analyzers.errors import NotACaseError
from noteup.indexer.readers import reason_of

from .gaps import Gaps


class Copies(NamedTuple):
    """The ids of two texts of one judgment that differ: the one that searches list, and the one folded into it."""

    listed: str
    folded: str
    is_newer: bool


@dataclass
class Report:
    """Ids of the cases that changed; and by file, why it was `skipped` (no failure) or `failed`."""

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    rebuilt: list[str] = field(
        default_factory=list
    )  # derived again, because the code had changed or a file was damaged
    unchanged: int = 0
    skipped: dict[str, str] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)
    vanished: dict[str, str] = field(default_factory=dict)  # id to file; these cases stay in the index
    doubts: dict[str, str] = field(default_factory=dict)  # about files that were indexed
    copies: list[Copies] = field(default_factory=list)
    repaired: list[str] = field(default_factory=list)  # the index's own files that were damaged
    lost: list[str] = field(default_factory=list)  # a sentence on each thing that could not be saved from those
    gaps: Gaps = field(default_factory=Gaps)  # of the whole index, if this run changed it
    idle_corrections: list[str] = field(default_factory=list)  # ids in corrections.csv that no case has
    cases: int = 0
    trained: bool = False

    @property
    def had_little_to_learn_from(self) -> bool:
        return self.trained and self.cases < FEW_CASES

    def note(self, source: str, error: Exception) -> None:
        (self.skipped if isinstance(error, NotACaseError) else self.failed)[source] = reason_of(error)
