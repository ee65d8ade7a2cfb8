"""Checking the files of an index against their checksums."""

from collections.abc import Iterable
from pathlib import Path

from noteup.analyzers.arrays.file import checksum_of

from .manifest import StoredFile, damage_error, latest_generation, read_manifest


def problems_of(folder: Path, files: Iterable[StoredFile]) -> dict[StoredFile, str]:
    problems = {}
    for file in files:
        try:
            if checksum_of(folder / file.name) != file.checksum:
                problems[file] = "its contents do not match its checksum"
        except FileNotFoundError:
            problems[file] = "it is missing"
    return problems


def verify_index(index: str | Path) -> dict[str, str]:
    """What is wrong with each damaged file; nothing if the index is whole."""
    folder = Path(index)
    while True:
        generation = latest_generation(folder)
        try:
            problems = problems_of(folder, read_manifest(folder).files())
        except FileNotFoundError:
            if latest_generation(folder) == generation:
                raise
            continue
        if not problems or latest_generation(folder) == generation:  # else a writer has moved on
            return {str(folder / file.name): problem for file, problem in problems.items()}


def require_whole(index: str | Path) -> None:
    if problems := verify_index(index):
        raise damage_error(Path(index), problems)
