"""What the cases of a segment cite: provisions and other cases.

Citations are stored as keys and resolved on reading, so a case indexed later is found by those that cited it.
"""

from collections.abc import Sequence

import numpy as np

from noteup.analyzers.arrays.ragged import Ragged
from noteup.analyzers.arrays.ranges import Flags, Ints, locate, owners
from noteup.analyzers.cases.citations import find_citations
from noteup.analyzers.cases.names import find_names
from noteup.analyzers.cases.references import Reference
from noteup.analyzers.cases.treatments import GRAVE_WORDS, could_be_grave, find_treatments
from noteup.analyzers.statutes.provisions import Provision
from noteup.analyzers.statutes.resolve import find_provisions, provision_keys
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.characters import IS_LOWER
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.case import Case

from .field import Field
from .postings import Postings
from .side_file import Annotations
from .tally import Tally

CONTEXT_WORDS, CONTEXT_AFTER = 32, 4  # stems kept around a citation, and how many of them come after it
# A name with a citation beside it means an indexed case only if that case has no citation of its own to compare.
NAME_ALONE, NAME_WITH_CITATION = "name: ", "cited name: "
_LATER_CASES = "CITATOR INFO"  # a publisher's list of the cases that cite this one


def find_links(cases: Sequence[Case], tokens: Tokens, parts: Ints) -> Annotations:
    provisions = find_provisions(tokens)
    statutes = Field.of_keywords([[each.key for each in row] for row in provisions])

    words, offsets = _cited(cases, tokens, parts)
    cites = Field.of_numbered(words, np.arange(len(words)), offsets.searchsorted(tokens.text_offsets), hashed=True)
    history = _history(cases, tokens, parts, offsets)
    return Annotations(
        {"statute": statutes, "cites": cites, "alias": _aliases(cases), "history": history},
        {"contexts": Ragged(_contexts(tokens, offsets), cites.case_bounds)},
        {"statutes": statute_postings(provisions)},
    )


def statute_postings(provisions: list[list[Provision]]) -> Postings:
    """What ranking counts, from each case's provisions."""
    cited = Field.of_keywords([[each.key for each in row] for row in provisions])
    keys = provision_keys(cited.terms.tolist())[cited.stream()]
    return Postings.of(Tally.count(keys.ravel(), owners(cited.case_bounds).repeat(keys.shape[1])))


def _aliases(cases: Sequence[Case]) -> Field:
    """The terms of `cites` that mean each case."""
    titles = Tokens([case.title for case in cases])
    aliases = [list(case.citations) for case in cases]
    for name in find_names(titles):
        case = int(locate(titles.text_offsets, name.start))
        aliases[case] += [NAME_ALONE + name.key, *([] if cases[case].citations else [NAME_WITH_CITATION + name.key])]
    return Field.of_keywords(aliases, hashed=True)


def _cited(cases: Sequence[Case], tokens: Tokens, parts: Ints) -> tuple[list[str], Ints]:
    """The key and offset of each citation and case name, in order; not those in captions, which are the case's own."""
    citations, names = list(find_citations(tokens)), find_names(tokens)
    starts = np.array([*(each.start for each in citations), len(tokens.text) + 99], np.int64)
    name_ends = np.array([each.end for each in names], np.int64)
    has_citation = (starts[starts.searchsorted(name_ends)] - name_ends < 25).tolist()
    name_cases = locate(tokens.text_offsets, name_ends).tolist()
    cited_names = {(case, name.key) for case, name, cited in zip(name_cases, names, has_citation, strict=True) if cited}
    words = [each.key for each in citations]
    words += [
        (NAME_WITH_CITATION if (case, name.key) in cited_names else NAME_ALONE) + name.key
        for case, name in zip(name_cases, names, strict=True)
    ]
    offsets = np.array([*starts[:-1], *(name.start for name in names)], np.int64)

    case_of = locate(tokens.text_offsets, offsets).tolist()
    kept = np.array([word not in cases[case].citations for word, case in zip(words, case_of, strict=True)], bool)
    kept &= parts[locate(tokens.sentence_bounds, tokens.starts.searchsorted(offsets))] != Part.CAPTION
    heads = (tokens.text.find(_LATER_CASES, first, first + 3000) for first in tokens.text_offsets.tolist())
    later = [
        edge
        for start in heads
        if start >= 0
        for edge in (start, tokens.text.find("\n", start + len(_LATER_CASES) + 5) % (len(tokens.text) + 1))
    ]
    kept &= np.unique(later).searchsorted(offsets, "right") % 2 == 0
    order = np.flatnonzero(kept)[np.argsort(offsets[kept], kind="stable")]
    return [words[place] for place in order.tolist()], offsets[order]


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


def _history(cases: Sequence[Case], tokens: Tokens, parts: Ints, cited_at: Ints) -> Field:
    """The cases that each overrules or reverses. The citator reads the sentences again when one is listed."""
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
        for each in find_treatments(Tokens(cases[case].text), own_parts):
            if each.kind in ("overruled", "reversed"):
                keys[case] += aliases_of(each.reference)
    return Field.of_keywords(keys)


def aliases_of(reference: Reference) -> list[str]:
    """The terms of the `alias` field that a reference could match."""
    prefix = NAME_WITH_CITATION if reference.keys else NAME_ALONE
    return [*reference.keys, *([prefix + reference.name_key] if reference.name_key else [])]
