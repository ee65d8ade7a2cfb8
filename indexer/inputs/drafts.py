"""Drafts named on a command line: files, folders, or `-` for standard input."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from noteup.analyzers.errors import NoteupError
from noteup.indexer.readers import SUFFIXES, read_case, read_file

from .walk import files_in, require_paths


def read_drafts(names: Sequence[str]) -> Iterator[tuple[str, Callable[[], str]]]:
    """Each draft's id, and a function that reads its text, so that one bad file need not stop the rest."""
    paths = [path for root in require_paths(name for name in names if name != "-") for path in _files(root)]
    if "-" in names:
        yield "stdin", lambda: read_case(sys.stdin.buffer.read(), ".txt").text
    stems = Counter(path.stem for path in dict.fromkeys(paths))
    for path in dict.fromkeys(paths):
        yield path.stem if stems[path.stem] == 1 else f"{path.parent.name}/{path.name}", partial(_text, path)


def _text(path: Path) -> str:
    return read_file(path).text


def _files(root: Path) -> list[Path]:
    paths = [path for path in files_in(root) if path.suffix.lower() in SUFFIXES] if root.is_dir() else [root]
    if not paths:
        raise NoteupError(f"{root} holds no file in a format that Noteup reads.")
    return paths
