"""Why a case is a precedent: the passage of the draft that it answers, and its own best paragraph."""

from dataclasses import dataclass

import numpy as np

from noteup.analyzers.arrays.ranges import Floats, Ints, Keys, contains, locate
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.text.hashing import ngrams
from noteup.search.display.excerpts import Excerpts
from noteup.search.results import Passage

from .passages import PassageMatch

_LONGEST, _SLACK = 110, 25  # tokens shown of a long paragraph, and how far to reach for a sentence's edge
_MOST_RUNS = 8
# A court's own words are what can be cited.
_PART_WEIGHTS = np.ones(len(Part))
_PART_WEIGHTS[[Part.CAPTION, Part.COUNSEL, Part.HEADNOTE, Part.DISSENT]] = 0.1, 0.1, 0.6, 0.7


@dataclass(frozen=True)
class Answer:
    """Case `number` beside the draft: the two passages that match, and the weightiest `phrases` that they share."""

    number: int
    in_draft: Passage
    in_case: Passage
    phrases: list[str]
    is_near_mark: bool


def answer_to(match: PassageMatch, passage: int, number: int) -> Answer:
    """The case's paragraph that answers a passage of the draft best."""
    draft, stems = match.draft, match.draft.grams[0]
    places = draft.places(passage, 0)
    wanted = np.unique(stems.which[places])

    leaf, local = match.snapshot.locate(number)
    text, case = leaf.segment.fields["text"], Excerpts.of_case(match.snapshot, number)
    forms = text.with_stems(draft.stems[wanted])
    found = text.in_case(forms.values, local)
    which = wanted.repeat(forms.sizes).repeat(found.sizes)
    paragraph = case.stretch(*_best_stretch(case, found.values, which, match.weights[0]))

    places = places[np.isin(draft.stems[stems.which[places]], paragraph.stems())]
    is_near_mark = bool(draft.at_mark[passage])
    if not len(places):
        in_draft = draft.excerpts.stretch(*draft.token_range(passage))
        return Answer(number, in_draft.passage(), paragraph.passage(), [], is_near_mark)
    in_draft = draft.excerpts.stretch(
        *_best_stretch(draft.excerpts, stems.tokens[places], stems.which[places], match.weights[0])
    )
    runs = _shared_runs(match, passage, paragraph.stems())
    marked = np.sort(np.concatenate([np.arange(run.start, run.stop) for run in runs]))
    return Answer(number, in_draft.passage(), paragraph.passage(marked), list(map(paragraph.words, runs)), is_near_mark)


def _shared_runs(match: PassageMatch, passage: int, stems: Keys) -> list[range]:
    """The passage's n-grams among these stems, joined where they overlap; best first, no two of the same words."""
    grams, columns = ngrams(stems, np.zeros(len(stems))), []
    for order, (theirs, ours) in enumerate(zip(grams, match.draft.grams, strict=True)):
        wanted = np.unique(ours.which[match.draft.places(passage, order)])
        places = np.flatnonzero(contains(ours.keys[wanted], theirs.keys))
        weights = match.weights[order][ours.keys.searchsorted(theirs.keys[places])]
        columns.append((theirs.tokens[places], grams[0].tokens[places + order], weights))
    firsts, lasts, weights = map(np.concatenate, zip(*columns, strict=True))
    in_order = np.argsort(firsts, kind="stable")
    firsts, lasts, weights = firsts[in_order], lasts[in_order], weights[in_order]

    opens = np.flatnonzero(firsts > np.append(-1, np.maximum.accumulate(lasts)[:-1]))
    runs = list(map(range, firsts[opens], np.maximum.reduceat(lasts, opens) + 1))
    by_words: dict[bytes, range] = {}
    for place in np.argsort(-np.add.reduceat(weights, opens), kind="stable"):
        by_words.setdefault(stems[runs[place]].tobytes(), runs[place])
    return list(by_words.values())[:_MOST_RUNS]


def _best_stretch(case: Excerpts, tokens: Ints, words: Ints, worth: Floats) -> tuple[int, int]:
    """The paragraph, or the part of a long one, whose distinct `words`, found at `tokens`, are worth most."""
    paragraphs = case.paragraph_bounds
    firsts = case.sentences.first_tokens
    paragraph = locate(paragraphs, firsts)
    ends = np.minimum(firsts + _LONGEST, paragraphs[paragraph + 1])
    # An occurrence counts for the stretches that hold it and start after the one before it.
    order = np.lexsort((tokens, words))
    tokens, weights = tokens[order], worth[words[order]]
    previous = np.where(np.diff(words[order], prepend=-1) == 0, np.roll(tokens, 1), -1)
    high = firsts.searchsorted(tokens, "right")
    low = np.minimum(np.maximum(ends.searchsorted(tokens, "right"), firsts.searchsorted(previous, "right")), high)
    merit = np.cumsum(np.bincount(low, weights, len(firsts) + 1) - np.bincount(high, weights, len(firsts) + 1))
    best = int((merit[:-1] * _PART_WEIGHTS[case.sentences.parts]).round(6).argmax())
    return case.whole_sentences(int(firsts[best]), int(ends[best]), _SLACK)
