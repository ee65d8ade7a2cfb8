"""Text in; tokens, citations and parts out. Also the Whoosh analyzers. Knows no index."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import _quiet  # noqa: F401
from .cases.citations import Citation, find_citations
from .cases.references import find_references
from .catchphrases.model import Catchphrase, Catchphrases
from .concepts.correlations import Context
from .concepts.model import Concept, Concepts
from .errors import NoteupError, UnreadableError
from .statutes.resolve import find_provisions
from .structure.parts import Part
from .structure.pins import STAR_PAGE
from .text.decoding import tidy
from .text.tokens import Tokens
from .text.wording import plural
from .themes.model import Themes

if TYPE_CHECKING:
    from .analysis import (
        CatchphraseAnalyzer,
        CitationAnalyzer,
        ConceptAnalyzer,
        LegalAnalyzer,
        LegalTokenizer,
        LemmaFilter,
        StatuteAnalyzer,
    )

__all__ = [
    "STAR_PAGE",
    "Catchphrase",
    "CatchphraseAnalyzer",
    "Catchphrases",
    "Citation",
    "CitationAnalyzer",
    "Concept",
    "ConceptAnalyzer",
    "Concepts",
    "Context",
    "LegalAnalyzer",
    "LegalTokenizer",
    "LemmaFilter",
    "NoteupError",
    "Part",
    "StatuteAnalyzer",
    "Themes",
    "Tokens",
    "UnreadableError",
    "find_citations",
    "find_provisions",
    "find_references",
    "plural",
    "tidy",
]


def __getattr__(name: str) -> Any:
    """The Whoosh analyzers load on first use: importing Whoosh takes longer than a search."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(".analysis", __name__), name)
