"""The trained models of one commit, each loaded when first used."""

from functools import cached_property
from pathlib import Path
from typing import TypeVar

from noteup.analyzers.arrays import file as arrayfile
from noteup.analyzers.catchphrases.model import Catchphrases
from noteup.analyzers.concepts.categories import Classifier
from noteup.analyzers.concepts.corrections import read_edits
from noteup.analyzers.concepts.model import Concepts
from noteup.analyzers.mining.vocabulary import KeyWords
from noteup.analyzers.text.hashing import WordKeys
from noteup.analyzers.themes.model import Themes
from noteup.indexer.commit.manifest import StoredFile

Model = TypeVar("Model")


class Models:
    """A model that has not been trained is None."""

    def __init__(self, folder: Path, files: dict[str, StoredFile], key_words: KeyWords = WordKeys.of) -> None:
        self.folder, self.files, self._key_words = folder, files, key_words
        # Mapped now, since a writer may delete them; read later.
        self._mapped = {name: arrayfile.map_file(folder / file.name) for name, file in files.items()}

    def _load(self, name: str, kind: type[Model]) -> Model | None:
        return self._mapped[name].record(kind) if name in self._mapped else None

    @cached_property
    def mined_concepts(self) -> Concepts | None:
        return self._load("concepts", Concepts)

    @cached_property
    def concepts(self) -> Concepts | None:
        """With the user's corrections."""
        mined = self.mined_concepts
        return mined.edited(read_edits(self.folder), self._key_words) if mined else None

    @cached_property
    def categories(self) -> Classifier | None:
        return self._load("categories", Classifier)

    @cached_property
    def catchphrases(self) -> Catchphrases | None:
        return self._load("catchphrases", Catchphrases)

    @cached_property
    def themes(self) -> Themes | None:
        return self._load("themes", Themes)
