"""What a text is about as a whole: its LDA topics and its doc2vec vector."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays.hash_table import lookup
from noteup.analyzers.arrays.ranges import Flags, Floats, Keys
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.saved import load_model, save_model
from noteup.analyzers.text.tokens import Tokens

from .inference import Bags, Topics, Vectors
from .training import Material, train_topics, train_vectors


@dataclass(frozen=True)
class Themes:
    stems: Keys
    topics: Topics
    vectors: Vectors

    @classmethod
    def train(cls, texts: Iterable[str] | Corpus) -> "Themes":
        material = Material.of(texts if isinstance(texts, Corpus) else Corpus.of(texts))
        return cls(material.stems, train_topics(material), train_vectors(material))

    def save(self, folder: str | Path) -> None:
        save_model(folder, "themes", self)

    @classmethod
    def load(cls, folder: str | Path) -> "Themes":
        return load_model(folder, "themes", cls)[0]

    def infer(self, texts: Tokens, ignored: Flags | None = None) -> tuple[Floats, Floats]:
        """For each text, its topics and its vector; a dot product compares either."""
        stems = lookup(self.stems, texts.keys.stems).take(texts.terms)
        rows = list(Bags.of(stems if ignored is None else np.where(ignored, -1, stems), texts.text_bounds).rows())
        return np.array([self.topics.infer(*row) for row in rows]), np.array([self.vectors.infer(*row) for row in rows])
