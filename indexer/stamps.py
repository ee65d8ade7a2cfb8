"""Which code made what an index derives. A stamp is a hash of that code, its data files and its libraries' versions,
so no change to a rule can forget to reach the indexes that exist."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from xxhash import xxh3_64

_ROOT = Path(__file__).parents[1]
_TEXT = "analyzers/analysis.py analyzers/batch.py analyzers/arrays analyzers/data analyzers/structure analyzers/text"


@cache
def readers_stamp() -> str:
    """Of what turns a file into a text and a stated caption."""
    code = "indexer/readers indexer/captions/dates.py analyzers/text/decoding.py"
    return _stamp(code, "beautifulsoup4 lxml markdown_it_py pypdfium2 python_docx striprtf")


@cache
def rules_stamp() -> str:
    """Of what makes a segment from those."""
    code = f"{_TEXT} analyzers/cases analyzers/jurisdictions analyzers/statutes indexer/captions indexer/segment"
    code += " indexer/fields.py indexer/snapshot/parallels.py"
    return _stamp(code, "courts_db pystemmer reporters_db simplemma titlecase")


@cache
def models_stamp() -> str:
    """Of what trains and applies the models."""
    code = f"{_TEXT} analyzers/mining analyzers/concepts analyzers/catchphrases analyzers/themes indexer/models"
    return _stamp(f"{code} indexer/fields.py", "nltk pystemmer simplemma textblob")


def _stamp(code: str, libraries: str) -> str:
    stamp = xxh3_64(" ".join(_versions().get(name, "") for name in libraries.split()).encode())
    for path in (_ROOT / name for name in code.split()):
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            if file.suffix in (".py", ".txt", ".toml"):
                stamp.update(file.read_bytes().replace(b"\r", b""))
    return stamp.hexdigest()


@cache
def _versions() -> dict[str, str]:
    """From the names of the installed packages' folders: asking importlib.metadata would slow a search by a sixth."""
    versions: dict[str, str] = {}
    for folder in reversed(sys.path):
        with suppress(OSError):
            names = (name.removesuffix(".dist-info") for name in os.listdir(folder) if name.endswith(".dist-info"))  # noqa: PTH208
            versions |= {name.lower().partition("-")[0]: name.partition("-")[2] for name in names}
    return versions
