"""What the cases of a segment cite: provisions and other cases.

Citations are stored as keys and resolved on reading, so a case indexed later is found by those that cited it.
"""

from collections.abc import Sequence

import numpy as np

from noteup.analyzers.arrays.ragged import Ragged
from noteup.analyzers.arrays.ranges import Flags, Ints, locate, owners
from noteup.analyzers.batch import Batch, FoundTerms
from noteup.analyzers.cases.cited import NAME, aliases_of
from noteup.analyzers.cases.names import VERSUS, name_key
from noteup.analyzers.cases.parties import find_names
from noteup.analyzers.cases.treatments import GRAVE_WORDS, could_be_grave, find_treatments
from noteup.analyzers.jurisdictions.series import series_of
from noteup.analyzers.statutes.provisions import Provision
from noteup.analyzers.statutes.resolve import provision_keys
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.characters import IS_LOWER
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.case import Case

from .field import Field
from .postings import Postings
from .side_file import Annotations
from .tally import Tally
from .written import written_columns

CONTEXT_WORDS, CONTEXT_AFTER = 32, 4  # stems kept around a citation, and how many of them come after it


def find_links(cases: Sequence[Case], batch: Batch, cited: FoundTerms) -> Annotations:
    """`cited` holds the terms of the `cites` field."""
    history = _history(cases, batch, cited.starts)
    return Annotations(
        {"alias": _aliases(cases), "history": history, "unplaced": _unplaced_series(batch)},
        {"contexts": Ragged(_contexts(batch.tokens, cited.starts), cited.text_bounds), **written_columns(batch)},
        {"statutes": statute_postings(batch.provisions)},
    )


def _unplaced_series(batch: Batch) -> Field:
    """For each case, the series that it cites and that no jurisdiction lists."""
    unknown = [each for each in batch.citations if not each.known]
    by_case: list[set[str]] = [set() for _ in batch.texts]
    for each, case in zip(unknown, locate(batch.tokens.text_offsets, [each.start for each in unknown]), strict=True):
        by_case[case].add(series_of(each.key))
    return Field.of_keywords(list(map(sorted, by_case)))


def statute_postings(provisions: list[list[Provision]]) -> Postings:
    """What ranking counts, from each case's provisions."""
    cited = Field.of_keywords([[each.key for each in row] for row in provisions])
    keys = provision_keys(cited.terms.tolist())[cited.stream()]
    return Postings.of(Tally.count(keys.ravel(), owners(cited.case_bounds).repeat(keys.shape[1])))


def _aliases(cases: Sequence[Case]) -> Field:
    """The terms of `cites` that mean each case."""
    titles = Tokens([case.title for case in cases])
    keys = [set() if VERSUS.search(case.title) else {name_key(case.title)} for case in cases]
    for name in find_names(titles):  # a title may join several cases
        keys[int(locate(titles.text_offsets, name.start))].add(name.key)
    aliases = [
        [*case.citations, *(NAME + key for key in sorted(own) if key)] for case, own in zip(cases, keys, strict=True)
    ]
    return Field.of_keywords(aliases, keyed_by="hashes")


def is_context_word(tokens: Tokens) -> Flags:
    is_word = (tokens.keys.stems != 0) & (np.fromiter(map(len, tokens.words), np.int64) > 2)
    is_kept: Flags = is_word.take(tokens.terms) & IS_LOWER.take(tokens.chars.take(tokens.starts))
    return is_kept


def _contexts(tokens: Tokens, offsets: Ints) -> Ints:
    """(citations, CONTEXT_WORDS): 16 bits of each stem around a citation, or zero; no names or numbers."""
    words = np.flatnonzero(is_context_word(tokens))
    if not len(words):
        return np.zeros((len(offsets), CONTEXT_WORDS), np.uint16)
    at = tokens.starts.searchsorted(offsets)
    places = words.searchsorted(at)[:, None] + np.arange(CONTEXT_AFTER - CONTEXT_WORDS, CONTEXT_AFTER)
    around = words.take(places, mode="clip")
    inside = (tokens.texts[around] == tokens.texts[at][:, None]) & (places >= 0) & (places < len(words))
    return np.where(inside, tokens.keys.stems[tokens.terms[around]].astype(np.uint16), np.uint16(0))


def _history(cases: Sequence[Case], batch: Batch, cited_at: Ints) -> Field:
    """The cases that each overrules or reverses. The citator reads the sentences again when one is listed."""
    tokens, parts = batch.tokens, batch.parts
    overs = np.flatnonzero(tokens.words_among(["over"]).take(tokens.terms[:-1]))
    overs = overs[tokens.words_among(["rule", "ruled"])[tokens.terms[overs + 1]]]
    cues = np.append(overs, np.flatnonzero(tokens.words_among(GRAVE_WORDS).take(tokens.terms)))
    sentences = np.unique(locate(tokens.sentence_bounds, cues))
    sentences = sentences[np.isin(parts[sentences], (Part.MAJORITY, Part.UNKNOWN))]
    firsts, lasts = tokens.sentence_bounds[sentences], tokens.sentence_bounds[sentences + 1] - 1
    starts, ends = tokens.starts[firsts], tokens.ends[lasts]
    names_a_case = cited_at.searchsorted(ends) > cited_at.searchsorted(starts - 1)
    rows = zip(tokens.texts[firsts].tolist(), starts.tolist(), ends.tolist(), names_a_case.tolist(), strict=True)

    keys: list[list[str]] = [[] for _ in cases]
    for case in sorted({case for case, start, end, names in rows if could_be_grave(tokens.text[start:end], names)}):
        own_parts = parts[slice(*tokens.sentence_bounds.searchsorted(tokens.text_bounds[case : case + 2]))]
        for each in find_treatments(Tokens(cases[case].text), own_parts, batch.scopes[case]):
            if each.kind in ("overruled", "reversed"):
                keys[case] += aliases_of(each.reference)
    return Field.of_keywords(keys)
