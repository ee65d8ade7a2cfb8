"""Cutting passages out of a text for display."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from noteup.analyzers.arrays.ranges import Ints, Keys, contains, locate, runs_of
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.structure.pins import paragraph_numbers, star_page
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.segment.store import Sentences
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search.results import Passage

_NOTHING = np.empty(0, np.int64)
_OPENING = re.compile(r"""[(\["'“‘§]*\Z""")
_CLOSING = re.compile(r"""[.,;:!?)\]"'”’%]*""")


def paragraph_spans(text: str, first_words: Iterable[int]) -> list[tuple[int, int]]:
    """From the offset of each paragraph's first word to spans that cover the text, each from the start of its line."""
    starts = [text.rfind("\n", 0, offset) + 1 for offset in first_words]
    return list(pairwise([0, *starts[1:], len(text)])) if starts else []


def highlight_spans(marked: Ints, starts: Ints, ends: Ints) -> list[tuple[int, int]]:
    """One span of characters for each run of the sorted `marked` tokens, given every token's start and end."""
    firsts, lasts = runs_of(marked)
    return list(zip(starts[firsts].tolist(), ends[lasts].tolist(), strict=True))


@dataclass(frozen=True)
class Excerpts:
    """A text with its sentences, from which only the sentences that are shown need tokenising."""

    text: str
    sentences: Sentences
    length: int  # in tokens
    mended: Ints
    _draft: Tokens | None = None  # a draft's tokens are at hand

    @classmethod
    def of_case(cls, snapshot: Snapshot, number: int) -> "Excerpts":
        leaf, local = snapshot.locate(number)
        store, bounds = leaf.segment.store, leaf.segment.fields["text"].case_bounds
        return cls(
            leaf.originals.text(local),
            store.sentences(local),
            int(bounds[local + 1] - bounds[local]),
            store.mended.row(local),
        )

    @classmethod
    def of_draft(cls, text: str, tokens: Tokens) -> "Excerpts":
        firsts = tokens.sentence_bounds[:-1]
        opens_paragraph = contains(tokens.paragraph_bounds, firsts)
        sentences = Sentences(firsts, tokens.starts[firsts], opens_paragraph, np.zeros_like(firsts))
        return cls(text, sentences, len(tokens), _NOTHING, _draft=tokens)

    @cached_property
    def sentence_bounds(self) -> Ints:
        return np.append(self.sentences.first_tokens, self.length)

    @cached_property
    def paragraph_bounds(self) -> Ints:
        return np.append(self.sentences.first_tokens[self.sentences.opens_paragraph], self.length)

    def whole_sentences(self, first: int, end: int, slack: int) -> tuple[int, int]:
        """A range of tokens, widened to the edges of its sentences where those are within `slack` tokens."""
        bounds = self.sentence_bounds
        low, high = int(bounds[locate(bounds, first)]), int(bounds[bounds.searchsorted(end)])
        return low if first - low <= slack else first, high if high - end <= slack else end

    def stretch(self, first: int, end: int) -> "Stretch":
        """Tokens `first:end`."""
        if self._draft is not None:
            return Stretch(self, first, self._draft, np.arange(first, end), 0)
        sentence, stop = int(locate(self.sentence_bounds, first)), int(self.sentence_bounds.searchsorted(end))
        offsets = np.append(self.sentences.offsets, len(self.text))
        low, high = int(offsets[sentence]), int(offsets[stop])
        tokens = Tokens(self.text[low:high], set((self.mended.astype(np.int64) - low).tolist()))
        chosen = np.arange(first, end) - self.sentence_bounds[sentence]
        if len(tokens) != self.sentence_bounds[stop] - self.sentence_bounds[sentence]:
            # An older tokeniser counted these words, so its numbers are not ours: show the sentences, and mark nothing.
            return Stretch(self, first, tokens, np.arange(len(tokens)), low, is_counted_alike=False)
        return Stretch(self, first, tokens, chosen, low)

    def place(self, offset: int) -> Passage:
        """An empty passage that says where the word at this offset stands."""
        sentence = max(int(locate(self.sentences.offsets, offset)), 0)
        part, paragraph = (
            Part(int(self.sentences.parts[sentence])),
            int(self.sentences.opens_paragraph[: sentence + 1].sum()),
        )
        return Passage("", offset, paragraph, part.label, self.numbering(paragraph)[-1], star_page(self.text, offset))

    def numbering(self, count: int | None = None) -> list[int | None]:
        """The number that the text itself gives each paragraph, or each of the first `count`."""
        opens = self.sentences.opens_paragraph
        return paragraph_numbers(self.text, self.sentences.offsets[opens][:count], self.sentences.parts[opens][:count])


class Stretch:
    """Some consecutive tokens of a text, from token `first` on. Methods count tokens from the stretch's start."""

    def __init__(
        self, excerpts: Excerpts, first: int, tokens: Tokens, chosen: Ints, offset: int, is_counted_alike: bool = True
    ) -> None:
        self._is_counted_alike = is_counted_alike
        self._excerpts, self.first, self._tokens = excerpts, first, tokens
        self._terms, self.starts, self.ends = (
            tokens.terms[chosen],
            tokens.starts[chosen] + offset,
            tokens.ends[chosen] + offset,
        )

    def stems(self) -> Keys:
        return self._tokens.keys.stems.take(self._terms)

    def words(self, run: range) -> str:
        return " ".join(self._excerpts.text[self.starts[run[0]] : self.ends[run[-1]]].split())

    def passage(self, marked: Ints = _NOTHING) -> Passage:
        """With the sorted `marked` tokens highlighted."""
        text, starts, ends = self._excerpts.text, self.starts, self.ends
        if not len(starts):
            return Passage("")
        start = int(starts[0]) - len(_OPENING.findall(text[max(starts[0] - 3, 0) : starts[0]])[0])
        end = int(ends[-1]) + len(_CLOSING.findall(text[ends[-1] : ends[-1] + 4])[0])
        marked = marked[(marked >= 0) & (marked < len(starts)) & self._is_counted_alike]
        highlights = highlight_spans(marked, starts - start, ends - start)
        focus = int(marked[0]) if len(marked) else 0
        place = self._excerpts.place(int(starts[focus]))
        return replace(place, text=text[start:end], start=start, highlights=tuple(highlights))
