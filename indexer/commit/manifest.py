"""The commit point: one file that names every file of the index.

It is Whoosh's table of contents, followed by the same facts as JSON, which Whoosh ignores. Noteup reads only the
JSON, so opening an index unpickles nothing.
"""

import json
import re
import secrets
import shlex
import struct
from collections.abc import Container
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_intdigest

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.errors import DamagedError, NoteupError
from noteup.analyzers.saved import MODELS
from noteup.indexer.stamps import models_stamp, readers_stamp, rules_stamp

FORMAT = 2
TOC_NAME = re.compile(r"_MAIN_(\d+)\.toc")
DATA_NAME = re.compile(rf"MAIN_[0-9a-f]{{16}}\.\w+|{MODELS}/[a-z]+_[0-9a-f]{{16}}\.arrays")
UNFINISHED = "MAIN_UNFINISHED"  # marks a folder until its first commit, so that its files are known to be leftovers

UNSUPERVISED = ("concepts", "catchphrases", "themes")  # the models that `index` trains

_NO_REPAIR = "It lists the files of the index, so restore it from a backup, or build a new index."
_MAGIC = b"NOTEUP-TOC"
_FOOTER = struct.Struct("<QQ10s")  # size of the JSON, checksum of all before the footer, magic


@dataclass(frozen=True)
class StoredFile:
    name: str
    checksum: str
    size: int = 0  # in bytes
    stamp: str = ""  # of a derived file: what it was made by, and from

    @classmethod
    def write(cls, folder: Path, name: str, record: object, stamp: str = "") -> "StoredFile":
        checksum = arrayfile.save(folder / name, record)
        return cls(name, checksum, (folder / name).stat().st_size, stamp)


@dataclass(frozen=True)
class SegmentEntry:
    file: StoredFile
    originals: StoredFile
    cases: int
    tokens: int
    deleted: dict[str, int] = field(
        default_factory=dict
    )  # the id and the number of each; either may be all that is left
    sides: dict[str, StoredFile] = field(default_factory=dict)  # by model

    @property
    def live_cases(self) -> int:
        return self.cases - len(self.deleted)

    def files(self) -> list[StoredFile]:
        return [self.file, self.originals, *self.sides.values()]

    @classmethod
    def from_json(cls, facts: dict[str, Any]) -> "SegmentEntry":
        file, originals = _read_file(facts["file"]), _read_file(facts["originals"])
        return cls(file, originals, facts["cases"], facts["tokens"], facts["deleted"], _read_files(facts["sides"]))


@dataclass(frozen=True)
class Manifest:
    generation: int = 0
    segments: tuple[SegmentEntry, ...] = ()
    models: dict[str, StoredFile] = field(default_factory=dict)
    labels: dict[str, StoredFile] = field(default_factory=dict)  # what the user trained a model on, by model
    kept_models: frozenset[str] = frozenset()  # those that the user trained, and that have outlived their labels
    trained_on: int = 0  # how many cases there were at the last training
    changes: int = 0  # and how many have been added or deleted since
    vanished: frozenset[str] = frozenset()  # the ids of cases whose source was found to be gone
    readers: str = ""  # the stamp of those that last read every source that they could find
    jurisdictions: tuple[str, ...] = ("",)  # the collection's own, and then the others in it
    users_law: str = ""  # the text of the user's jurisdiction.toml, as the cases were read with it
    user_files: str = ""  # and the stamp of that file and corrections.csv
    parallels: StoredFile | None = None  # the citations learned from these very segments
    format: int = FORMAT

    @property
    def case_count(self) -> int:
        return sum(entry.live_cases for entry in self.segments)

    def files(self) -> list[StoredFile]:
        of_segments = (file for entry in self.segments for file in entry.files())
        return list(
            dict.fromkeys([*of_segments, *self.models.values(), *self.labels.values(), *filter(None, [self.parallels])])
        )

    def without_models(self, names: Container[str]) -> "Manifest":
        """And without their side files."""

        def kept(files: dict[str, StoredFile]) -> dict[str, StoredFile]:
            return {name: file for name, file in files.items() if name not in names}

        segments = tuple(replace(entry, sides=kept(entry.sides)) for entry in self.segments)
        return replace(self, segments=segments, models=kept(self.models))

    def outdated_models(self) -> set[str]:
        """Those that it should have, and that are missing or were trained by other code."""
        wanted = {*self.models, *self.labels, *(UNSUPERVISED if self.trained_on else ())}
        return {name for name in wanted if name not in self.models or self.models[name].stamp != models_stamp()}

    @property
    def is_stale(self) -> bool:
        """Whether today's code would derive anything differently."""
        return bool(self.segments) and (
            any(entry.file.stamp != rules_stamp() for entry in self.segments)
            or self.readers != readers_stamp()
            or bool(self.outdated_models())
        )

    def require_current_format(self, folder: Path) -> None:
        if self.format < FORMAT:
            raise older_format(folder)


def older_format(folder: Path) -> NoteupError:
    return NoteupError(f"{folder} was built by an earlier Noteup; run {upgrade_command(folder)} to use it.")


def upgrade_command(folder: Path) -> str:
    return f"`noteup upgrade {shlex.quote(str(folder))}`"


def damage_error(folder: Path, problems: dict[str, str]) -> DamagedError:
    lines = [f"{path} is damaged: {problem}." for path, problem in problems.items()]
    return DamagedError("\n".join([*lines, f"Run {upgrade_command(folder)} to repair the index."]))


def new_name(prefix: str = "MAIN", suffix: str = "seg") -> str:
    return f"{prefix}_{secrets.token_hex(8)}.{suffix}"


def toc_path(folder: Path, generation: int) -> Path:
    return folder / f"_MAIN_{generation}.toc"


def latest_generation(folder: Path) -> int | None:
    for _ in range(2):  # a listing made while one commit replaces another can miss both
        names = [path.name for path in folder.iterdir()] if folder.is_dir() else []
        if generations := [int(match[1]) for match in map(TOC_NAME.fullmatch, names) if match]:
            return max(generations)
    return None


def is_index(folder: Path) -> bool:
    return latest_generation(folder) is not None


def refuse_if_toc_is_lost(folder: Path) -> None:
    """For a folder without one. Its files may hold the only text of some cases, so they must not be swept away."""
    if not (folder / UNFINISHED).exists() and any(
        DATA_NAME.fullmatch(path.name) for suffix in ("seg", "cases") for path in folder.glob(f"MAIN_*.{suffix}")
    ):
        raise DamagedError(
            f"{folder} holds an index whose table of contents, _MAIN_<n>.toc, is missing. "
            "Restore that from a backup, or build a new index in another folder."
        )


def read_manifest(folder: Path) -> Manifest:
    generation = latest_generation(folder)
    if generation is None:
        refuse_if_toc_is_lost(folder)
        raise NoteupError(f"There is no index in {folder}; build one with `noteup index {folder} JUDGMENTS`.")
    path = toc_path(folder, generation)
    data = path.read_bytes()
    if len(data) < _FOOTER.size or not data.endswith(_MAGIC):
        raise DamagedError(f"{path} is damaged, or belongs to a Whoosh index that Noteup did not build. {_NO_REPAIR}")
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
        if facts["format"] == 1:
            facts = _as_format_2(facts)
        facts |= {
            "segments": tuple(map(SegmentEntry.from_json, facts["segments"])),
            "models": _read_files(facts["models"]),
            "labels": _read_files(facts["labels"]),
            "kept_models": frozenset(facts.get("kept_models", ())),
            "vanished": frozenset(facts["vanished"]),
            "jurisdictions": tuple(facts.get("jurisdictions", [""])),
            "parallels": facts.get("parallels") and _read_file(facts["parallels"]),
        }
        return Manifest(**facts | {"generation": generation})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise DamagedError(f"{path} is damaged: its contents fail their check. {_NO_REPAIR}") from error


def _as_format_2(facts: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept the texts in the segment's own file, and knew a deleted case only by its number."""
    segments = [
        entry | {"originals": entry["file"], "deleted": {str(number): number for number in entry["deleted"]}}
        for entry in facts["segments"]
    ]
    return facts | {"segments": segments, "labels": {}, "vanished": []}


def _read_files(facts: dict[str, Any]) -> dict[str, StoredFile]:
    return {name: _read_file(file) for name, file in facts.items()}


def _read_file(facts: dict[str, Any]) -> StoredFile:
    if not DATA_NAME.fullmatch(facts["name"]):  # a stranger's index must not point outside its folder
        raise ValueError
    return StoredFile(**facts)


def write_manifest(folder: Path, manifest: Manifest, whoosh_toc: bytes) -> None:
    """Publishes a commit atomically. The files that it names must already be synced."""
    facts = json.dumps(asdict(manifest), default=sorted).encode()
    body = whoosh_toc + facts
    pending = folder / new_name(suffix="pending")
    pending.write_bytes(body + _FOOTER.pack(len(facts), xxh3_64_intdigest(body), _MAGIC))
    arrayfile.sync(pending)
    arrayfile.sync(folder)
    pending.replace(toc_path(folder, manifest.generation))
    arrayfile.sync(folder)
