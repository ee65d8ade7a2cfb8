"""The signs that a case is a precedent for a draft. Each scores every case; `data/weights.json` weighs them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Floats
from noteup.analyzers.statutes.resolve import provision_keys
from noteup.analyzers.text.hashing import Family, in_family
from noteup.indexer.segment.segment import OPENING_TOKENS
from noteup.indexer.snapshot.matches import Matches

from .comparison import Comparison

LEVEL_WEIGHTS = (0.5, 1.0, 0.25)  # a provision, its section, and that section of any enactment


class Signal(NamedTuple):
    """`kind` is the heading under which users see it. A `standardised` score is in standard deviations."""

    kind: str
    score: Callable[[Comparison], Floats]
    standardised: bool = True


def _vocabulary(both: Comparison) -> Floats:
    """BM25 for the whole draft, where words that name a topic count most."""
    found, counts = both.match.found[0], np.bincount(both.draft.grams[0].which)
    return both.collection.for_queries.score(found, both.match.idf[0] * np.log1p(counts) * found.burstiness() ** 0.7)


def _rare_wording(both: Comparison) -> Floats:
    """Each trigram is shared out among the cases that hold it, so borrowed words count wherever they stand."""
    found = both.match.found[2]
    shares = found.add_to(both.snapshot.no_scores(), 1 / np.maximum(found.frequencies, 1))
    rarity: Floats = np.sqrt(shares) / (both.snapshot.lengths + 500) ** 0.25
    return rarity


def _opening(both: Comparison) -> Floats:
    """The draft's opening, where the facts are, against each opinion's."""
    stems, bm25 = both.draft.grams[0], both.collection.for_drafts
    which, counts = np.unique(stems.which[stems.tokens < 2 * OPENING_TOKENS], return_counts=True)
    found = Matches.find(both.snapshot, "words", in_family(Family.OPENING, both.draft.stems[which]))
    return found.add_to(both.snapshot.no_scores(), bm25.idf(found.frequencies) * np.log1p(counts))


def _statutes(both: Comparison) -> Floats:
    """Shared provisions, the rarer the better."""
    keys, places, counts = np.unique(provision_keys(both.provisions), return_index=True, return_counts=True)
    found, bm25 = Matches.find(both.snapshot, "statutes", keys), both.collection.for_drafts
    return bm25.score(found, bm25.idf(found.frequencies) ** 1.5 * np.log1p(counts) * np.take(LEVEL_WEIGHTS, places % 3))


def _catchphrases(both: Comparison) -> Floats:
    if "catchphrases" not in both.snapshot.models.files:
        return np.zeros(both.snapshot.size)
    grams = both.draft.grams
    weights = [np.log1p(np.bincount(each.which)) * idf for each, idf in zip(grams, both.match.idf, strict=True)]
    found = Matches.find(both.snapshot, "catchphrases", np.concatenate([each.keys for each in grams]))
    return found.add_to(both.snapshot.no_scores(), np.concatenate(weights))


def _citing_sentences(both: Comparison) -> Floats:
    citing, cited = both.links
    return np.cbrt(both.total(cited, both.citing_sentences**3 * (0.3 + both.leaders[citing])))


def _sentences_of_winners(both: Comparison) -> Floats:
    citing, cited = both.links
    return np.sqrt(both.total(cited, (both.citing_sentences * both.standard(both.passages.lead)[citing].clip(0)) ** 2))


def _cited_by_leaders(both: Comparison) -> Floats:
    citing, cited = both.links
    return both.total(cited, both.leaders[citing] / np.bincount(citing)[citing] ** 0.3)


def _cited_by_winners(both: Comparison) -> Floats:
    """By the cases that win passages, where the leaders match the draft as a whole."""
    citing, cited = both.links
    return both.total(cited, both.passages.share[citing] ** 2 / np.bincount(citing)[citing] ** 0.3) ** 0.7


def _cites_leaders(both: Comparison) -> Floats:
    citing, cited = both.links
    return both.total(citing, both.leaders[cited] / np.bincount(citing)[citing] ** 0.5)


def _authority(both: Comparison) -> Floats:
    """Being much cited counts in proportion to how well a case matches."""
    match = both.standard(both.passages.share).clip(0) + both.wording.clip(0)
    authority: Floats = match * np.log1p(np.bincount(both.links[1], minlength=both.snapshot.size)) / 2
    return authority


def _cited_lately(both: Comparison) -> Floats:
    citing, cited = both.links
    return 2 * np.log1p(both.total(cited, np.exp(-both.ages[citing] / 5)))


SIGNALS = {
    "best passage": Signal("passage", lambda both: both.passages.best),
    "lead in a passage": Signal("passage", lambda both: both.passages.lead),
    "share of passages": Signal("passage", lambda both: both.passages.share),
    "bigram cosine": Signal("wording", lambda both: both.wording),
    "vocabulary": Signal("wording", _vocabulary),
    "rare wording": Signal("wording", _rare_wording),
    "opening": Signal("wording", _opening),
    "length": Signal("wording", lambda both: np.log(both.snapshot.lengths + 100)),
    "statutes": Signal("statutes", _statutes),
    "lda": Signal("lda", lambda both: both.similarity("topics")),
    "doc2vec": Signal("doc2vec", lambda both: both.similarity("vector")),
    "catchphrases": Signal("catchphrases", _catchphrases),
    "citing sentences": Signal("citing sentences", _citing_sentences),
    "sentences of winners": Signal("citing sentences", _sentences_of_winners),
    "cited by matches": Signal("citation links", _cited_by_leaders),
    "cited by winners": Signal("citation links", _cited_by_winners),
    "cites matches": Signal("citation links", _cites_leaders),
    "co-citation": Signal("co-citation", lambda both: both.total(*both.companions[1:])),
    "authority": Signal("authority", _authority, standardised=False),
    "cited lately": Signal("authority", _cited_lately, standardised=False),
    "date": Signal("date", lambda both: 3 * np.exp(-both.ages / 3), standardised=False),
    "youth": Signal("date", lambda both: -np.log1p(np.minimum(both.ages, 1000))),
}


def measure(both: Comparison, name: str) -> Floats:
    signal = SIGNALS[name]
    return both.standard(signal.score(both)) if signal.standardised else signal.score(both)
