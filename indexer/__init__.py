"""Files in, an index out: readers, segments, the Whoosh codec and commits."""

from ..analyzers.errors import NoteupError
from .case import Caption, Case
from .drafts import read_drafts
from .lookup import AmbiguousCaseError, UnknownCaseError
from .readers import read_file
from .report import Report
from .supervised import train_catchphrases, train_categories
from .update import remove_cases, update_index
from .verify import verify_index

__all__ = [
    "AmbiguousCaseError",
    "Caption",
    "Case",
    "NoteupError",
    "Report",
    "UnknownCaseError",
    "read_drafts",
    "read_file",
    "remove_cases",
    "train_catchphrases",
    "train_categories",
    "update_index",
    "verify_index",
]
