"""The commit point: one file that names every file of the index.

It is Whoosh's table of contents, followed by the same facts as JSON, which Whoosh ignores. Noteup reads only the
JSON, so opening an index unpickles nothing.
"""

import json
import re
import secrets
import struct
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_intdigest

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.errors import DamagedError, NoteupError
from noteup.analyzers.saved import MODELS

FORMAT = 1
TOC_NAME = re.compile(r"_MAIN_(\d+)\.toc")
DATA_NAME = re.compile(rf"MAIN_[0-9a-f]{{16}}\.\w+|{MODELS}/[a-z]+_[0-9a-f]{{16}}\.arrays")

_MAGIC = b"NOTEUP-TOC"
_FOOTER = struct.Struct("<QQ10s")  # size of the JSON, checksum of all before the footer, magic


@dataclass(frozen=True)
class StoredFile:
    name: str
    checksum: str
    stamp: str = ""  # of a side file: what it was made from

    @classmethod
    def write(cls, folder: Path, name: str, record: object, stamp: str = "") -> "StoredFile":
        return cls(name, arrayfile.save(folder / name, record), stamp)


@dataclass(frozen=True)
class SegmentEntry:
    file: StoredFile
    cases: int
    tokens: int
    deleted: frozenset[int] = frozenset()
    sides: dict[str, StoredFile] = field(default_factory=dict)  # by model

    @property
    def live_cases(self) -> int:
        return self.cases - len(self.deleted)


@dataclass(frozen=True)
class Manifest:
    generation: int = 0
    segments: tuple[SegmentEntry, ...] = ()
    models: dict[str, StoredFile] = field(default_factory=dict)
    trained_on: int = 0  # how many cases there were at the last training
    changes: int = 0  # and how many have been added or deleted since

    @property
    def case_count(self) -> int:
        return sum(entry.live_cases for entry in self.segments)

    def files(self) -> list[StoredFile]:
        return [
            *(file for entry in self.segments for file in (entry.file, *entry.sides.values())),
            *self.models.values(),
        ]


def new_name(prefix: str = "MAIN", suffix: str = "seg") -> str:
    return f"{prefix}_{secrets.token_hex(8)}.{suffix}"


def toc_path(folder: Path, generation: int) -> Path:
    return folder / f"_MAIN_{generation}.toc"


def latest_generation(folder: Path) -> int | None:
    names = [path.name for path in folder.iterdir()] if folder.is_dir() else []
    return max((int(match[1]) for match in map(TOC_NAME.fullmatch, names) if match), default=None)


def is_index(folder: Path) -> bool:
    return latest_generation(folder) is not None


def read_manifest(folder: Path) -> Manifest:
    generation = latest_generation(folder)
    if generation is None:
        raise NoteupError(f"There is no index in {folder}; build one with `noteup index {folder} JUDGMENTS`.")
    path = toc_path(folder, generation)
    data = path.read_bytes()
    if len(data) < _FOOTER.size or not data.endswith(_MAGIC):
        raise DamagedError(f"{path} is damaged, or belongs to a Whoosh index that Noteup did not build.")
    size, checksum, _ = _FOOTER.unpack(data[-_FOOTER.size :])
    body = data[: -_FOOTER.size]
    try:
        if xxh3_64_intdigest(body) != checksum:
            raise ValueError
        facts = json.loads(body[-size:])
        if facts["format"] > FORMAT:
            raise NoteupError(
                f"{folder} has index format {facts['format']}, newer than this Noteup reads; upgrade Noteup."
            )
        segments = tuple(map(_read_entry, facts["segments"]))
        return Manifest(generation, segments, _read_files(facts["models"]), facts["trained_on"], facts["changes"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise DamagedError(f"{path} is damaged: its contents fail their check.") from error


def _read_entry(facts: dict[str, Any]) -> SegmentEntry:
    return SegmentEntry(
        _read_file(facts["file"]),
        facts["cases"],
        facts["tokens"],
        frozenset(facts["deleted"]),
        _read_files(facts["sides"]),
    )


def _read_files(facts: dict[str, Any]) -> dict[str, StoredFile]:
    return {name: _read_file(file) for name, file in facts.items()}


def _read_file(facts: dict[str, str]) -> StoredFile:
    if not DATA_NAME.fullmatch(facts["name"]):  # a stranger's index must not point outside its folder
        raise ValueError
    return StoredFile(**facts)


def write_manifest(folder: Path, manifest: Manifest, whoosh_toc: bytes) -> None:
    """Publishes a commit atomically. The files that it names must already be synced."""
    facts = json.dumps({"format": FORMAT, **asdict(manifest)}, default=sorted).encode()
    body = whoosh_toc + facts
    pending = folder / new_name(suffix="pending")
    pending.write_bytes(body + _FOOTER.pack(len(facts), xxh3_64_intdigest(body), _MAGIC))
    arrayfile.sync(pending)
    arrayfile.sync(folder)
    pending.replace(toc_path(folder, manifest.generation))
    arrayfile.sync(folder)
