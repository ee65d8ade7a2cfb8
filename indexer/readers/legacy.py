"""Word-processor formats that Noteup recognises only to say what to do about them."""

from noteup.analyzers.errors import UnreadableError
from noteup.indexer.case import Case


def read(data: bytes) -> Case:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise UnreadableError("it is locked with a password; save a copy without one")
    raise UnreadableError("it is in an old or other word-processor format; convert it to DOCX or PDF")
