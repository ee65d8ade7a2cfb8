"""What speaks for a phrase as a case's catchphrase: how the case uses it, and what is known of it elsewhere."""

from dataclasses import dataclass

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats, Ints
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.vocabulary import Vocabulary

from .mentions import Mentions


@dataclass(frozen=True)
class Glossary:
    """What is known of each term. Every array has one more entry at its end, for a phrase outside the vocabulary."""

    vocabulary: Vocabulary
    rarity: Floats  # from 0, in every case, to 1
    ratios: Floats
    is_art: Flags  # listed as a term of art
    is_vague: Flags
    chosen: Floats  # in how many gold cases it was a catchphrase
    seen: Floats  # and in how many it occurred


def salience(corpus: Corpus, mentions: Mentions, glossary: Glossary) -> Floats:
    """How much a case is about a phrase, and how much the phrase is law.

    The numbers were set by eye on Indian and US judgments. Only their ratios matter.
    """
    terms = mentions.terms
    factors = [
        np.log(0.5 + mentions.counts) ** 1.1,  # used often
        mentions.spreads.astype(float) ** 0.15,  # throughout
        1 + 0.3 * np.exp(-_depth(corpus, mentions) / 300),  # early
        np.where(mentions.in_headnote, 1.5, 1),
        (0.2 + mentions.standalone) ** 0.5,  # not as a piece of something longer
        (0.05 + glossary.rarity[terms]) ** 0.85,  # seldom in other cases
        np.where(glossary.is_art[terms], 2.5, 1 - 0.5 * mentions.capitals),  # a term of art, and no name
        np.where(mentions.sizes > 1, 1.7, 1),
        np.where(glossary.is_vague[terms], 0.15, 1),
        np.where(terms < 0, 0.6, 1),  # known beyond this case
    ]
    score: Floats = np.prod(factors, axis=0) / 4
    return score


def _depth(corpus: Corpus, mentions: Mentions) -> Ints:
    """How many words into the opinion each first occurs."""
    starts = np.full(corpus.text_count, len(corpus))
    np.minimum.at(starts, mentions.texts, mentions.firsts)
    depth: Ints = mentions.firsts - starts[mentions.texts]
    return depth


def gold_features(
    corpus: Corpus, mentions: Mentions, glossary: Glossary, confidence: Floats, own: Flags | None = None
) -> Floats:
    """(mentions, features). In training, `own` takes each case's own label out of what is known of its phrases."""
    terms = mentions.terms
    chosen, seen = glossary.chosen[terms], glossary.seen[terms]
    if own is not None:
        chosen, seen = chosen - own, (seen - 1).clip(0)
    rate, known = np.log((chosen + 0.1) / (seen + 3)), chosen > 0
    ratio = np.log1p(glossary.ratios[terms])
    count, rarity, length = (
        np.log(mentions.counts),
        glossary.rarity[terms],
        np.log(np.diff(corpus.text_bounds)[mentions.texts] / 3000),
    )
    is_phrase = mentions.sizes > 1
    in_gold = [rate, known, np.log1p(chosen), np.log1p(seen), confidence, np.log(confidence + 0.01)]
    in_case = [
        count,
        mentions.counts == 1,
        np.log(mentions.spreads.astype(float)),
        np.log1p(_depth(corpus, mentions)) - 6,
    ]
    in_case += [mentions.standalone, mentions.capitals, mentions.in_headnote, length]
    in_collection = [rarity, rarity**2, ratio, ratio > 0, glossary.is_art[terms], glossary.is_vague[terms], terms < 0]
    joint = [count * rarity, count * known, count * is_phrase, known * is_phrase, known * rarity]
    columns = [*in_gold, *in_case, *in_collection, *joint, is_phrase, mentions.sizes > 2, np.ones(len(mentions))]
    return np.column_stack(columns).astype(np.float64)
