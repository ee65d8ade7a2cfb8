"""Learning catchphrases from gold labels, or from silver ones that a collection gives itself."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from noteup.analyzers.arrays.ragged import top_of_each
from noteup.analyzers.arrays.ranges import Flags, Ints, bounds_of, distinct, locate, lookup, owners, spread
from noteup.analyzers.concepts.collocations import Terms
from noteup.analyzers.errors import NoteupError
from noteup.analyzers.mining.candidates import vague_keys
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.logistic import fit_logistic
from noteup.analyzers.mining.vocabulary import Vocabulary
from noteup.analyzers.text.wordlists import read_list

from .crf import BEGIN, CRF, INSIDE, Sentences
from .mentions import Mentions
from .model import Catchphrases, Lexis, gold_features, salience

_SILVER_PER_CASE = 15
_SILVER_CASES, _SILVER_TOKENS, _GOLD_TOKENS = 300, 80_000, 600_000  # these bound the time that training takes
_FOLDS = 2


def train_on_silver(corpus: Corpus, terms: Terms) -> Catchphrases:
    """Silver labels are a case's most salient terms, where terms of art and those of its headnote count most."""
    lexis = _lexis([], corpus, terms)
    corpus = corpus.head(_SILVER_CASES)
    mentions = Mentions.gather(corpus, lexis.vocabulary)
    mentions = mentions.where(mentions.terms >= 0)
    silver = mentions.where(
        top_of_each(mentions.texts, salience(corpus, mentions, lexis), corpus.text_count, _SILVER_PER_CASE).values
    )
    tags = tags_for(corpus, lexis.vocabulary, silver.texts.astype(np.int64) << 32 | silver.terms)
    return Catchphrases(
        lexis, train_crf(corpus, tags, np.ones(corpus.text_count, bool), _SILVER_TOKENS, 25), np.empty(0)
    )


def train_on_gold(corpus: Corpus, gold: list[list[str]], collection: Corpus, terms: Terms) -> tuple[Catchphrases, int]:
    """From cases with their phrases, for a `collection` with its mined terms.

    Also returns how many of the phrases do not occur in their case.
    """
    phrases = [phrase for row in gold for phrase in row]
    lexis = _lexis([phrase for phrase, _ in Counter(phrases).most_common()], collection, terms)
    labels = owners(bounds_of(list(map(len, gold)))).astype(np.int64) << 32 | lexis.vocabulary.numbers_of(
        Vocabulary.of(phrases)
    )
    mentions = Mentions.gather(corpus, lexis.vocabulary)
    pairs = mentions.texts.astype(np.int64) << 32 | mentions.terms.clip(0)
    wanted = np.isin(pairs, labels) & (mentions.terms >= 0)
    if not wanted.any():
        raise NoteupError("There is nothing to learn from: no gold phrase occurs in its case.")
    count = len(lexis.vocabulary) + 1
    lexis = replace(
        lexis,
        chosen=np.bincount(mentions.terms[wanted], minlength=count).astype(np.float32),
        seen=np.bincount(mentions.terms[mentions.terms >= 0], minlength=count).astype(np.float32),
    )

    # The ranker must see the CRF as it will be on new cases: on cases that it was not trained on.
    tags, confidence = tags_for(corpus, lexis.vocabulary, labels), np.zeros(len(mentions))
    for fold in range(_FOLDS):
        held_out = np.arange(corpus.text_count) % _FOLDS == fold
        crf = train_crf(corpus, tags, ~held_out, _GOLD_TOKENS)
        confidence[held_out[mentions.texts]] = mentions.where(held_out[mentions.texts]).confidence(corpus, crf)
    # A phrase that only its own case's gold put in the vocabulary would not be there for a new case.
    fair = ~(
        wanted
        & (lexis.chosen[mentions.terms] == 1)
        & ~np.isin(mentions.keys, _lexis([], collection, terms).vocabulary.keys)
    )
    importance = np.bincount(mentions.texts[wanted], minlength=corpus.text_count).clip(1) ** -0.5
    features = gold_features(corpus, mentions, lexis, confidence, wanted)
    weights = fit_logistic(features[fair], wanted[fair], importance[mentions.texts][fair])
    found = lexis.vocabulary.find(corpus)
    missing = int((~np.isin(labels, corpus.texts[found.tokens].astype(np.int64) << 32 | found.terms)).sum())
    return Catchphrases(
        lexis, train_crf(corpus, tags, np.ones(corpus.text_count, bool), _GOLD_TOKENS), weights
    ), missing


def tags_for(corpus: Corpus, vocabulary: Vocabulary, labels: Ints) -> Ints:
    """B, I or O for each token. A label is a text's number shifted left by 32, plus a term's; the longest wins."""
    found = vocabulary.find(corpus)
    found = found.where(np.isin(corpus.texts[found.tokens].astype(np.int64) << 32 | found.terms, labels))
    found = found.where(found.outermost())
    tags = np.zeros(len(corpus), np.int8)
    tags[found.tokens] = BEGIN
    tags[spread(found.tokens + 1, found.sizes.astype(np.int64) - 1)] = INSIDE
    return tags


def train_crf(corpus: Corpus, tags: Ints, texts: Flags, most_tokens: int, iterations: int = 40) -> CRF:
    """On a sample of the sentences of the chosen texts that hold a catchphrase."""
    numbers = np.unique(locate(corpus.sentence_bounds, np.flatnonzero((tags > 0) & texts[corpus.texts])))
    numbers = np.random.default_rng(0).permutation(numbers)
    sentences = Sentences(corpus, numbers[np.cumsum(np.diff(corpus.sentence_bounds)[numbers]) <= most_tokens])
    return CRF.train(sentences, tags[sentences.tokens], iterations)


def _lexis(gold: list[str], collection: Corpus, mined: Terms) -> Lexis:
    """Where two lists have a term, the spelling is that of gold, else of the terms of art, else of the collection."""
    art = [term for term in map(str.strip, re.split("[,\n]", read_list("terms-of-art"))) if term]
    labels = [*gold, *art, *mined.vocabulary.labels.tolist()]
    everything = Vocabulary.of(labels)
    firsts = np.sort(np.unique(everything.keys, return_index=True)[1])
    vocabulary = Vocabulary.of([labels[first] for first in firsts if everything.sizes[first]])

    found = vocabulary.find(collection)
    cases = np.bincount(
        distinct(np.sort(found.terms.astype(np.int64) << 32 | collection.texts[found.tokens])) >> 32,
        minlength=len(vocabulary) + 1,
    )
    rarity = np.log((collection.text_count + 2) / cases.clip(1)) / np.log(collection.text_count + 2)
    keys = np.append(vocabulary.keys, np.uint64(0))
    ratios = np.append(mined.ratios, 0)[lookup(mined.vocabulary.keys, keys)]
    none = np.zeros(len(keys), np.float32)
    return Lexis(
        vocabulary,
        rarity.astype(np.float32),
        ratios.astype(np.float32),
        np.isin(keys, Vocabulary.of(art).keys),
        np.isin(keys, vague_keys()),
        none,
        none,
    )
