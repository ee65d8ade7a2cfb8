"""Files, archives and tables as a stream of documents, each of which should be one case."""

import bz2
import gzip
import io
import json
import lzma
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, Any

from xxhash import xxh3_64_intdigest

from noteup.analyzers.errors import NotACaseError, UnreadableError
from noteup.indexer.build.report import Report
from noteup.indexer.readers import SUFFIXES
from noteup.indexer.readers.columns import ID_KEYS, plain_key
from noteup.indexer.readers.limits import (
    MAX_FILE_BYTES,
    MAX_NESTING,
    MAX_RATIO,
    MAX_UNPACKED_BYTES,
    limit_for,
    read_limited,
    read_stream,
)

from .walk import is_visible

if TYPE_CHECKING:
    from noteup.indexer.readers.tables import Rows

WITHIN = "::"  # in a source, between a file and a member of it; a record's own id comes after "#"

_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")
_JSON = (".json", ".jsonl", ".ndjson")
_PACKED: dict[str, Callable[[Any], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_HOLDS_MANY = re.compile(rb'[^{\[]{0,9}(?:\[|\{[^{\[]{0,300}"results"\s*:)')
_PACKING_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Document:
    """Without `data` it is a file, which a worker reads for itself."""

    source: str
    suffix: str
    data: bytes | None = None
    is_numbered: bool = False  # a row with no id of its own, so that its source tells only where it stands for now

    @cached_property
    def size(self) -> int:
        return Path(self.source).stat().st_size if self.data is None else len(self.data)

    def read(self) -> bytes:
        return read_limited(Path(self.source)) if self.data is None else self.data

    @cached_property
    def digest(self) -> int:
        return xxh3_64_intdigest(self.read())


def file_of(source: str) -> Path:
    return Path(source.partition(WITHIN)[0])


def stem_of(source: str) -> str:
    """The id that a document asks for."""
    _, is_record, own_id = source.partition(f"{WITHIN}#")
    return own_id if is_record else Path(source.replace(WITHIN, "/")).stem


def plain_file(source: str) -> Document | None:
    """None for a row or an archive's member, which needs its whole file read; and for JSON, which may need others."""
    return (
        None if WITHIN in source or source.lower().endswith(".json") else Document(source, Path(source).suffix.lower())
    )


def table_of(source: str) -> str:
    """The table that holds a row; any other source as it is."""
    return source.partition(f"{WITHIN}#")[0]


def name_of(source: str) -> str:
    """Its stem, without any number that it has only from its place among a table's rows."""
    stem, table = stem_of(source), table_of(source)
    if table == source:
        return stem
    return stem_of(table) if re.fullmatch(rf"{re.escape(stem_of(table))}-\d+", stem) else re.sub(r"~\d+$", "", stem)


def documents_in(path: Path, report: Report, named: bool) -> Iterator[Document]:
    """A file in an unknown format is tried if the user `named` it, and else passed over."""
    yield from _unpack(str(path), lambda: path.open("rb"), path.name, 0, report, named)


def _unpack(
    source: str, open_stream: Opener, name: str, depth: int, report: Report, named: bool = False
) -> Iterator[Document]:
    suffix = PurePosixPath(name).suffix.lower()
    try:
        if suffix == ".zip" or suffix in _PACKED:
            if depth >= MAX_NESTING:
                raise UnreadableError(f"archives can be nested up to {MAX_NESTING} deep; unpack it first")
            with open_stream() as stream:
                yield from _members(source, stream, name, depth + 1, report)
        elif (is_list := suffix in _JSON and _holds_many(open_stream)) or suffix in _TABLES:
            with open_stream() as stream:
                yield from _records(source, _rows(stream, suffix, is_list), name, report)
        elif suffix not in SUFFIXES and not named:
            raise NotACaseError("it is not in a format that Noteup reads")
        elif depth == 0:
            yield Document(source, suffix)
        else:
            with open_stream() as stream:
                yield Document(source, suffix, read_stream(stream, limit_for(suffix)))
    except _PACKING_ERRORS:
        report.note(source, UnreadableError("it is cut short, or is not an archive; save or download it again"))
    except (OSError, MemoryError, UnreadableError) as error:
        report.note(source, error)


def _holds_many(open_stream: Opener) -> bool:
    with open_stream() as stream:
        return bool(_HOLDS_MANY.match(stream.read(700).replace(b"\0", b"")))


def _members(source: str, stream: IO[bytes], name: str, depth: int, report: Report) -> Iterator[Document]:
    if unpacker := _PACKED.get(PurePosixPath(name).suffix.lower()):

        def reopen() -> Any:
            stream.seek(0)
            return unpacker(stream)

        yield from _unpack(
            f"{source}{WITHIN}{PurePosixPath(name).stem}", reopen, PurePosixPath(name).stem, depth, report
        )
        return
    # Seeking within a compressed member starts it again, so a nested archive is read into memory.
    with zipfile.ZipFile(stream if depth == 1 else io.BytesIO(read_stream(stream, MAX_FILE_BYTES))) as archive:
        members = [
            each
            for each in archive.infolist()
            if not each.is_dir() and all(map(is_visible, PurePosixPath(each.filename).parts))
        ]
        stream.seek(0, io.SEEK_END)
        if sum(each.file_size for each in members) > max(MAX_RATIO * stream.tell(), MAX_UNPACKED_BYTES):
            raise UnreadableError(f"it unpacks to more than {MAX_RATIO} times its size, which no judgments do")
        repeats = Counter[str]()  # an archive can hold two files of one name
        for member in sorted(members, key=lambda each: each.filename):
            repeats[member.filename] += 1
            folder = f"{repeats[member.filename]}/" if repeats[member.filename] > 1 else ""
            inner = f"{source}{WITHIN}{folder}{member.filename}"
            if member.flag_bits & 1:
                report.note(inner, UnreadableError("it is locked with a password; unpack it first"))
            else:
                yield from _unpack(inner, partial(archive.open, member), member.filename, depth, report)


def _rows(stream: IO[bytes], suffix: str, is_list: bool) -> "Rows":
    from noteup.indexer.readers import records, tables

    if not is_list:
        return tables.json_lines(stream) if suffix in _JSON else tables.csv_rows(stream)
    listed = records.parse_json(read_stream(stream, MAX_FILE_BYTES))
    listed = listed.get("results") if isinstance(listed, dict) else listed
    return enumerate(each if isinstance(each, dict) else {} for each in listed or [])


def _records(source: str, rows: "Rows", name: str, report: Report) -> Iterator[Document]:
    taken, repeats, place = set[str](), Counter[str](), 0
    for place, (line, row) in enumerate(rows, 1):
        if isinstance(row, UnreadableError):
            report.note(f"{source}, line {line}", row)
            continue
        ids = {
            plain_key(key): str(value).strip()
            for key, value in row.items()
            if isinstance(value, str | int) and len(key) < 12
        }
        stated = next(filter(None, map(ids.get, ID_KEYS)), None)
        own_id = wanted = stated or f"{PurePosixPath(name).stem}-{place}"
        while own_id in taken:
            repeats[wanted] += 1
            own_id = f"{wanted}~{repeats[wanted] + 1}"
        taken.add(own_id)
        yield Document(f"{source}{WITHIN}#{own_id}", ".json", json.dumps(row).encode(), is_numbered=own_id != stated)
    if not place:
        raise NotACaseError("it is a table or list with no rows")
