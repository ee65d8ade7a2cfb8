"""Plain text."""

from noteup.analyzers.text.decoding import decode, tidy
from noteup.indexer.case import Case


def read(data: bytes) -> Case:
    return Case(text=tidy(decode(data)))
