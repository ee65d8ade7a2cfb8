"""How an analyzer, which Whoosh pickles into an index, finds its model again."""

import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

Model = TypeVar("Model")


class ModelFolder(Generic[Model]):
    """Pickles as two paths: the folder's own, and the way to it from the index. So either can be moved: the index
    alone, or the index together with the folder."""

    def __init__(self, path: str | Path, model: Model | None = None) -> None:
        """A `model` that is in hand already spares loading it."""
        self._path, self._model = Path(path).resolve(), model

    def __getstate__(self) -> tuple[str, str | None]:
        index = index_in_hand()
        if index and index.drive == self._path.drive:
            return str(self._path), os.path.relpath(self._path, index)
        return str(self._path), None

    def __setstate__(self, state: tuple[str, str | None]) -> None:
        path, relative = state
        index = index_in_hand()
        beside = (index / relative).resolve() if index and relative else None
        self._path, self._model = beside if beside and beside.is_dir() else Path(path), None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ModelFolder) and self._path == other._path

    def model(self, load: Callable[[Path], Model]) -> Model:
        if self._model is None:
            self._model = load(self._path)
        return self._model


def index_in_hand() -> Path | None:
    """The folder whose table of contents Whoosh is reading or writing. Pickle gives no other way to learn it."""
    frame: Any = inspect.currentframe()
    while frame and not (frame.f_globals.get("__name__") == "whoosh.index" and "storage" in frame.f_code.co_varnames):
        frame = frame.f_back
    folder = getattr(frame.f_locals["storage"], "folder", None) if frame else None
    return Path(folder).resolve() if folder else None
