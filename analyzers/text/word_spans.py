"""Where the words of a text start and end.

Arrays find the runs of letters and of digits. A regular expression then looks only at the few runs that
could begin something longer, such as `U. S. C.` or `12(b)(6)`.
"""

import re
from collections.abc import Container
from itertools import repeat
from typing import Any

import numpy as np

from noteup.analyzers.arrays.ranges import Ints, spread

from .characters import INVISIBLE, IS_DIGIT, IS_LETTER, IS_SPACE, among
from .lemmas import is_known

_KINDS = (IS_LETTER + 2 * IS_DIGIT).astype(np.uint8).tobytes()
_JOINS_LETTERS = among("'" + chr(INVISIBLE))
_MAY_EXTEND_NUMBER = IS_LETTER | among("-(")

COMPOUND = re.compile(
    rb"""
      (?:19|20)\d\d (?= [ ]?\(\d\d?\) [ ]?[A-Z]\.?[ ]?[A-Z] (?<!OF) )  # 1985 (1) SCC: a volume, not a subsection
    | (?<= -[A-Za-z]{2}- ) \d++                                      # the 42 of docket 19-cv-42-AB
    | [Cc][Rr] \.[ ]? [Pp] \.?[ ]? [Cc] \b                           # Cr. P.C.
    | \d++ (?: \.\d++ )*+                                           # 3.5   1026.19
      (?: (?: d|st|nd|rd|th ) (?![A-Za-z])                          # 3d    21st
        | (?: [A-Z]{1,2} | [a-z]{1,2} ) (?! \.?[A-Za-z\d] )         # 498A  but not 312F.3d or 88US20
        | (?<!\d{4}) - (?: [A-Za-z] | (?: [A-Z]{2} | [a-z]{2} ) (?!-) ) (?![A-Za-z\d\x80\x81])  # 498-A
      )?
      (?: [ ]? \( (?: \d{1,3} (?: -?[A-Za-z]{1,2} )? | [A-Za-z]{1,2} | [ivx]{3,5} | [IVX]{3,5} ) \) )*  # (b)(6)
    | [A-Z] (?: \.[A-Z] (?![A-Za-z\x80\x81']) | \.[ ][A-Z] (?=\.) )+  # U.S.C   U. S. C.
    | [a-z] (?: \.[a-z] (?![A-Za-z\x80\x81']) | \.[ ](?!v)[a-z] (?=\.) )+
    | [A-Za-z\x80\x81]++ (?: ' | \x82+ \s* ) [A-Za-z\x80\x81]+      # O'Neil, or a soft hyphen
    | [A-Za-z]++ (?P<gap> -\s+ ) (?P<rest> (?<=\s) [a-z]+ | [A-Z]{2,} ) (?![A-Za-z\x80\x81])  # juris- diction
    |
    """,
    re.VERBOSE,
)


def find_words(data: bytes, mended: Container[int] | None = None) -> tuple[Ints, Ints, list[int]]:
    """The start and end of each word in narrowed text, and the starts of those mended across a hyphen.

    Mending takes a dictionary, unless the text was read before and `mended` gives the answers.
    """
    chars = np.frombuffer(data, np.uint8)
    starts, ends = _runs(data)
    keep = np.ones(len(starts), bool)
    keep[_star_pages(chars, starts)] = False

    heads = _compound_heads(chars, starts, ends)
    heads = heads[keep[heads]]
    matches: list[Any] = list(map(COMPOUND.match, repeat(data), starts[heads].tolist()))  # it always matches
    reach = np.fromiter(map(re.Match.end, matches), np.int64, len(matches))
    joined = []
    for place in np.flatnonzero(chars[ends[heads]] == ord("-")).tolist():
        if (match := matches[place]).lastindex:
            if is_broken_word(match) if mended is None else match.start() in mended:
                joined.append(match.start())
            else:
                reach[place] = match.start()
    longer = reach > ends[heads]
    heads, reach = heads[longer], np.maximum.accumulate(reach[longer])

    # Compounds that overlap are one word, which reaches as far as the last of them.
    opens = np.ones(len(heads) + 1, bool)
    opens[1:-1] = starts[heads[1:]] >= reach[:-1]
    heads, reach = heads[opens[:-1]], reach[opens[1:]]
    tails = starts.searchsorted(reach) - 1
    ends[heads] = np.maximum(reach, ends[tails])
    keep[spread(heads + 1, tails - heads)] = False
    return starts[keep], ends[keep], joined


def is_broken_word(match: re.Match[bytes]) -> bool:
    """`cross- examination` stays two words. Only at the end of a line may an unknown word be broken."""
    whole = match[0].replace(match["gap"], b"").decode().lower()
    return is_known(whole) or (b"\n" in match["gap"] and not is_known(match["rest"].decode().lower()))


def _runs(data: bytes) -> tuple[Ints, Ints]:
    kinds = np.frombuffer(data.translate(_KINDS), np.uint8)
    changed = np.empty(len(kinds), bool)
    changed[0] = kinds[0]
    np.not_equal(kinds[1:], kinds[:-1], out=changed[1:])
    inside = kinds != 0
    starts = np.flatnonzero(changed & inside)
    changed[1:] &= inside[:-1]
    return starts, np.flatnonzero(changed[1:]) + 1


def _star_pages(chars: Ints, starts: Ints) -> Ints:
    """Page markers such as `*412`, which would otherwise interrupt phrases."""
    starred = np.flatnonzero(chars.take(starts - 1) == ord("*"))
    at = starts[starred]
    return starred.compress(IS_DIGIT[chars[at]] & ~IS_DIGIT[chars[at - 2]])


def _compound_heads(chars: Ints, starts: Ints, ends: Ints) -> Ints:
    """The runs at which COMPOUND could match more than the run itself."""
    after, second = chars.take(ends), chars[1:].take(ends)
    runs = np.flatnonzero((after != ord(" ")) | (second == ord("(")))
    after, second, starts, ends = after[runs], second[runs], starts[runs], ends[runs]
    dotted = after == ord(".")
    number = _MAY_EXTEND_NUMBER[after] | (dotted & IS_DIGIT[second]) | (second == ord("("))
    initial = dotted & (ends - starts == 1) & (IS_LETTER[second] | (chars[ends + 3] == ord(".")))
    initial |= dotted & (ends - starts == 2) & (chars[starts] | 32 == ord("c"))
    word = initial | _JOINS_LETTERS[after] | ((after == ord("-")) & IS_SPACE[second])
    return runs.compress(np.where(IS_DIGIT[chars[starts]], number, word))
