"""Saving a model in a folder, and finding it again there or in a Noteup index."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .arrays import file as arrayfile
from .errors import NoteupError

Model = TypeVar("Model")

MODELS = "models"  # the folder of them in an index
VERSION = 2  # raise it whenever the code before could not use what is saved now


@dataclass(frozen=True)
class _Header:
    version: int = 1  # the first release wrote none


def save_model(folder: str | Path, name: str, model: object) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    arrayfile.replace(Path(folder, f"{name}.arrays"), {"version": VERSION, **arrayfile.values_of(model)})


def load_model(folder: str | Path, name: str, kind: type[Model]) -> tuple[Model, Path]:
    """The model, and the folder that holds the user's corrections to it."""
    folder = Path(folder).absolute()
    if (saved := folder / f"{name}.arrays").exists():
        return _load(saved, kind), folder
    index = folder.parent if folder.name == MODELS else folder
    while True:
        try:
            path = _committed(index, name)
            if path is None:
                raise NoteupError(
                    f"There is no {name} model in {folder}; save one there, or run `noteup index` without --no-models."
                )
            return arrayfile.load(path, kind), index
        except FileNotFoundError:
            continue  # a writer has just replaced that commit


def _load(path: Path, kind: type[Model]) -> Model:
    file = arrayfile.map_file(path)
    if file.record(_Header).version > VERSION:
        raise NoteupError(f"{path} was saved by a later Noteup; upgrade Noteup, or train the model again.")
    return file.record(kind)


def _committed(index: Path, name: str) -> Path | None:
    """An index gives each training a new file, so a writer may have two. Its latest commit names the one in use."""
    commits = sorted(filter(Path.is_file, index.glob("_MAIN_*.toc")), key=lambda path: (len(path.name), path.name))
    named = commits[-1].read_bytes() if commits else b""
    found = next(
        (path for path in index.glob(f"{MODELS}/{name}_*.arrays") if path.name.encode() in named and path.is_file()),
        None,
    )
    if commits and not found:
        commits[-1].stat()  # raises if it has gone, and its model with it
    return found
