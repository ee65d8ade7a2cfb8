"""Choosing the concepts to add to a query.

A word's raw correlates drift off topic. So a term is added for its weight in the query's best hits, and the more
so the more of the query's words it correlates with.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Floats, Ints, Keys, contains
from noteup.analyzers.concepts.model import Concepts
from noteup.search.results import Added

BEST_HITS, MOST_ADDED = 10, 20
_UNCORRELATED = 0.2  # the worth of a term that only the hits suggest, where the best correlate adds 1
_NO_EVIDENCE = (
    8  # a likelihood ratio a little short of significance, so that every stored relation counts for something
)
_OWN_RELATION = 0.6  # the weight of a term that the user related, where another spelling has 1


class Synonym(NamedTuple):
    """It stands in for the query's key number `asked`."""

    added: Added
    key: np.uint64
    weight: float
    asked: int


@dataclass(frozen=True)
class Correlates:
    """Keys to score, their weights, and how to tell the user of each; None for the query's own terms."""

    keys: Keys
    weights: Floats
    added: list[Added | None]


def synonyms(concepts: Concepts, asked: Keys) -> list[Synonym]:
    """Other spellings, and the user's own relations."""
    compounds, vocabulary, found = concepts.compounds, concepts.vocabulary, []
    for place in np.flatnonzero(contains(compounds.asked, asked)).tolist():
        number = int(compounds.asked.searchsorted(asked[place]))
        found.append(Synonym(Added(compounds.labels[number], "another spelling"), compounds.meant[number], 1, place))
    for place in range(len(asked) if concepts.has_own_relations else 0):
        for term in concepts.with_grams(asked[place : place + 1]).tolist():
            others, ratios = concepts.relations.of(term)
            for other in others[ratios == np.inf].tolist():
                added = Added(vocabulary.labels[other], f"related to “{vocabulary.labels[term]}” in your thesaurus")
                found.append(Synonym(added, vocabulary.gram_keys[other], _OWN_RELATION, place))
    return found


def _correlation(concepts: Concepts, own: Ints, terms: Ints) -> Floats:
    """(own, terms): how strongly each of the query's own terms draws each of some sorted terms."""
    strengths = np.zeros((len(own), len(terms)))
    for strength, term in zip(strengths, own.tolist(), strict=True):
        others, ratios = concepts.relations.of(term)
        seen = contains(terms, others) & (ratios < np.inf)
        evidence = np.log(ratios[seen] / _NO_EVIDENCE)
        strength[terms.searchsorted(others[seen])] = evidence / evidence.max(initial=1e-9) * concepts.idf[term]
    return strengths


def in_best_hits(concepts: Concepts, salient: list[Ints], scores: Floats) -> tuple[Ints, Floats]:
    """The sorted terms that some hits are about, and how much they agree on each. From each hit's terms and score."""
    rows = np.concatenate(salient)
    hit = np.arange(len(salient)).repeat([len(row) for row in salient])
    weights = np.log1p(rows[:, 1]) * concepts.idf[rows[:, 0]]
    weights *= (scores / np.sqrt(np.bincount(hit, weights**2, len(salient)).clip(1e-9)))[hit]
    terms, which = np.unique(rows[:, 0], return_inverse=True)
    return terms, np.bincount(which, weights) * np.sqrt(np.bincount(which, scores[hit]))


def in_relations(concepts: Concepts, asked: Keys) -> tuple[Ints, Floats]:
    """The same where there are no hits to go by: all that was found to go with the query's terms, and equally."""
    own = concepts.with_grams(asked)
    mined = [others[ratios < np.inf] for others, ratios in map(concepts.relations.of, own.tolist())]
    terms = np.setdiff1d(np.concatenate([own, *mined]), own)
    return terms, np.ones(len(terms))


def correlates(concepts: Concepts, asked: Keys, terms: Ints, support: Floats, most: int = MOST_ADDED) -> Correlates:
    """The best of some sorted terms, by their `support` and by how they correlate with the query's keys."""
    own = concepts.with_grams(asked)
    strengths = _correlation(concepts, own, terms)
    drawn = strengths.sum(axis=0)
    merit = support * (_UNCORRELATED + drawn / drawn.max(initial=1e-9)) * concepts.allowed_with(own, terms)
    best = np.argsort(-merit, kind="stable")[:most]
    best = best[merit[best] > 0]

    labels, own_terms = concepts.vocabulary.labels, own.tolist()
    reasons = ["frequent in the best hits", *(f"goes with “{labels[term]}”" for term in own_terms)]
    sources = np.vstack([np.zeros(len(best)), strengths[:, best]]).argmax(axis=0)
    added = [
        None if term in own_terms else Added(labels[term], reasons[source])
        for term, source in zip(terms[best].tolist(), sources.tolist(), strict=True)
    ]
    return Correlates(concepts.vocabulary.gram_keys[terms[best]], merit[best], added)
