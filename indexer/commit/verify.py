"""Checking every file of an index against its checksum."""

from pathlib import Path

from noteup.analyzers.arrays.file import checksum_of

from .manifest import latest_generation, read_manifest


def verify_index(index: str | Path) -> dict[str, str]:
    """What is wrong with each damaged file; nothing if the index is whole."""
    folder = Path(index)
    while True:
        manifest, problems = read_manifest(folder), {}
        for file in manifest.files():
            path = folder / file.name
            try:
                if checksum_of(path) != file.checksum:
                    problems[str(path)] = "its contents do not match its checksum"
            except FileNotFoundError:
                problems[str(path)] = "it is missing"
        if not problems or latest_generation(folder) == manifest.generation:  # else a writer has moved on
            return problems
