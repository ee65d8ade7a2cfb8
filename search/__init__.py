"""Searching an index and finding precedents in it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..analyzers.errors import NoteupError, UsageError
from .checking import Check
from .filters import Filter
from .hits import Hits
from .library import Info, Library
from .methods import PaperMethod
from .query import QueryError
from .reranker import Reranker
from .results import Added, Citing, Evidence, Hit, Judgment, Paragraph, Passage, Precedent, Profile, Ranking, Reason
from .thesaurus import Thesaurus

if TYPE_CHECKING:
    from .plugins import ConnectorsPlugin, ExpansionPlugin

__all__ = [
    "Added",
    "Check",
    "Citing",
    "ConnectorsPlugin",
    "Evidence",
    "ExpansionPlugin",
    "Filter",
    "Hit",
    "Hits",
    "Info",
    "Judgment",
    "Library",
    "NoteupError",
    "PaperMethod",
    "Paragraph",
    "Passage",
    "Precedent",
    "Profile",
    "QueryError",
    "Ranking",
    "Reason",
    "Reranker",
    "Thesaurus",
    "UsageError",
]


def __getattr__(name: str) -> Any:
    """The Whoosh plugins load on first use: importing Whoosh takes longer than a search."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(".plugins", __name__), name)
