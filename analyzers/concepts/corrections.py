"""The user's own corrections to the concepts, in a plain text file that training never touches."""

import re
from dataclasses import dataclass
from pathlib import Path

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.errors import UsageError
from noteup.analyzers.text.decoding import decode

FILE_NAME = "thesaurus.txt"
TEMPLATE = """\
# Your corrections to the concepts. Training never changes this file.
# Searches and lists follow it at once; the `concept` field follows at the next `noteup index`.
#
#   + quiet enjoyment      adds a phrase
#   - learned counsel      blocks a phrase or word
#   + car ~ automobile     relates two terms, both ways
#   - bail ~ jail          blocks a relation
"""
_LINE = re.compile(r"(?P<sign>[-+–—])\s*(?P<term>[^~]*\w[^~]*)(?:~(?P<other>[^~]*\w[^~]*))?")


@dataclass(frozen=True)
class Edit:
    adds: bool
    term: str
    other: str | None = None


def read_edits(folder: Path) -> tuple[Edit, ...]:
    path = folder / FILE_NAME
    data = path.read_bytes() if path.exists() else b""
    if data in (b"", TEMPLATE.encode()):
        return ()
    edits = []
    for number, line in enumerate(decode(data).splitlines(), 1):
        if not (line := " ".join(line.partition("#")[0].split())):
            continue
        if not (match := _LINE.fullmatch(line)):
            raise UsageError(
                f"{path}, line {number}: write `+ phrase`, `- phrase`, `+ term ~ term` or `- term ~ term`."
            )
        edits.append(Edit(match["sign"] == "+", match["term"].strip(), match["other"] and match["other"].strip()))
    return tuple(edits)


def offer_edits(folder: Path) -> None:
    """Puts the empty file where the user will find it."""
    if not (folder / FILE_NAME).exists():
        pending = folder / f".{FILE_NAME}"
        pending.write_bytes(TEMPLATE.encode())
        arrayfile.sync(pending)
        pending.replace(folder / FILE_NAME)
