"""How an analyzer, which Whoosh pickles into an index, finds its model again."""

import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from .errors import NoteupError

Model = TypeVar("Model")


class ModelFolder(Generic[Model]):
    """Pickles as two paths: the folder's own, and the way to it from the index. So either can be moved: the index
    alone, or the index together with the folder."""

    def __init__(self, path: str | Path) -> None:
        self._path = Path(path).resolve()
        self._model: Model | None = None

    def __getstate__(self) -> tuple[str, str | None]:
        index = _index_in_hand()
        return str(self._path), os.path.relpath(
            self._path, index
        ) if index and index.drive == self._path.drive else None

    def __setstate__(self, state: tuple[str, str | None]) -> None:
        path, relative = state
        index = _index_in_hand()
        beside = (index / relative).resolve() if index and relative else None
        self._path, self._model = beside if beside and beside.is_dir() else Path(path), None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ModelFolder) and self._path == other._path

    def model(self, load: Callable[[Path], Model]) -> Model:
        if self._model is None:
            try:
                self._model = load(self._path)
            except FileNotFoundError as error:
                raise NoteupError(f"The analyzer's model is missing: there is no {error.filename}.") from error
        return self._model


def _index_in_hand() -> Path | None:
    """The folder whose table of contents Whoosh is reading or writing. Pickle gives no other way to learn it."""
    frame: Any = inspect.currentframe()
    while frame and not (frame.f_globals.get("__name__") == "whoosh.index" and "storage" in frame.f_code.co_varnames):
        frame = frame.f_back
    folder = getattr(frame.f_locals["storage"], "folder", None) if frame else None
    return Path(folder).resolve() if folder else None
