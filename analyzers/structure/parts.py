"""Which part of a case each sentence is in. A dissent is not the law, so a passage must say where it is from."""

import re
from enum import IntEnum
from itertools import pairwise

import numpy as np

from noteup.analyzers.arrays.ranges import Ints, contains, distinct, locate
from noteup.analyzers.text.tokens import Tokens


class Part(IntEnum):
    UNKNOWN = 0  # the text does not tell
    CAPTION = 1
    HEADNOTE = 2
    COUNSEL = 3
    MAJORITY = 4
    CONCURRENCE = 5
    DISSENT = 6
    OPINION = 7  # one of several, and the text does not tell which prevailed
    NOTES = 8  # footnotes gathered after several opinions

    @property
    def label(self) -> str | None:
        return self.name.lower() if self else None


FRONT_MATTER = np.isin(range(len(Part)), [Part.CAPTION, Part.HEADNOTE, Part.COUNSEL])

_CUES = """delivered announced curiam separate dissenting concurring j jj cj lj justice judge lord lady baroness
    judgment opinion notes footnotes""".split()
_NAME = r"(?:[A-Z][\w'’]*+(?:-[A-Z]\w*+)?[.,]?+\s{0,2}+){1,6}?"
_JUDGE = rf"""(?:
      (?i: (?:(?:mr|ms|mrs|the) \.?\s+)? (?:chief\s+)? (?:justice|judge) ) (?:\s+{_NAME})?  # MR. JUSTICE HOLMES
    | {_NAME} (?: (?<![A-Za-z]) (?:[CPL]\.?\s?)? JJ?\b\.? | Judge | Justice | JUDGE | JUSTICE )  # Kirpal, J.
    | (?:LORD|LADY|BARONESS) \s+ {_NAME}
    )"""
_QUALIFIER = r"(?:in|part|the|judge?ment|result|and|but|dissenting|concurring|specially|only|as|to|from|denial|of)\b"
_NUMBER = r"(?:\d{1,3}\\?\.?\s+)?"
_FOR_THE_COURT = re.compile(
    r"""[^\n]{0,120}? (?i: (?:delivered|announced) \s+the\s+ (?:\w+\s+)? (?:opinion|judge?ment)
                             \s+ (?:of\s+the|for\s+a\s+unanimous) \s+court )
      | [^\n]{0,160}? The\s+ (?i: (?:judge?ment|order|opinion) \s+ (?:of\s+the\s+court\s+)? was\s+delivered\s+by )
      | (?i: per \s+ curiam ) \s* [.:\n]""",
    re.VERBOSE,
)
_SEPARATE = re.compile(
    rf"""{_NUMBER} (?: (?i: opinion \s+ of ) \s+ )? {_JUDGE} (?: [\s,]* (?:and\s+)? {_JUDGE} ){{0,3}}
           (?: [\s,(]* with \s+ whom [^\n]{{0,200}}? )? [\s,.:(\[-]* \b
           (?P<stance> (?i: (?:partly\s+|specially\s+)? (?:dissenting|concurring) (?: [\s,]+ {_QUALIFIER} ){{0,14}} ) )
           \s* (?: [.:)\]\n—-] | ,\s+delivered )
       | (?P<titled> (?i: dissenting|concurring ) ) \s+ (?i: opinion|judgment ) \s* (?: [.:\n] | (?i:of|by)\s+{_JUDGE} )
       | (?i: (?:the\s+)? separate \s+ opinion \s+ of ) \s+ {_JUDGE}""",
    re.VERBOSE,
)
_SIGNED = re.compile(
    rf"{_NUMBER} {_JUDGE} (?: \s*\([^\n]{{0,200}}\) )? [ ]* (?: [:—-] | \.[ :—\n-] | \n | (?<=\.)[ ] )", re.VERBOSE
)
_TITLED = re.compile(r"(?:JUDGE?MENT|OPINION(?: OF THE COURT)?|Judge?ment|Opinion)[.:*]* *\n")
_NOTES = re.compile(r"(?:NOTES|FOOTNOTES|Footnotes|Notes):? *\n")
_COUNSEL = re.compile(
    r"""[\s(,] (?: for \s+ (?:the\s+)? (?:appell|respond|petition|plaintiff|defendant|interven|claimant|united\s+states)
             | on \s+ (?:the\s+|a\s+)? briefs? \b | amic(?:us|i) \s+ curiae )""",
    re.VERBOSE,
)
_CAPTION_WORDS, _COUNSEL_WORDS = 10, 110


def find_parts(tokens: Tokens) -> Ints:
    """The Part of each sentence."""
    bounds = tokens.sentence_bounds
    parts = np.zeros(len(bounds) - 1, np.uint8)
    cues = np.flatnonzero(tokens.words_among(_CUES).take(tokens.terms))
    sentences = locate(bounds, cues)
    opens_paragraph = contains(tokens.paragraph_bounds, bounds[sentences])
    delivered = tokens.words_among(["delivered"])[tokens.terms[cues]]
    sentences = distinct(sentences[delivered | (opens_paragraph & (cues - bounds[sentences] < 12))])

    text_sentences = bounds.searchsorted(tokens.text_bounds).tolist()
    for first, end in pairwise(text_sentences):
        candidates = sentences[slice(*sentences.searchsorted((first, end)))]
        headings = _headings(tokens, candidates)
        for sentence, part in headings:
            parts[sentence:end] = part
        if headings and headings[0][1] in (Part.MAJORITY, Part.OPINION):
            _mark_front_matter(tokens, parts, first, headings[0][0])
    return parts


def _headings(tokens: Tokens, candidates: Ints) -> list[tuple[int, Part]]:
    """The sentences of one text at which an opinion begins."""
    headings: list[tuple[int, Part]] = []
    titled = []
    offsets = tokens.starts[tokens.sentence_bounds[candidates]]
    for sentence, offset in zip(candidates.tolist(), offsets.tolist(), strict=True):
        line = tokens.text[offset : offset + 400]
        if match := _SEPARATE.match(line):
            stance = (match["stance"] or match["titled"] or "").lower()
            part = Part.DISSENT if "dissent" in stance else Part.CONCURRENCE if stance else Part.OPINION
            headings.append((sentence, part))
        elif _FOR_THE_COURT.match(line):
            # A syllabus ends by saying who delivered the opinion, just before the opinion says so itself.
            if all(part != Part.MAJORITY or sentence - first < 12 for first, part in headings):
                headings = [(sentence, Part.MAJORITY)]  # names before this were the bench, or the headnote's
        elif _SIGNED.match(line):
            if not headings or sentence > headings[-1][0] + 2:  # else it signs the opinion just announced
                headings.append((sentence, Part.OPINION))
        elif _TITLED.match(line):
            titled.append(sentence)
        elif _NOTES.match(line) and len(headings) > 1:
            headings.append((sentence, Part.NOTES))
    if titled and (not headings or headings[0][1] in (Part.DISSENT, Part.CONCURRENCE)):
        headings = sorted([(titled[0], Part.OPINION), *headings])
    unlabelled = [place for place, (_, part) in enumerate(headings) if part in (Part.OPINION, Part.MAJORITY)]
    if unlabelled == [0]:
        headings[0] = (headings[0][0], Part.MAJORITY)
    return headings


def _mark_front_matter(tokens: Tokens, parts: Ints, first: int, end: int) -> None:
    """Before the first opinion: short lines are the caption until the headnote or counsel begin."""
    sentences, paragraphs = tokens.sentence_bounds, tokens.paragraph_bounds
    low, high = paragraphs.searchsorted((sentences[first], sentences[end]))
    bounds = np.append(paragraphs[low:high], sentences[end])
    in_caption = True
    for (start, stop), span in zip(
        pairwise(bounds.tolist()), pairwise(sentences.searchsorted(bounds).tolist()), strict=True
    ):
        paragraph = tokens.text[tokens.starts[start] : tokens.ends[stop - 1]]
        counsel = stop - start < _COUNSEL_WORDS and _COUNSEL.search(f" {paragraph.lower()}")
        in_caption = in_caption and not counsel and not _is_prose(paragraph, stop - start)
        parts[slice(*span)] = Part.COUNSEL if counsel else Part.CAPTION if in_caption else Part.HEADNOTE


def _is_prose(paragraph: str, words: int) -> bool:
    return words > _CAPTION_WORDS and sum(map(str.islower, paragraph.split())) * 3 > words
