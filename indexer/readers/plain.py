"""Plain text."""

from ...analyzers.decoding import decode, tidy
from ..case import Case


def read(data: bytes) -> Case:
    return Case(text=tidy(decode(data)))
