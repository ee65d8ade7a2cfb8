"""Files in, an index out: readers, segments, the Whoosh codec and commits."""

from noteup.analyzers.errors import NoteupError

from .build.report import Report
from .build.update import remove_cases, update_index, upgrade_index
from .build.workers import Progress, core_count, start_worker
from .case import Caption, Case
from .commit.manifest import is_index
from .commit.verify import require_whole, verify_index
from .inputs.drafts import read_drafts
from .inputs.pairs import read_pairs
from .models.supervised import train_catchphrases, train_categories
from .readers import read_case, read_file
from .snapshot.lookup import AmbiguousCaseError, UnknownCaseError

__all__ = [
    "AmbiguousCaseError",
    "Caption",
    "Case",
    "NoteupError",
    "Progress",
    "Report",
    "UnknownCaseError",
    "core_count",
    "is_index",
    "read_case",
    "read_drafts",
    "read_file",
    "read_pairs",
    "remove_cases",
    "require_whole",
    "start_worker",
    "train_catchphrases",
    "train_categories",
    "update_index",
    "upgrade_index",
    "verify_index",
]
