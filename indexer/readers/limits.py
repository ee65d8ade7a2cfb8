"""Limits well above real use, and reading no further than they allow."""

from pathlib import Path
from typing import IO

from noteup.analyzers.errors import UnreadableError

MAX_FILE_BYTES = 256_000_000  # of a file with one case; tables and archives can be any size
MAX_UNPACKED_BYTES = 64_000_000  # of the text, markup or record of one case
MAX_TEXT_CHARS = 20_000_000
MAX_PAGES = 10_000
MAX_NESTING = 3  # archives within archives
MAX_RATIO = 200  # of an archive's unpacked size to its own, once that passes MAX_UNPACKED_BYTES
_HOLD_PICTURES = (".pdf", ".docx", ".rtf")


def limit_for(suffix: str) -> int:
    return MAX_FILE_BYTES if suffix.lower() in _HOLD_PICTURES else MAX_UNPACKED_BYTES


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(f"it is larger than {limit // 10**6} MB, the limit for one case; split it")


def read_limited(path: Path) -> bytes:
    check_size(path.stat().st_size, limit_for(path.suffix))
    return path.read_bytes()


def read_stream(stream: IO[bytes], limit: int) -> bytes:
    """Stops soon after the limit, whatever size the stream claimed."""
    blocks = []
    while block := stream.read(1 << 20):
        blocks.append(block)
        check_size((len(blocks) - 1 << 20) + len(block), limit)
    return b"".join(blocks)
