"""Learning catchphrases from gold labels, or from silver ones that a collection gives itself."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from noteup.analyzers.arrays.hash_table import lookup
from noteup.analyzers.arrays.pairs import distinct_pairs, pack
from noteup.analyzers.arrays.ragged import top_of_each
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, bounds_of, locate, owners, spread
from noteup.analyzers.concepts.collocations import Terms
from noteup.analyzers.errors import NoteupError
from noteup.analyzers.mining.candidates import vague_keys
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.logistic import fit_logistic
from noteup.analyzers.mining.vocabulary import Vocabulary
from noteup.analyzers.text.wordlists import read_list

from .crf import BEGIN, CRF, INSIDE, Sentences
from .features import Glossary, gold_features, salience
from .mentions import Mentions

_SILVER_PER_CASE = 15
_SILVER_CASES, _SILVER_TOKENS, _GOLD_TOKENS = 300, 80_000, 600_000  # these bound the time that training takes
_FOLDS = 2


def train_on_silver(corpus: Corpus, terms: Terms) -> tuple[Glossary, CRF]:
    """Silver labels are a case's most salient terms, where terms of art and those of its headnote count most."""
    glossary = _glossary([], corpus, terms)
    corpus = corpus.head(_SILVER_CASES)
    mentions = Mentions.gather(corpus, glossary.vocabulary)
    mentions = mentions.where(mentions.terms >= 0)
    silver = mentions.where(
        top_of_each(mentions.texts, salience(corpus, mentions, glossary), corpus.text_count, _SILVER_PER_CASE).values
    )
    tags = tags_for(corpus, glossary.vocabulary, pack(silver.texts, silver.terms))
    return glossary, train_crf(corpus, tags, np.ones(corpus.text_count, bool), _SILVER_TOKENS, iterations=25)


def train_on_gold(
    corpus: Corpus, gold: list[list[str]], collection: Corpus, terms: Terms
) -> tuple[Glossary, CRF, Floats]:
    """The last of the three is the weights of the ranker."""
    commonest_first = Counter(phrase for row in gold for phrase in row).most_common()
    glossary = _glossary([phrase for phrase, _ in commonest_first], collection, terms)
    labels = gold_labels(gold, glossary.vocabulary)
    mentions = Mentions.gather(corpus, glossary.vocabulary)
    pairs = pack(mentions.texts, mentions.terms.clip(0))
    wanted = np.isin(pairs, labels) & (mentions.terms >= 0)
    if not wanted.any():
        raise NoteupError("There is nothing to learn from: no gold phrase occurs in its case.")
    count = len(glossary.vocabulary) + 1
    glossary = replace(
        glossary,
        chosen=np.bincount(mentions.terms[wanted], minlength=count).astype(np.float32),
        seen=np.bincount(mentions.terms[mentions.terms >= 0], minlength=count).astype(np.float32),
    )

    # The ranker must see the CRF as it will be on new cases: on cases that it was not trained on.
    tags, confidence = tags_for(corpus, glossary.vocabulary, labels), np.zeros(len(mentions))
    for fold in range(_FOLDS):
        held_out = np.arange(corpus.text_count) % _FOLDS == fold
        crf = train_crf(corpus, tags, ~held_out, _GOLD_TOKENS)
        confidence[held_out[mentions.texts]] = mentions.where(held_out[mentions.texts]).confidence(corpus, crf)
    # A phrase that only its own case's gold put in the vocabulary would not be there for a new case.
    fair = ~(
        wanted
        & (glossary.chosen[mentions.terms] == 1)
        & ~np.isin(mentions.keys, _glossary([], collection, terms).vocabulary.keys)
    )
    importance = np.bincount(mentions.texts[wanted], minlength=corpus.text_count).clip(1) ** -0.5
    features = gold_features(corpus, mentions, glossary, confidence, wanted)
    weights = fit_logistic(features[fair], wanted[fair], importance[mentions.texts][fair])
    return glossary, train_crf(corpus, tags, np.ones(corpus.text_count, bool), _GOLD_TOKENS), weights


def gold_labels(gold: list[list[str]], vocabulary: Vocabulary) -> Ints:
    """Each phrase of each text as a packed pair: the text's number and the term's."""
    phrases = Vocabulary.of([phrase for row in gold for phrase in row])
    return pack(owners(bounds_of(list(map(len, gold)))), vocabulary.numbers_of(phrases))


def count_missing(corpus: Corpus, gold: list[list[str]], vocabulary: Vocabulary) -> int:
    """How many of the gold phrases do not occur in their case."""
    found = vocabulary.find(corpus)
    return int((~np.isin(gold_labels(gold, vocabulary), pack(corpus.texts[found.tokens], found.terms))).sum())


def tags_for(corpus: Corpus, vocabulary: Vocabulary, labels: Ints) -> Ints:
    """B, I or O for each token. A label is a packed pair of a text and a term; the longest term wins."""
    found = vocabulary.find(corpus)
    found = found.where(np.isin(pack(corpus.texts[found.tokens], found.terms), labels))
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


def _glossary(gold: list[str], collection: Corpus, mined: Terms) -> Glossary:
    """Where two lists have a term, the spelling is that of gold, else of the terms of art, else of the collection."""
    art = [term for term in map(str.strip, re.split("[,\n]", read_list("terms-of-art"))) if term]
    labels = [*gold, *art, *mined.vocabulary.labels.tolist()]
    everything = Vocabulary.of(labels)
    firsts = np.sort(np.unique(everything.keys, return_index=True)[1])
    vocabulary = Vocabulary.of([labels[first] for first in firsts if everything.sizes[first]])

    found = vocabulary.find(collection)
    terms, _ = distinct_pairs(found.terms, collection.texts[found.tokens])
    cases = np.bincount(terms, minlength=len(vocabulary) + 1)
    rarity = np.log((collection.text_count + 2) / cases.clip(1)) / np.log(collection.text_count + 2)
    keys = np.append(vocabulary.keys, np.uint64(0))
    ratios = np.pad(mined.ratios, (0, 1))[lookup(mined.vocabulary.keys, keys)]
    none = np.zeros(len(keys), np.float32)
    return Glossary(
        vocabulary,
        rarity.astype(np.float32),
        ratios.astype(np.float32),
        np.isin(keys, Vocabulary.of(art).keys),
        np.isin(keys, vague_keys()),
        none,
        none,
    )
