"""The two files in an index's folder with which the user teaches Noteup."""

from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_64

JURISDICTION, CORRECTIONS = "jurisdiction.toml", "corrections.csv"


def read_user_file(folder: Path, name: str) -> bytes:
    with suppress(FileNotFoundError):
        return (folder / name).read_bytes()
    return b""


def user_files_stamp(folder: Path) -> str:
    """Empty if there are none."""
    contents = [read_user_file(folder, name) for name in (JURISDICTION, CORRECTIONS)]
    return xxh3_64(b"\0".join(contents)).hexdigest() if any(contents) else ""
