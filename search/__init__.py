"""Searching an index and finding precedents in it."""

from ..analyzers.errors import NoteupError, UsageError
from .filters import Filter
from .library import Info, Library
from .results import Evidence, Hit, Passage, Precedent, Ranking

__all__ = [
    "Evidence",
    "Filter",
    "Hit",
    "Info",
    "Library",
    "NoteupError",
    "Passage",
    "Precedent",
    "Ranking",
    "UsageError",
]
