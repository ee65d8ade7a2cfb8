"""Finding the files to index."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from noteup.analyzers.errors import NoteupError
from noteup.indexer.commit.manifest import latest_generation


def require_paths(paths: Iterable[str | Path]) -> list[Path]:
    found = [Path(path) for path in paths]
    for path in found:
        if not path.exists():
            raise NoteupError(f"There is no file or folder {path}.")
    return [path.resolve() if path.is_dir() else path.absolute().parent.resolve() / path.name for path in found]


def walk(root: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """The files in a folder and below it, in order, without hidden ones, Word's lock files or indexes."""
    seen = set()
    for name, subfolders, files in os.walk(root, onerror=on_error, followlinks=True):
        folder = Path(name)
        if folder.resolve() in seen or (any(file.endswith(".toc") for file in files) and latest_generation(folder)):
            subfolders.clear()
            continue
        seen.add(folder.resolve())
        subfolders[:] = sorted(filter(is_visible, subfolders))
        yield from (folder / file for file in sorted(filter(is_visible, files)))


def files_in(root: Path) -> list[Path]:
    def fail(error: OSError) -> None:
        raise error

    return list(walk(root, fail))


def is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in ("__MACOSX", "Thumbs.db", "desktop.ini")
