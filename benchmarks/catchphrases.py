"""Catchphrases against gold. A phrase counts when its lower-cased words equal a gold phrase's."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ir_measures
import numpy as np

from noteup.analyzers.catchphrases.crf import CRF, INSIDE, Sentences
from noteup.analyzers.catchphrases.training import gold_labels, tags_for
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.vocabulary import Vocabulary
from noteup.indexer import train_catchphrases, update_index
from noteup.indexer.inputs.gold import read_gold, split_phrases
from noteup.search import Library

from .common import texts_in


def evaluate(gold_folder: Path, ranked: dict[str, list[str]]) -> list[float]:
    def words(phrase: str) -> str:
        return " ".join(re.findall(r"\w+", phrase.lower()))

    gold = {case: {words(phrase): 1 for phrase in split_phrases(text)} for case, text in texts_in(gold_folder).items()}
    run = {
        case: {words(phrase): -rank for rank, phrase in reversed(list(enumerate(row[:100])))}
        for case, row in ranked.items()
    }
    results = ir_measures.calc_aggregate([ir_measures.AP, ir_measures.Rprec], gold, run)
    return [results[ir_measures.AP], results[ir_measures.Rprec]]


def plain_crf(folder: Path) -> dict[str, list[str]]:
    """The paper's method: the tagged spans, ranked by their mean marginal."""
    gold = read_gold(folder / "train/cases", folder / "train/gold")
    corpus, phrases = Corpus.of(gold.texts), Vocabulary.of([phrase for row in gold.phrases for phrase in row])
    labels = gold_labels(gold.phrases, phrases)
    crf = CRF.train(
        Sentences(corpus, np.arange(len(corpus.sentence_bounds) - 1)), tags_for(corpus, phrases, labels), 100
    )

    def spans(text: str) -> list[str]:
        corpus = Corpus.of(text)
        marginals = crf.marginals(Sentences(corpus, np.arange(len(corpus.sentence_bounds) - 1)))
        tags = "".join(map(str, marginals.argmax(axis=1)))
        found = [
            (marginals[slice(*span.span())].max(axis=1).mean(), span) for span in re.finditer(f"[^0]{INSIDE}*", tags)
        ]
        return list(
            dict.fromkeys(
                corpus.written(span.start(), len(span[0])).lower()
                for _, span in sorted(found, key=lambda pair: -pair[0])
            )
        )

    return {case: spans(text) for case, text in texts_in(folder / "test/cases").items()}


def catchphrase_rows(folder: Path, index: Path) -> Iterator[list[Any]]:
    def indexed() -> dict[str, list[str]]:
        return {case: [each.phrase for each in row] for case, row in Library(index).catchphrases(k=100).items()}

    update_index(index, [folder / "test/cases"])
    yield ["No gold, the test cases indexed alone", *evaluate(folder / "test/gold", indexed())]
    yield ["The paper's plain CRF", *evaluate(folder / "test/gold", plain_crf(folder))]
    train_catchphrases(index, folder / "train/cases", folder / "train/gold")
    yield ["Trained on gold", *evaluate(folder / "test/gold", indexed())]
