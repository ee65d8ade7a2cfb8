"""The concepts of a collection: its phrases and nouns, and which go together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from noteup.analyzers.arrays.pairs import count_pairs, pack
from noteup.analyzers.arrays.ragged import Ragged, top_of_each
from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, Keys, bounds_of, owners, spread
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.vocabulary import KeyWords, Occurrences, Vocabulary
from noteup.analyzers.saved import load_model, save_model
from noteup.analyzers.text.hashing import WordKeys

from .collocations import Terms, mine_terms
from .compounds import Compounds
from .corrections import Edit, offer_edits, read_edits
from .correlations import Context, Relations, context_bounds, correlate

FEW_CASES = 10  # are too few to learn from
MOST_SALIENT = 60  # kept for each case
MOST_RELATED = 40  # kept for each term
_COUNT_DAMPING = 0.7  # a power below one, so that repeating a common word does not outweigh a rare one


@dataclass(frozen=True)
class Concept:
    """`llr` is the likelihood ratio; it is None for what the user added."""

    term: str
    llr: float | None
    cases: int


@dataclass(frozen=True)
class Concepts:
    """
    >>> texts = ["The writ of error was denied. A fee is due.", "No writ of error lies. We so hold."] * 9
    >>> [phrase.term for phrase in Concepts.train(texts).phrases()]
    ['writ of error']
    """

    terms: Terms  # what the user added has an infinite ratio, here and in `relations`
    relations: Relations
    compounds: Compounds
    blocked: Flags
    blocked_pairs: Ints  # (pairs, 2)
    has_own_relations: bool
    case_count: int
    gram_order: Ints  # sorts the vocabulary's gram keys

    @classmethod
    def train(cls, texts: Iterable[str] | Corpus) -> "Concepts":
        corpus = texts if isinstance(texts, Corpus) else Corpus.of(texts)
        terms = mine_terms(corpus)
        found, count = terms.vocabulary.find(corpus), len(terms.vocabulary)
        # A word within a phrase has that phrase's company, but is not itself offered as related.
        relations = correlate(
            corpus, found, found.where(found.outermost()), corpus.sentence_bounds, count, MOST_RELATED
        )
        return cls(
            terms,
            relations,
            Compounds.mine(corpus),
            np.zeros(count, bool),
            np.empty((0, 2), np.int64),
            False,
            corpus.text_count,
            terms.vocabulary.gram_keys.argsort(),
        )

    def save(self, folder: str | Path) -> None:
        save_model(folder, "concepts", self)
        offer_edits(Path(folder))

    @classmethod
    def load(cls, folder: str | Path) -> "Concepts":
        """With the corrections in that folder's `thesaurus.txt`."""
        concepts, home = load_model(folder, "concepts", cls)
        return concepts.edited(read_edits(home))

    @property
    def vocabulary(self) -> Vocabulary:
        return self.terms.vocabulary

    @cached_property
    def is_phrase(self) -> Flags:
        is_phrase: Flags = (self.terms.ratios > 0) & ~self.blocked
        return is_phrase

    def find(self, corpus: Corpus) -> Occurrences:
        found = self.vocabulary.find(corpus)
        return found.where(~self.blocked[found.terms])

    @cached_property
    def idf(self) -> Floats:
        idf: Floats = np.log((self.case_count + 1) / (self.terms.cases + 0.5))
        return idf

    def salient(self, corpus: Corpus, found: Occurrences) -> Ragged:
        """For each text, (terms, 2): the mined terms that it is most about, best first, and their counts."""
        found = found.where(self.terms.cases[found.terms] > 0)
        texts, terms, counts = count_pairs(corpus.texts[found.tokens], found.terms)
        top = top_of_each(texts, counts**_COUNT_DAMPING * self.idf[terms], corpus.text_count, MOST_SALIENT)
        return Ragged(np.column_stack([terms[top.values], counts[top.values]]).astype(np.int32), top.bounds)

    def with_grams(self, keys: Keys) -> Ints:
        """The terms that have these stems, or runs of stems."""
        low, high = (self.vocabulary.gram_keys.searchsorted(keys, side, self.gram_order) for side in ("left", "right"))
        return self.gram_order[spread(low, high - low)]

    def allowed_with(self, asked: Ints, terms: Ints) -> Flags:
        """Whether the user lets each of some terms be added to a query for the `asked` ones."""
        allowed = ~self.blocked[terms]
        if len(self.blocked_pairs):
            allowed &= ~np.isin(terms, self.blocked_pairs[np.isin(self.blocked_pairs[:, 0], asked), 1])
        return allowed

    def phrases(self, k: int | None = None) -> list[Concept]:
        """Strongest first."""
        terms = np.flatnonzero(self.is_phrase)
        terms = terms[np.argsort(-self.terms.ratios[terms], kind="stable")][:k]
        return self._describe(terms, self.terms.ratios[terms])

    def related(self, term: str, k: int | None = None) -> list[Concept]:
        """The terms that share its sentences, strongest first."""
        number = int(self.vocabulary.numbers_of(Vocabulary.of([term]))[0])
        return self._describe(*self.relations.of(number))[:k] if number >= 0 else []

    def related_in(self, corpus: Corpus, term: str, context: Context, window: int, k: int) -> list[Concept]:
        """The same, counted afresh, for any words and any kind of context."""
        wanted, found, count = Vocabulary.of([term]), self.find(corpus), len(self.vocabulary)
        others = found.where(found.outermost() & (self.vocabulary.keys[found.terms] != wanted.keys[0]))
        subject = wanted.find(corpus)
        subject = replace(subject, terms=subject.terms + count)
        relations = correlate(corpus, subject, others, context_bounds(corpus, context, window), count + 1, k)
        return self._describe(*relations.of(count))

    def _describe(self, terms: Ints, ratios: Floats) -> list[Concept]:
        return [
            Concept(
                self.vocabulary.labels[term], round(ratio, 2) if ratio < np.inf else None, int(self.terms.cases[term])
            )
            for term, ratio in zip(terms.tolist(), ratios.tolist(), strict=True)
        ]

    def edited(self, edits: Sequence[Edit], key_words: KeyWords = WordKeys.of) -> "Concepts":
        """With the user's corrections. Mined terms keep their numbers."""
        if not edits:
            return self
        labels = [label for edit in edits for label in (edit.term, edit.other or edit.term)]
        named = Vocabulary.of(labels, key_words)
        by_key = dict(zip(named.keys, labels, strict=True))
        new = [label for key, label in by_key.items() if key not in self.vocabulary.keys]
        vocabulary = self.vocabulary + Vocabulary.of(new, key_words)
        ratios, cases, blocked = (
            np.pad(column, (0, len(new))) for column in (self.terms.ratios, self.terms.cases, self.blocked)
        )

        pairs: dict[tuple[int, int], bool] = {}
        for edit, (term, other) in zip(edits, vocabulary.numbers_of(named).reshape(-1, 2).tolist(), strict=True):
            if edit.other:
                pairs[term, other] = pairs[other, term] = edit.adds
            else:
                blocked[term] = not edit.adds
                ratios[term] = ratios[term] or (np.inf if edit.adds else 0)
        relations = self._edited_relations(pairs, blocked)
        return replace(
            self,
            terms=Terms(vocabulary, ratios, cases),
            relations=relations,
            blocked=blocked,
            blocked_pairs=np.array([pair for pair, adds in pairs.items() if not adds], np.int64).reshape(-1, 2),
            has_own_relations=any(pairs.values()),
            gram_order=vocabulary.gram_keys.argsort(),
        )

    def _edited_relations(self, pairs: dict[tuple[int, int], bool], blocked: Flags) -> Relations:
        first, second = owners(self.relations.bounds).astype(np.int64), self.relations.others
        kept = ~np.isin(pack(first, second), [pack(*pair) for pair in pairs]) & ~blocked[first] & ~blocked[second]
        added = np.array([pair for pair, adds in pairs.items() if adds], np.int64).reshape(-1, 2)
        first, second = np.append(added[:, 0], first[kept]), np.append(added[:, 1], second[kept])
        ratios = np.append(np.full(len(added), np.inf, np.float32), self.relations.ratios[kept])
        order = np.argsort(first, kind="stable")
        return Relations(bounds_of(np.bincount(first, minlength=len(blocked))), second[order], ratios[order])
