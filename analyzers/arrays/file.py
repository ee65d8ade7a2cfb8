"""One file format for segments and models: a JSON outline, then raw arrays that are read by memory map.

A record is a dataclass whose fields are arrays, records, dicts of records or JSON values. Its own type
annotations say how to read it back, so a file names no class and can run no code.
"""

import json
import math
import mmap
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import Field, dataclass, fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import numpy as np
from xxhash import xxh3_64

from noteup.analyzers.errors import DamagedError

from .ranges import Ints

Record = TypeVar("Record")

STORED_AS = "stored as"  # in a field's metadata: its name in files, where that is not its name in the code

_MAGIC = b"NOTEUP\x1a\n"
_HEADER = struct.Struct("<8sQQ")  # magic, size of the outline, size of the file
_ALIGNMENT = 64


def save(path: Path, record: object) -> str:
    """Writes a new file, without syncing it, and returns its checksum."""
    chunks: list[Any] = []
    size = 0

    def place(array: Ints) -> dict[str, Any]:
        nonlocal size
        outline = {"dtype": array.dtype.str, "shape": array.shape, "offset": size}
        padding = bytes(-array.nbytes % _ALIGNMENT)
        chunks.extend([np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, padding])
        size += array.nbytes + len(padding)
        return outline

    def describe(value: Any) -> Any:
        return place(value) if isinstance(value, np.ndarray) else values_of(value)

    outline = json.dumps(record, default=describe).encode()
    outline += b" " * (-(_HEADER.size + len(outline)) % _ALIGNMENT)
    checksum = xxh3_64()
    with path.open("wb") as file:
        for chunk in (
            _HEADER.pack(_MAGIC, len(outline), _HEADER.size + len(outline) + size),
            outline,
            *chunks,
        ):
            checksum.update(chunk)
            file.write(chunk)
    return checksum.hexdigest()


def values_of(record: Any) -> dict[str, Any]:
    return {_key(f): getattr(record, f.name) for f in fields(record)}


def replace(path: Path, record: object) -> None:
    """Like `save`, but a file that is there already stays whole until the new one is."""
    pending = path.with_suffix(".pending")
    save(pending, record)
    sync(pending)
    pending.replace(path)


@dataclass(frozen=True)
class MappedFile:
    """It stays mapped, even if deleted, for as long as this or any of its arrays is in use."""

    path: Path
    data: mmap.mmap

    def record(self, kind: type[Record]) -> Record:
        with _reading(self.path):
            start = _HEADER.size + _HEADER.unpack_from(self.data)[1]
            record: Record = _restore(kind, json.loads(self.data[_HEADER.size : start]), self.data, start)
        return record


def map_file(path: Path) -> MappedFile:
    with _reading(path), path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if _HEADER.unpack_from(data)[::2] != (_MAGIC, len(data)):
            raise ValueError
    return MappedFile(path, data)


def load(path: Path, kind: type[Record]) -> Record:
    return map_file(path).record(kind)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError, struct.error) as error:
        raise DamagedError(f"{path} is damaged: it is cut short, or not a Noteup file.") from error


def _key(field: Field[Any]) -> str:
    return str(field.metadata.get(STORED_AS, field.name))


def _restore(kind: Any, outline: Any, mapped: mmap.mmap, start: int) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        stored = (f for f in fields(kind) if _key(f) in outline)  # a field added since takes its default
        return kind(**{f.name: _restore(f.type, outline[_key(f)], mapped, start) for f in stored})
    if get_origin(kind) is dict:
        return {name: _restore(get_args(kind)[1], item, mapped, start) for name, item in outline.items()}
    if isinstance(outline, dict):
        count = math.prod(outline["shape"])
        return np.frombuffer(mapped, outline["dtype"], count, start + outline["offset"]).reshape(outline["shape"])
    return outline


def checksum_of(path: Path) -> str:
    checksum = xxh3_64()
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            checksum.update(block)
    return checksum.hexdigest()


def sync(path: Path) -> None:
    """Makes a file, or a folder's list of names, survive a power cut."""
    if path.is_dir() and os.name == "nt":
        return  # Windows cannot open a folder
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        _flush(descriptor)
    finally:
        os.close(descriptor)


def _flush(descriptor: int) -> None:
    """On macOS, fsync leaves the bytes in the drive's own cache."""
    if os.name == "posix" and hasattr(fcntl := import_module("fcntl"), "F_FULLFSYNC"):
        with suppress(OSError):  # network disks do not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
