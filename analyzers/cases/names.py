"""Case names in a text: the words on each side of `v.`"""

from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Ints
from noteup.analyzers.text.characters import IS_UPPER, among
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.tokens import Tokens, split_words

# Within a name, but no help in telling one from another.
FILLERS = frozenset(
    """of and the for de ex rel ors anr others another et al etc ltd limited co company inc corp corporation pvt private
    mr mrs smt shri sri dr ms llc plc""".split()
)
_MAY_BE_NAMES = frozenset("a i us may will".split())
_SIGNALS = STOP_WORDS - FILLERS - _MAY_BE_NAMES | frozenset(
    "v see cf compare accord eg citing quoting following unlike like although since thus supra".split()
)
_ANY_PARTY = frozenset("in re parte same state people commonwealth r regina rex us commissioner comm'r".split())
_ENDS_NAME = among(',;:()[]"~')
_LONGEST_SIDE, _KEY_WORDS = 10, 2


class CaseName(NamedTuple):
    """`key` holds the two telling words nearest to `v.` on each side."""

    key: str
    start: int
    end: int


def find_names(tokens: Tokens) -> list[CaseName]:
    """
    >>> find_names(Tokens("See Masud Khan & Ors. vs. State of Bihar, on bail."))
    [CaseName(key='masud khan v state bihar', start=4, end=40)]
    """
    middles = np.flatnonzero(tokens.words_among(["v"]).take(tokens.terms))
    (firsts, left), (lasts, right) = _side(tokens, middles, -1), _side(tokens, middles, 1)
    whole = (left[:, 0] >= 0) & (right[:, 0] >= 0)
    words = [*tokens.words, ""]
    rows = np.hstack([left[:, ::-1], right])[whole].tolist()
    keys = (f"{words[a]} {words[b]} v {words[c]} {words[d]}".strip() for a, b, c, d in rows)
    return list(map(CaseName, keys, tokens.starts[firsts[whole]].tolist(), tokens.ends[lasts[whole]].tolist()))


def _side(tokens: Tokens, middles: Ints, step: int) -> tuple[Ints, Ints]:
    """The farthest token of each party, and its (names, 2) nearest telling terms, or -1."""
    is_filler, is_signal = tokens.words_among(FILLERS), tokens.words_among(_SIGNALS)
    sentence = tokens.sentence_bounds.searchsorted(middles, "right")
    low, high = tokens.sentence_bounds[sentence - 1], tokens.sentence_bounds[sentence]
    if step < 0:  # a caption may put each party on its own line
        low = np.where(low == middles, tokens.sentence_bounds[np.maximum(sentence - 2, 0)], low)
    farthest, telling, count = middles.copy(), np.full((len(middles), _KEY_WORDS), -1), np.zeros(len(middles), int)
    going = np.arange(len(middles))
    for distance in range(1, _LONGEST_SIDE + 1):
        going = going[
            (middles[going] + step * distance >= low[going]) & (middles[going] + step * distance < high[going])
        ]
        at = middles[going] + step * distance
        terms, capital = tokens.terms[at], IS_UPPER[tokens.chars[tokens.starts[at]]]
        gap = tokens.ends[at if step < 0 else at - 1]
        parted = (_ENDS_NAME[tokens.chars[gap]] | _ENDS_NAME[tokens.chars[gap + 1]]) & (distance > 1)
        parted &= ~is_filler[tokens.terms[at + 1 if step < 0 else at]]  # Acme, Inc.
        more = (capital | is_filler[terms]) & ~is_signal[terms] & ~parted
        going, at, terms, capital = going[more], at[more], terms[more], capital[more]
        farthest[going[capital]] = at[capital]
        tells = (
            ~is_filler[terms]
            & (count[going] < _KEY_WORDS)
            & ((tokens.ends[at] - tokens.starts[at] > 1) | (count[going] == 0) & (distance == 1) & (step < 0))
        )
        telling[going[tells], count[going[tells]]] = terms[tells]
        count[going[tells]] += 1
    return farthest, telling


@lru_cache(1 << 14)
def names_agree(written: str, title: str) -> bool:
    """Whether a case could be cited under this name: each party shares a telling word, abbreviations allowed.

    >>> [names_agree(name, "ERIE RAILROAD CO. v. TOMPKINS") for name in ("Erie R. Co. v. Tompkins", "Erie v. Lane")]
    [True, False]
    """
    words = split_words(title)
    known = [word for word in words if word not in FILLERS and word != "v"]
    initials = "".join(word[0] for word in [*known, " ", *words])
    known += map("".join, pairwise(words))  # De Jonge, DeJonge
    parties = (party.split() for party in " ".join(split_words(written)).split(" v "))

    def agrees(party: list[str]) -> bool:
        telling = [word for word in party if word not in FILLERS | _ANY_PARTY]
        return (
            not telling
            or any(_same_word(word, known) or (len(word) > 1 and word in initials) for word in telling)
            or any(len(each) > 1 and "".join(word[0] for word in each) in known for each in (party, telling))
        )

    return all(map(agrees, parties))


def _same_word(word: str, known: list[str]) -> bool:
    word = word.removesuffix("'s")
    return any(
        word == other or _abbreviates(word, other) or ("'" in other and _abbreviates(other, word)) for other in known
    ) or bool(get_close_matches(word, known, 1, 0.84))


def _abbreviates(short: str, word: str) -> bool:
    """By its start, as in Corp. and Comm'n, or by letters from both ends, as in Assn. and Dept."""
    head = short.partition("'")[0]
    if len(head) > 2 and word.startswith(head):
        return True
    letters, rest = short.replace("'", ""), iter(word)
    is_contraction = 2 < len(letters) < min(6, len(word) - 3) and (letters[0], letters[-1]) == (word[0], word[-1])
    return is_contraction and all(letter in rest for letter in letters)
