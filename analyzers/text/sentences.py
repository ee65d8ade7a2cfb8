"""Sentences and paragraphs, whether the text is hard-wrapped or has one paragraph to a line."""

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats, Ints, locate, run_bounds

from .characters import IS_DIGIT, IS_LETTER, IS_LOWER, IS_UPPER, among
from .wordlists import word_set
from .words import Words

_ABBREVIATIONS = word_set("abbreviations")
_LEAD_INS = word_set("lead-in-abbreviations")
_OPENERS = word_set("sentence-openers")
_IS_INDENT = among(" \t")
_ENDS_CLAUSE = among(".?!:;")


def find_boundaries(tokens: Words) -> tuple[Ints, Ints]:
    """The bounds of the sentences and of the paragraphs."""
    opens_sentence, after_abbreviation = _read_full_stops(tokens)
    opens_paragraph = np.zeros_like(opens_sentence)
    opens_paragraph[tokens.text_bounds] = True
    opens_paragraph[_LineBreaks(tokens).paragraph_openers(opens_sentence, after_abbreviation)] = True
    return np.flatnonzero(opens_sentence | opens_paragraph), np.flatnonzero(opens_paragraph)


def _read_full_stops(tokens: Words) -> tuple[Flags, Flags]:
    """For each token, and one past the last: whether it opens a sentence, and whether it follows `v.` or the like."""
    chars, starts, ends, terms = tokens.chars, tokens.starts, tokens.ends, tokens.terms
    stops = np.flatnonzero((chars == ord(".")) | (chars == ord("?")) | (chars == ord("!")))
    after = starts.searchsorted(stops)
    inner = (after > 0) & (after < len(starts))
    stops, after = stops[inner], after[inner]
    between = (ends[after - 1] <= stops) & (starts[after] > stops + 1)
    stops, after = stops[between], after[between]
    before = after - 1
    # A footnote mark, as in `void.[3] The`, belongs to the sentence that it follows.
    after += (chars[stops + 1] == ord("[")) & IS_DIGIT[chars[stops + 2]] & (after + 1 < len(starts))

    word_start, word_end, following = starts[before], ends[before], chars[starts[after]]
    dotted = (word_end == stops) & (chars[stops] == ord("."))
    capital, next_capital, next_number = IS_UPPER[chars[word_start]], IS_UPPER[following], IS_DIGIT[following]
    initial = IS_LETTER[chars[word_start]] & (
        (word_end - word_start == 1) | (chars[word_end - 2] == ord(".")) | (chars[word_end - 2] == ord(" "))
    )
    previous_ends_line = chars[word_start - 1] == ord("\n")
    after_volume = IS_DIGIT[chars[word_start - 2]] & (chars[word_start - 1] == ord(" "))
    next_dotted = chars[ends[after]] == ord(".")
    before_page = next_number & (chars[stops + 1] == ord(" ")) & (word_end - word_start < 7) & ~next_dotted
    reporter = capital & (before_page | (after_volume & (next_number | next_dotted)))  # 18 Thorn. Rep. 101
    opener = next_capital & tokens.words_among(_OPENERS)[terms[after]]
    abbreviated = dotted & (
        tokens.words_among(_LEAD_INS)[terms[before]]
        | ((initial | reporter | tokens.words_among(_ABBREVIATIONS)[terms[before]]) & ~opener)
    )
    opens_text = np.zeros(len(starts) + 1, bool)
    opens_text[tokens.text_bounds] = True
    paragraph_number = IS_DIGIT[chars[word_start]] & (word_end - word_start < 4)
    paragraph_number &= (previous_ends_line | opens_text[before]) & (chars[stops + 1] != ord("\n"))

    opens_sentence, after_abbreviation = np.zeros((2, len(starts) + 1), bool)
    opens_sentence[after[(next_capital | next_number) & ~abbreviated & ~paragraph_number]] = True
    after_abbreviation[after[abbreviated]] = True
    return opens_sentence, after_abbreviation


class _LineBreaks:
    """The gaps between tokens that hold a newline; every array has one entry a gap."""

    def __init__(self, tokens: Words) -> None:
        self.tokens = tokens
        newlines = np.flatnonzero(tokens.chars == ord("\n"))
        following = tokens.starts.searchsorted(newlines)
        gaps = run_bounds(following)
        after, first, last = following[gaps[:-1]], newlines[gaps[:-1]], newlines[gaps[1:] - 1]
        text = locate(tokens.text_bounds, after)
        # A line begins after the last newline before it, even one inside a word, or with its text.
        line_start = np.maximum(np.append(0, last + 1)[:-1], tokens.text_offsets[text])
        inner = after > tokens.text_bounds[text]
        inner[inner] = last[inner] >= tokens.ends[after[inner] - 1]
        self.after, self.text, self.newlines = after[inner], text[inner], np.diff(gaps)[inner]
        self.line_start, self.next_line_start = line_start[inner], last[inner] + 1
        self.length = np.minimum(first[inner], tokens.ends[self.after - 1] + 2) - self.line_start

    def paragraph_openers(self, opens_sentence: Flags, after_abbreviation: Flags) -> Ints:
        chars, after = self.tokens.chars, self.after
        start, end = self.tokens.starts[after], self.tokens.ends[after]
        item = (chars[end] == ord(")")) & (end - start < 5)  # (a)  iv)
        runs_on = IS_LOWER[chars[start]] & ~item & ~_ENDS_CLAUSE[chars[self.tokens.ends[after - 1]]]

        # Lines that run on in mid-sentence reveal each text's margin and line spacing, if it has them.
        width = self._mean(self.length, runs_on)
        wrapped = (self._mean(runs_on, np.ones_like(runs_on)) >= 0.25) & (width >= 25) & (width <= 160)
        double_spaced = wrapped & (self._mean(self.newlines > 1, runs_on) > 0.7) & (self._sum(runs_on) > 2)
        blank = self.newlines > 1 + double_spaced
        full = wrapped & (self.length + 1 + end - start >= 0.85 * width)

        numbered = IS_DIGIT[chars[start]] & (chars[end] == ord("."))
        set_off = opens_sentence[after] & (numbered | item | self._indented())
        mid_sentence = runs_on | after_abbreviation[after]
        return np.compress(np.where(blank, ~(runs_on & full), ~mid_sentence & (set_off | ~full)), after)

    def _indented(self) -> Flags:
        """Whether the next line starts further in than this one."""
        chars, starts = self.tokens.chars, self.tokens.starts
        indent = starts[starts.searchsorted(self.line_start)] - self.line_start
        next_indent = starts[self.after] - self.next_line_start
        deeper = next_indent > np.where(_IS_INDENT[chars[self.line_start]], indent + 1, 0)
        indented: Flags = _IS_INDENT[chars[self.next_line_start]] & deeper
        return indented

    def _sum(self, values: Ints) -> Floats:
        """For each gap, the sum over the gaps of its text."""
        return np.bincount(self.text, values)[self.text]

    def _mean(self, values: Ints, chosen: Flags) -> Floats:
        mean: Floats = self._sum(values * chosen) / np.maximum(self._sum(chosen), 1)
        return mean
