"""Correlated terms (Moens and Angheluta, 2003): the events are sentences, or other contexts, and the items terms."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from noteup.analyzers.arrays.pairs import distinct_pairs
from noteup.analyzers.arrays.ragged import top_of_each
from noteup.analyzers.arrays.ranges import Floats, Ints, bounds_of, locate, run_bounds, spread
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.likelihood import SIGNIFICANT, attraction
from noteup.analyzers.mining.vocabulary import Occurrences

from .collocations import least_cases

Context = Literal["sentence", "paragraph", "case", "window"]

_PAIRS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Relations:
    """Term `n` is related to `others[bounds[n]:bounds[n + 1]]`, strongest first."""

    bounds: Ints
    others: Ints
    ratios: Floats

    def of(self, term: int) -> tuple[Ints, Floats]:
        span = slice(*self.bounds[term : term + 2]) if term + 1 < len(self.bounds) else slice(0)
        return self.others[span], self.ratios[span]


def context_bounds(corpus: Corpus, context: Context, window: int) -> Ints:
    if context == "window":
        counts = -(-np.diff(corpus.text_bounds) // window)
        firsts = corpus.text_bounds[:-1].repeat(counts) + window * spread(np.zeros_like(counts), counts)
        return np.append(firsts, len(corpus))
    return {"sentence": corpus.sentence_bounds, "paragraph": corpus.paragraph_bounds, "case": corpus.text_bounds}[
        context
    ]


def correlate(
    corpus: Corpus, subjects: Occurrences, others: Occurrences, bounds: Ints, count: int, most: int
) -> Relations:
    """For each of `count` terms, the `most` related ones that share its contexts."""
    contexts, terms = _by_context(corpus, others, bounds)
    context_starts = contexts.searchsorted(np.arange(len(bounds)))
    subject_contexts, subject_terms = _by_context(corpus, subjects, bounds)
    order = np.argsort(subject_terms, kind="stable")
    subject_contexts, subject_terms = subject_contexts[order], subject_terms[order]
    subject_counts, other_counts = np.bincount(subject_terms, minlength=count), np.bincount(terms, minlength=count)
    events, case_of = (
        np.count_nonzero(np.bincount(np.append(contexts, subject_contexts))),
        locate(corpus.text_bounds, bounds[:-1]),
    )

    term_bits, case_bits = count.bit_length(), corpus.text_count.bit_length()
    sizes = np.diff(context_starts)[subject_contexts]
    term_starts = bounds_of(subject_counts)
    cuts = term_starts[run_bounds(bounds_of(sizes)[term_starts] // _PAIRS_AT_ONCE)[:-1]]
    blocks = []
    for block in map(slice, cuts, [*cuts[1:], len(sizes)]):
        # Each meeting is (subject, other, case) in one number, so one sort counts both meetings and cases.
        heads = subject_terms[block] << (term_bits + case_bits) | case_of[subject_contexts[block]]
        meetings = (
            heads.repeat(sizes[block])
            | terms[spread(context_starts[subject_contexts[block]], sizes[block])] << case_bits
        )
        meetings.sort()
        runs = run_bounds(meetings >> case_bits)
        wide = np.diff(run_bounds(meetings).searchsorted(runs)) >= least_cases(corpus)
        first, second = np.divmod(meetings[runs[:-1][wide]] >> case_bits, 1 << term_bits)
        ratios = attraction(np.diff(runs)[wide], subject_counts[first], other_counts[second], events)
        kept = (ratios > SIGNIFICANT) & (first != second)
        blocks.append((first[kept], second[kept], ratios[kept]))
    first, second, ratios = map(np.concatenate, zip(*blocks, strict=True))
    top = top_of_each(first, ratios, count, most)
    return Relations(top.bounds, second[top.values].astype(np.int32), ratios[top.values].astype(np.float32))


def _by_context(corpus: Corpus, found: Occurrences, bounds: Ints) -> tuple[Ints, Ints]:
    """The distinct pairs of context and term in the opinions, in order."""
    found = found.where(corpus.in_opinion[found.tokens])
    return distinct_pairs(locate(bounds, found.tokens), found.terms)
