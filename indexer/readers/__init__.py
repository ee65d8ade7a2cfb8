"""Bytes in, a Case out. Each format has a module with a `read` function, imported when first needed."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from noteup.analyzers.errors import NoteupError, UnreadableError
from noteup.indexer.case import Case

from .limits import MAX_TEXT_CHARS, read_limited

_MODULES = {
    **dict.fromkeys(["", ".txt", ".text"], "plain"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "web"),
    **dict.fromkeys([".xml", ".akn"], "akoma_ntoso"),
    **dict.fromkeys([".doc", ".wpd", ".odt", ".pages"], "legacy"),
    ".json": "records",
    ".pdf": "pdf",
    ".docx": "word",
    ".rtf": "rtf",
}
SUFFIXES = frozenset(_MODULES) - {""}
# What a file begins with outweighs its name: courts serve RTF as .doc, and browsers save PDF as anything.
_SIGNATURES = {b"%PDF-": "pdf", b"{\\rtf": "rtf", b"\xd0\xcf\x11\xe0": "legacy", b"PK\x03\x04": "word"}


def read_case(data: bytes, suffix: str) -> Case:
    """The case in a file's bytes, without an id. An empty file gives a case with no text."""
    from noteup.indexer.captions import with_heading

    return with_heading(read_stated(data, suffix))


def read_stated(data: bytes, suffix: str) -> Case:
    """The same with only what the file's own fields or markup state, and citations and judges as they are written."""
    name = next((name for start, name in _SIGNATURES.items() if data.startswith(start)), _MODULES.get(suffix.lower()))
    if name is None:
        raise UnreadableError(f"Noteup does not read {suffix} files; convert it to PDF, DOCX or plain text")
    case: Case = import_module(f".{name}", __name__).read(data) if data.strip() else Case(text="")
    if len(case.text) > MAX_TEXT_CHARS:
        raise UnreadableError(f"it has more than {MAX_TEXT_CHARS:,} characters; split it into its cases")
    return case


def read_file(path: str | Path) -> Case:
    """The judgment or draft in a file, with the file's stem as its id."""
    path = Path(path)
    try:
        return replace(read_case(read_limited(path), path.suffix), id=path.stem)
    except (OSError, MemoryError, UnreadableError) as error:
        raise UnreadableError(f"Cannot read {path}: {reason_of(error)}.") from error


def reason_of(error: Exception) -> str:
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    if isinstance(error, MemoryError):
        return "there is not enough memory for it; split it, or try again with --jobs 1"
    return str(error) if isinstance(error, NoteupError) else f"Noteup failed on it ({error!r}); please report this"
