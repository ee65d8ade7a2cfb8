"""Text in; tokens, citations and parts out. Also the Whoosh analyzers. Knows no index."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import _quiet  # noqa: F401
from .cases.citations import Citation, find_citations
from .cases.references import find_references
from .catchphrases.model import Catchphrase, Catchphrases
from .concepts.model import Concept, Concepts
from .errors import NoteupError
from .statutes.resolve import find_provisions
from .structure.parts import Part
from .text.tokens import Tokens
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
    "Catchphrase",
    "CatchphraseAnalyzer",
    "Catchphrases",
    "Citation",
    "CitationAnalyzer",
    "Concept",
    "ConceptAnalyzer",
    "Concepts",
    "LegalAnalyzer",
    "LegalTokenizer",
    "LemmaFilter",
    "NoteupError",
    "Part",
    "StatuteAnalyzer",
    "Themes",
    "Tokens",
    "find_citations",
    "find_provisions",
    "find_references",
]


def __getattr__(name: str) -> Any:
    """The Whoosh analyzers load on first use: importing Whoosh takes longer than a search."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(".analysis", __name__), name)
