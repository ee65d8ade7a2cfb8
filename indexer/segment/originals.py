"""Each case as its file gave it. All else in an index can be derived from these, so they have a file of their own.

A case is one zstd frame with a checksum: a line of JSON, then the text. So damage to one spoils no other, and they can
be found again even if the file's own list of them is lost.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass

import zstandard

from noteup.analyzers.arrays.ragged import Ragged
from noteup.indexer.case import Case, Origin

_FRAME_START = zstandard.FRAME_HEADER
_READ_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class Original:
    """`stated` has the id, the text, and only those values of the caption that the file stated."""

    stated: Case
    origin: Origin

    def pack(self) -> bytes:
        head = json.dumps({"caption": self.stated.as_json(), "origin": asdict(self.origin)})
        return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(f"{head}\n{self.stated.text}".encode())

    @classmethod
    def unpack(cls, record: bytes) -> "Original":
        head, text = _split(record)
        facts = json.loads(head)
        origin = facts["origin"] | {"earlier_texts": tuple(facts["origin"].get("earlier_texts", ()))}
        return cls(Case.from_json(facts["caption"], text=text), Origin(**origin))


def _split(record: bytes) -> tuple[str, str]:
    head, _, text = zstandard.decompress(record).decode().partition("\n")
    return head, text


class Originals(Ragged):
    """A packed Original for each case of a segment."""

    def record(self, case: int) -> bytes:
        return self.row(case).tobytes()

    def text(self, case: int) -> str:
        return _split(self.record(case))[1]


def whole_records(data: bytes) -> Iterator[slice]:
    """Where the records are that pass their check, in the bytes of a damaged file."""
    start = data.find(_FRAME_START)
    while start >= 0:
        end = _end_of_frame(data, start)
        if end:
            yield slice(start, end)
        start = data.find(_FRAME_START, end or start + 1)


def _end_of_frame(data: bytes, start: int) -> int | None:
    reader, end = zstandard.ZstdDecompressor().decompressobj(), start
    try:
        if not zstandard.get_frame_parameters(data[start : start + _READ_AT_ONCE]).has_checksum:
            return None
        while not reader.eof and (block := data[end : end + _READ_AT_ONCE]):
            reader.decompress(block)
            end += len(block)
    except zstandard.ZstdError:
        return None
    return end - len(reader.unused_data) if reader.eof else None
