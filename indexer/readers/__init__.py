"""Bytes in, a Case out. Each format has a module with a `read` function, imported when first needed."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ...analyzers.errors import UnreadableError
from ..case import Case

_MODULES = {
    **dict.fromkeys(["", ".txt", ".text"], "plain"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    ".json": "courtlistener",
}
SUFFIXES = frozenset(_MODULES) - {""}


def read_case(data: bytes, suffix: str) -> Case:
    """The case in a file's bytes, without an id. An empty file gives a case with no text."""
    if suffix.lower() not in _MODULES:
        raise UnreadableError(f"Noteup does not read {suffix} files; it reads {', '.join(sorted(SUFFIXES))}")
    if not data.strip():
        return Case(text="")
    from .heading import with_heading

    return with_heading(import_module(f".{_MODULES[suffix.lower()]}", __name__).read(data))


def read_file(path: str | Path) -> Case:
    """The judgment or draft in a file, with the file's stem as its id."""
    path = Path(path)
    try:
        return replace(read_case(path.read_bytes(), path.suffix), id=path.stem)
    except (OSError, UnreadableError) as error:
        raise UnreadableError(f"Cannot read {path}: {reason_of(error)}.") from error


def reason_of(error: Exception) -> str:
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)
