"""Searching an index and finding precedents in it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from noteup.analyzers.errors import NoteupError, UsageError
from noteup.analyzers.text.days import parse_day

from .citator.checking import Check
from .display.excerpts import paragraph_spans
from .filters import Filter
from .hits.page import Facet, Hits, Order
from .library import Info, Library
from .plugins.reranker import Reranker
from .precedents.weights import PaperMethod
from .query import QueryError
from .results import Added, Citing, Evidence, Hit, Judgment, Paragraph, Passage, Precedent, Profile, Ranking, Reason
from .thesaurus import Thesaurus

if TYPE_CHECKING:
    from .plugins.connectors import ConnectorsPlugin
    from .plugins.expansion import ExpansionPlugin

__all__ = [
    "Added",
    "Check",
    "Citing",
    "ConnectorsPlugin",
    "Evidence",
    "ExpansionPlugin",
    "Facet",
    "Filter",
    "Hit",
    "Hits",
    "Info",
    "Judgment",
    "Library",
    "NoteupError",
    "Order",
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
    "paragraph_spans",
    "parse_day",
]


def __getattr__(name: str) -> Any:
    """The Whoosh plugins load on first use: importing Whoosh takes longer than a search."""
    if name not in __all__:
        raise AttributeError(name)
    module = {"ConnectorsPlugin": "connectors", "ExpansionPlugin": "expansion"}[name]
    return getattr(import_module(f".plugins.{module}", __name__), name)
