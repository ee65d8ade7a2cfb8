"""Training LDA and doc2vec with gensim, each on one core so that the result is repeatable."""

from dataclasses import dataclass, replace
from itertools import islice, pairwise

import numpy as np

from noteup.analyzers.arrays.hash_table import lookup
from noteup.analyzers.arrays.ragged import Ragged, Strings
from noteup.analyzers.arrays.ranges import Floats, Ints, Keys
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.logistic import sigmoid

from .inference import Bags, Topics, Vectors

MOST_STEMS = 12_000
_DIMENSIONS, _NEGATIVE, _WORDS_TRAINED = 128, 3, 6_500_000
_CHUNK = 10_000  # gensim's doc2vec silently ignores the words of a document past this many
_MOST_TOPICS, _LDA_STEMS, _LDA_TEXTS = 300, 200, 2000  # stems read of each text, and the least texts over all passes


@dataclass(frozen=True)
class Material:
    """A corpus as the stems that tell its texts apart."""

    stems: Keys
    words: Strings
    idf: Ints
    texts: Ragged
    bags: Bags

    @classmethod
    def of(cls, corpus: Corpus) -> "Material":
        uses = np.bincount(corpus.terms, minlength=len(corpus.words))
        by_use = np.argsort(-uses, kind="stable")
        by_use = by_use[
            np.array(
                [
                    corpus.keys.stems[word] != 0 and len(corpus.words[word]) > 2 and corpus.words[word].isalpha()
                    for word in by_use.tolist()
                ],
                bool,
            )
        ]
        stems, firsts = np.unique(corpus.keys.stems[by_use], return_index=True)
        cases = np.bincount(
            Bags.of(lookup(stems, corpus.keys.stems).take(corpus.terms), corpus.text_bounds).stems, minlength=len(stems)
        )
        useful = (cases >= 2) & (cases <= 0.4 * corpus.text_count) if corpus.text_count >= 10 else cases > 0
        chosen = np.flatnonzero(useful)[np.argsort(-cases[useful], kind="stable")[:MOST_STEMS]]
        stems, words = stems[chosen], Strings.of(corpus.words[word] for word in by_use[firsts[chosen]].tolist())
        stream = lookup(stems, corpus.keys.stems).take(corpus.terms)
        texts = Ragged(stream[stream >= 0], np.flatnonzero(stream >= 0).searchsorted(corpus.text_bounds))
        idf = np.log((corpus.text_count + 1) / cases[chosen]).astype(np.float32)
        return cls(stems, words, idf, texts, Bags.of(stream, corpus.text_bounds))


def train_topics(material: Material) -> Topics:
    from gensim.models import LdaModel

    rows = list(islice(material.bags.rows(), 2 * _LDA_TEXTS))
    count = int(np.clip(min(7 * len(rows) ** 0.5, len(rows)), 2, _MOST_TOPICS))
    blank = Topics(np.zeros((0, count), np.uint8), material.idf, [""] * count, np.zeros(count, np.float32))
    if not len(material.stems):
        return blank
    bags = []
    for stems, counts in rows:
        weights = blank.weigh(stems, counts)
        best = np.argsort(-weights, kind="stable")[:_LDA_STEMS]
        bags.append(list(zip(stems[best].tolist(), weights[best].tolist(), strict=True)))
    names, passes = dict(enumerate(material.words.tolist())), int(np.clip(_LDA_TEXTS // len(bags), 1, 5))
    model = LdaModel(None, count, names, chunksize=2000, offset=2, iterations=5, eval_every=None, random_state=0)
    # Each topic starts as one of the texts. That ranks better than a random start, after a fifth of the iterations.
    for topic, bag in enumerate(bags[-count:]):
        for stem, weight in bag:
            model.state.sstats[topic, stem] += 5 * weight
    model.sync_state()
    model.update(bags, passes=passes)

    weights = model.expElogbeta.T.astype(np.float64) + 1e-300
    words = [", ".join(names[stem] for stem in np.argsort(-topic)[:5].tolist()) for topic in model.get_topics()]
    topics = replace(
        blank, word_weights=(255 * weights / weights.max(axis=1, keepdims=True)).round().astype(np.uint8), words=words
    )
    return replace(topics, centre=np.mean([topics.profile(*row) for row in rows[:300]], axis=0))


def train_vectors(material: Material) -> Vectors:
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    count = len(material.stems)
    if count < 2:
        return Vectors(np.zeros((count, _DIMENSIONS), np.float16), np.ones(count), np.zeros(_DIMENSIONS, np.float32))
    names = np.array(material.words.tolist(), object)
    documents = [
        TaggedDocument(names[material.texts.values[first : min(first + _CHUNK, end)]].tolist(), [number])
        for number, (start, end) in enumerate(pairwise(material.texts.bounds.tolist()))
        for first in range(start, end, _CHUNK)
    ]
    epochs = int(np.clip(_WORDS_TRAINED // len(material.texts.values), 2, 40))
    settings = {"dm": 0, "negative": _NEGATIVE, "sample": 1e-4, "min_count": 1, "workers": 1, "seed": 0}
    model = Doc2Vec(documents, vector_size=_DIMENSIONS, epochs=epochs, alpha=max(0.25 / epochs, 0.05), **settings)
    rows = np.array([model.wv.key_to_index[name] for name in names])
    odds = model.wv.expandos["count"][rows] ** model.ns_exponent
    kept = (model.wv.expandos["sample_int"][rows] / 2.0**32).astype(np.float32)
    return _newton_step(model.syn1neg[rows], kept, odds / odds.sum(), model.dv.vectors.mean(axis=0))


def _newton_step(outputs: Floats, kept: Floats, noise: Floats, centre: Floats) -> Vectors:
    """At the centre, the objective curves much the same way for every text, so the step is a sum over its words."""
    predicted = sigmoid(outputs @ centre)
    curvature = (outputs.T * (noise * predicted * (1 - predicted))) @ outputs
    inverse = np.linalg.inv(curvature / max(np.trace(curvature) / len(centre), 1e-12) + 0.3 * np.eye(len(centre)))
    pulls, push = (1 - predicted)[:, None] * outputs @ inverse, _NEGATIVE * (noise * predicted) @ outputs @ inverse
    return Vectors(pulls.astype(np.float16), kept, push.astype(np.float32))
