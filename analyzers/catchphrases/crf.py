"""The catchphrase tagger of Kulkarni, Patil and Shridharan (FIRE 2017): a CRF over B, I and O.

CRFsuite trains it. Its weights are then kept as arrays and applied to many sentences at once, which is far faster
than handing CRFsuite a string for each feature, and is tested to give the same marginals.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from xxhash import xxh3_64_intdigest

from noteup.analyzers.arrays.hash_table import lookup
from noteup.analyzers.arrays.ranges import Floats, Ints, Keys, bounds_of, owners, spread
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.text.hashing import extend, hash_words

OUTSIDE, BEGIN, INSIDE = range(3)
LABELS = ("O", "B-LEGAL", "I-LEGAL")
_REACH = 3


class Sentences:
    """Some sentences of a corpus. Row `n` of features, tags or marginals is about token `tokens[n]`."""

    def __init__(self, corpus: Corpus, numbers: Ints) -> None:
        sizes = np.diff(corpus.sentence_bounds)[numbers]
        self.corpus, self.tokens, self.bounds = corpus, spread(corpus.sentence_bounds[numbers], sizes), bounds_of(sizes)

    def features(self) -> Iterator[tuple[Keys, Ints]]:
        """Words and word classes from three before to three after, and word bigrams.

        Each feature comes as its distinct values and each row's place among them.
        """
        corpus, sentence = self.corpus, owners(self.bounds)
        padded = np.full(len(self.tokens) + _REACH * len(self.bounds), -1)
        rows = np.arange(len(self.tokens)) + _REACH * (sentence + 1)
        padded[rows] = corpus.terms[self.tokens]
        words, tags = hash_words([*corpus.words, ""]), hash_words([*corpus.tags, ""])
        for offset in range(-_REACH, _REACH + 1):
            for kind, values in (("word", words), ("tag", tags)):
                yield _named(f"{kind}{offset}", values), padded[rows + offset]
        for offset in (-1, 0):
            pairs = extend(words[padded[rows + offset]], words[padded[rows + offset + 1]])
            yield _named(f"pair{offset}", pairs), np.arange(len(rows))

    def for_crfsuite(self) -> Iterator[list[list[str]]]:
        columns = [np.array(list(map(str, keys.tolist())), object)[places] for keys, places in self.features()]
        rows = np.column_stack(columns)
        return (rows[start:end].tolist() for start, end in pairwise(self.bounds.tolist()))


def _named(name: str, values: Keys) -> Keys:
    return extend(values, np.uint64(xxh3_64_intdigest(name.encode())))


def run_crfsuite(sentences: Sentences, tags: Ints, path: Path, iterations: int) -> Any:
    """Trains a model into a file, and returns CRFsuite's tagger for it."""
    import pycrfsuite

    trainer = pycrfsuite.Trainer(params={"c1": 0.2, "c2": 0.5, "max_iterations": iterations}, verbose=False)
    trainer.set_params({"feature.minfreq": 2, "feature.possible_transitions": True})
    labels = np.array(LABELS, object)[tags]
    for features, (start, end) in zip(sentences.for_crfsuite(), pairwise(sentences.bounds.tolist()), strict=True):
        trainer.append(features, labels[start:end].tolist())
    trainer.train(str(path))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(path))
    return tagger


@dataclass(frozen=True)
class CRF:
    features: Keys
    weights: Floats  # (features + 1, labels); the last row is zero, for any other feature
    transitions: Floats  # (from, to)

    @classmethod
    def train(cls, sentences: Sentences, tags: Ints, iterations: int = 40) -> "CRF":
        if len(set(tags.tolist())) < 2:
            return cls(np.empty(0, np.uint64), np.zeros((1, 3), np.float32), np.zeros((3, 3), np.float32))
        with TemporaryDirectory() as folder:
            return cls.of_crfsuite(run_crfsuite(sentences, tags, Path(folder, "model.crfsuite"), iterations))

    @classmethod
    def of_crfsuite(cls, tagger: Any) -> "CRF":
        model = tagger.info()
        tagger.close()
        features, rows = np.unique(
            np.array([int(name) for name, _ in model.state_features], np.uint64), return_inverse=True
        )
        weights = np.zeros((len(features) + 1, 3), np.float32)
        weights[rows, [LABELS.index(label) for _, label in model.state_features]] = list(model.state_features.values())
        weights[:, [label not in model.labels for label in LABELS]] = -2  # once per feature: all but impossible
        transitions = np.array(
            [[model.transitions.get((one, other), 0) for other in LABELS] for one in LABELS], np.float32
        )
        return cls(features, weights, transitions)

    def marginals(self, sentences: Sentences) -> Floats:
        """(rows, labels), by the forward-backward algorithm, a position at a time across all sentences."""
        scores = np.zeros((len(sentences.tokens), 3), np.float32)
        for keys, places in sentences.features():
            scores += self.weights.take(lookup(self.features, keys).take(places), axis=0)
        states, moves = np.exp(scores - scores.max(axis=1, keepdims=True)), np.exp(self.transitions)

        order = np.argsort(-np.diff(sentences.bounds), kind="stable")
        firsts, sizes = sentences.bounds[order], np.diff(sentences.bounds)[order]
        steps = [firsts[: (-sizes).searchsorted(-step)] + step for step in range(1, sizes.max(initial=0))]
        forward, backward = states.copy(), np.ones_like(states)
        for rows in steps:
            forward[rows] = _shares(forward[rows - 1] @ moves * states[rows])
        for rows in reversed(steps):
            backward[rows - 1] = _shares(backward[rows] * states[rows] @ moves.T)
        return _shares(forward * backward)


def _shares(values: Floats) -> Floats:
    shares: Floats = values / (values @ np.ones((3, 1), np.float32))
    return shares
