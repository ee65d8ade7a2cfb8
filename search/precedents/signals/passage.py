"""How well a case answers some one passage of the draft."""

from textwrap import shorten

from noteup.search.precedents.comparison import Comparison
from noteup.search.precedents.evidence import Answer
from noteup.search.precedents.signal import Signal, Weight

_QUOTATION = 12  # shared words in a row
_MOST_PHRASES = 4


def _shared_words(comparison: Comparison, answer: Answer) -> str:
    if not answer.phrases:
        return ""
    place = f"paragraph {answer.in_draft.numbered or answer.in_draft.paragraph} of the draft"
    if answer.is_near_mark:
        place += ", near a mark"
    if (length := len(answer.phrases[0].split())) >= _QUOTATION:
        return f"shares a passage of {length} words, “{shorten(answer.phrases[0], 70, placeholder=' …')}”, with {place}"
    return f"shares {', '.join(f'“{phrase}”' for phrase in answer.phrases[:_MOST_PHRASES])} with {place}"


SIGNALS = [
    Signal("best passage", "passage", Weight(0.02, 0.32), lambda each: each.passages.best, _shared_words),
    Signal("lead in a passage", "passage", Weight(0.25, 0.59), lambda each: each.passages.lead, _shared_words),
    Signal("share of passages", "passage", Weight(0.27, 0.38), lambda each: each.passages.share, _shared_words),
]
