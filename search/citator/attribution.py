"""Which of a draft's citations a quotation may come from."""

import re
from bisect import bisect_left, bisect_right
from itertools import takewhile
from typing import NamedTuple

from noteup.analyzers.arrays.ranges import locate
from noteup.analyzers.cases.pinpoints import Reference
from noteup.analyzers.text.tokens import Tokens

from .quotations import Quotation

_TO_CITATION = re.compile(
    r"""(?: [^\w\n)]{0,6} (?: \[\d+\] | \([^()]{0,60}\) ) )? [^\w)]*
        (?: (?: [Ss]ee | also | per | [Ii]n | quoting | as\ (?:was\ )?(?:held|said|put) ) \W+ ){0,3}
        (?: (?: [A-Z\d][\w'’]*+ | of | and | the | for | vs? | & ) [., -]++ ){0,30}  # what was not read of a long name
    """,
    re.VERBOSE,
)
_NOTE_MARK = re.compile(r"[^\w\n]{0,2}(?<!\n)(\[\d+\])")
_GOES_ON = re.compile(r"(?:\s*\([^()]{0,60}\))?(?:,? (?!per\b|at\b|aff|rev|cert|quot|cit|overr)[a-z]| ?[—:])")
_CLOSES_BRACKET = re.compile(r"[^(]*\)")
_ANOTHER_SOURCE = re.compile(r"§|\b(?:section|clause|article|statute|Act)\b")
_COURT_SPEAKS = re.compile(r"\b(?:held|holds|ruled)\b|\bCourt (?:has )?(?:said|stated|observed|explained|wrote|noted)")
_ASIDE = re.compile(r"\b(?:also|In)\b")
_FARTHEST = 200  # characters from a citation to a quotation that it surely governs
_SIGNAL = re.compile(r"\b[Ss]ee\b")
_NAMES_AN_OPINION = re.compile(r"(?i)dissent|concurr|headnote|syllabus|argument of counsel")
_NAMES_THE_COURT = re.compile(r"(?i)\b(?:the|this) (?:\w+ )?(?:court|majority),? (?:has )?(?:held|said|ruled|wrote)")


class Attribution(NamedTuple):
    """Unless it `is_firm`, the words may as well be those of a witness, a contract or a statute."""

    quotation: Quotation
    reference: Reference
    is_firm: bool


class Quoting:
    def __init__(self, tokens: Tokens, references: list[Reference]) -> None:
        self._text, self._references = tokens.text, references
        self._sentences = tokens.starts[tokens.sentence_bounds[:-1]]

    def _sentence(self, offset: int) -> tuple[int, int]:
        number = int(locate(self._sentences, offset))
        start = int(self._sentences[number]) if number >= 0 else 0
        return start, int(self._sentences[number + 1]) if number + 1 < len(self._sentences) else len(self._text)

    def candidates(self, quotation: Quotation) -> list[Attribution]:
        """The likelier first: the citation after a quotation, and those before it in its sentence."""
        place = bisect_right(self._references, quotation.start, key=lambda each: each.start)
        later = self._references[bisect_left(self._references, quotation.end, key=lambda each: each.start) :]
        earlier = (self._before(quotation, each) for each in reversed(self._references[:place]))
        found = [self._after(quotation, later), *takewhile(bool, earlier)]
        return sorted(filter(None, found), key=lambda each: not each.is_firm)

    def _after(self, quotation: Quotation, later: list[Reference]) -> Attribution | None:
        text = self._text
        if cited := self._cited_at(quotation.end, later):
            begins_a_sentence = self._sentence(cited.start)[0] >= quotation.end and _GOES_ON.match(text, cited.end)
            is_aside = begins_a_sentence or _ASIDE.search(text, quotation.end, cited.start)
            return Attribution(quotation, cited, quotation.is_marked and not is_aside)
        if not quotation.is_marked or _CLOSES_BRACKET.match(text, quotation.end, quotation.end + 40):
            return None
        start, end = self._sentence(quotation.start)[0], self._sentence(quotation.end - 2)[1]
        within = [each for each in later[:1] if each.start < end]
        marked = (mark.start() for mark in _NOTE_MARK.finditer(text, quotation.end, end))
        cited = next(filter(None, [*within, *(self._cited_at(at, later) for at in (*marked, max(end - 1, 0)))]), None)
        if not cited or _ANOTHER_SOURCE.search(text, start, min(cited.start, end)):
            return None
        lead, rest = text[start : quotation.start], text[quotation.end : min(cited.start, end + 20)]
        is_doubtful = _SIGNAL.search(rest) or _GOES_ON.match(text, cited.end)
        return Attribution(quotation, cited, bool(_COURT_SPEAKS.search(lead)) and not is_doubtful)

    def _cited_at(self, offset: int, later: list[Reference]) -> Reference | None:
        """The citation that comes next, or that opens the footnote whose mark does."""
        if later and later[0].start >= offset and _TO_CITATION.fullmatch(self._text, offset, later[0].start):
            return later[0]
        if (mark := _NOTE_MARK.match(self._text, offset)) and (note := self._text.find(f"\n{mark[1]} ", offset)) >= 0:
            cited = next((each for each in later if each.start > note), None)
            return cited if cited and _TO_CITATION.fullmatch(self._text, note + 1, cited.start) else None
        return None

    def _before(self, quotation: Quotation, reference: Reference) -> Attribution | None:
        if reference.end > quotation.start:
            return None
        between = self._text[reference.end : quotation.start]
        lead_in = reference.end + len(between.rstrip()) - 1
        if self._sentence(reference.end - 1) != self._sentence(lead_in) or re.search(r'[.?!]["”]?\s+$', between):
            return None
        is_firm = quotation.is_marked and len(between) < _FARTHEST and not _CLOSES_BRACKET.match(between)
        return None if _ANOTHER_SOURCE.search(between) else Attribution(quotation, reference, is_firm)

    def names_a_separate_opinion(self, quoted: Attribution) -> bool:
        """Whether the draft says that the words are not the court's, in leading up to them or with the citation."""
        quotation, reference, _ = quoted
        lead = self._text[max(min(quotation.start, reference.start) - 80, 0) : quotation.start]
        tail = self._text[quotation.end : min(reference.end + 70, self._sentence(reference.end - 1)[1])]
        return bool(_NAMES_AN_OPINION.search(_NAMES_THE_COURT.split(lead)[-1]) or _NAMES_AN_OPINION.search(tail))
