"""Files in, an index out: readers, segments, the Whoosh codec and commits."""

from noteup.analyzers.errors import NoteupError

from .build.report import Report
from .build.update import remove_cases, update_index
from .case import Caption, Case
from .commit.verify import verify_index
from .inputs.drafts import read_drafts
from .models.supervised import train_catchphrases, train_categories
from .readers import read_file
from .snapshot.lookup import AmbiguousCaseError, UnknownCaseError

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
