"""Where a case's name begins and ends in a text: outwards from `v.`, for as long as the words could be a party's."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import locate
from noteup.analyzers.jurisdictions import united_states
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.tokens import Tokens
from noteup.analyzers.text.wordlists import word_set

from .citations import Citation
from .names import ONE_PARTY, name_key

_REACH = 170  # characters on each side
_PIECE = re.compile(r"\([^()]{1,90}\)[,.;:]?|[^\s(]+|\(")
_AROUND = re.compile(
    r"""(?P<lead>[*_\["“‘'`]*)(?P<word>.*?)(?P<dot>\.?)(?P<trail>(?:[,;:*_"”’'\])—?!]|\[\d+\])*\.?)""", re.DOTALL
)
_NO_ASIDE = re.compile(
    r"""\d{4}|^\W*\d+\W*$|["“‘]|supra|ibid|\bvs?\b|\bat\b|^\(n\.? |hereinafter|^\((?:see|cf|citing|quoting)"""
)
_LEAD_IN = re.compile(r"""(?:\b(?:In re|In the [Mm]atter of|Ex parte|Ex p\.?|Re|The)):?\s+["“]?$""")

_LINKS = frozenset(
    "of and the for & de du la le van von der ex rel et s/o d/o a/l a/p t/a bin binte bte binti @ m/s".split()
)
_TAILS = frozenset("others another other ors anr anor al etc".split())
_AFTER_TAIL = frozenset(
    "appeal appeals matter matters suit suits application applications action actions summons".split()
)
_ENDINGS = frozenset("inc ltd co corp llc llp lp l.l.c l.p n.a p.c s.a plc jr sr limited".split())
_NUMBERED = frozenset("no nos local district lodge".split())
_NEVER = STOP_WORDS - _LINKS - _TAILS - frozenset("a i us may will no he so do".split()) | frozenset(
    """v vs versus see cf compare accord e.g citing quoting following unlike like although since thus supra however
    moreover similarly per vide viz also held applying given reported""".split()
)


class Kind(Enum):
    NAME = auto()
    LINK = auto()  # of, and: it can stand within a name, but at neither end
    ENDING = auto()  # Inc., Ltd
    TAIL = auto()  # others, a bracket: it can end a name, but not begin one
    NUMBER = auto()
    VERSUS = auto()
    OTHER = auto()


class Piece(NamedTuple):
    """A word of the text, with the punctuation that clings to it."""

    kind: Kind
    word: str
    lead: int = 0  # how many characters come before the word
    trail: int = 0
    close: str = ""  # "," after a comma, "." after anything that ends more than that
    is_dotted: bool = False


class CaseName(NamedTuple):
    key: str
    start: int
    end: int


@cache
def _abbreviations() -> frozenset[str]:
    return word_set("abbreviations") | word_set("lead-in-abbreviations") | united_states.party_abbreviations()


@lru_cache(1 << 17)
def _piece(written: str) -> Piece:
    if written[0] == "(":
        close = {")": "", ",": ","}.get(written[-1], ".")
        is_aside = len(written) > 1 and not _NO_ASIDE.search(written)
        return Piece(Kind.TAIL if is_aside else Kind.OTHER, "()", trail=len(close), close=close)
    if re.fullmatch(r"\*\d+", written):  # a page turns
        return Piece(Kind.LINK, "*")
    match = _AROUND.fullmatch(written)
    assert match
    lead, core, dot, trail = match.groups()
    word = core.lower()
    is_dotted = bool(dot) and (
        len(word) == 1
        or "." in word
        or word in _abbreviations()
        or word in _ENDINGS
        or word in _TAILS
        or "'" in word.replace("’", "'")[:-2]
        or word.endswith(("'n", "’n", "'t", "’t", "'r", "’r", "'l", "’l"))
    )
    after = (trail if is_dotted else dot + trail).strip("*_")
    close = "" if after in ("", "'", "’") else "," if after == "," else "."
    return Piece(_kind(core, word), word, len(lead), len(trail) + (bool(dot) and not is_dotted), close, is_dotted)


def _kind(core: str, word: str) -> Kind:
    if core in ("v", "vs", "versus", "Vs", "VS"):
        return Kind.VERSUS
    for words, kind in ((_ENDINGS, Kind.ENDING), (_TAILS, Kind.TAIL)):
        if word in words:
            return kind
    if word in _LINKS and (core.islower() or word in ("of", "and", "the", "for", "&", "@", "et", "ex")):
        return Kind.LINK
    if core.isdigit():
        return Kind.NUMBER
    is_acronym = len(core) > 1 and core.isupper() and len(core) < 4
    if (word in _NEVER and not is_acronym and core != "V") or not any(map(str.isupper, core[:3])) or "—" in core:
        return Kind.OTHER
    return Kind.NAME


def find_names(tokens: Tokens, citations: Sequence[Citation] = ()) -> list[CaseName]:
    """A name runs into no citation, nor out of its paragraph; but a caption may put each party in its own.

    >>> find_names(Tokens("See Masud Khan & Ors. vs. State of Bihar, on bail."))
    [CaseName(key='masud khan v state bihar', start=4, end=40)]
    """
    text, bounds = tokens.text, tokens.paragraph_bounds
    middles = np.flatnonzero(tokens.words_among(["v"]).take(tokens.terms))
    own = locate(tokens.text_bounds, middles)
    middles = middles[(middles > tokens.text_bounds[own]) & (middles + 1 < tokens.text_bounds[own + 1])]
    starts, ends = tokens.starts[middles], tokens.ends[middles]
    cited = np.array([(0, 0), *((each.start, each.end) for each in citations), (len(text), len(text))])
    place = cited[:, 0].searchsorted(starts, "right")
    lows = np.maximum.reduce([starts - _REACH, tokens.starts[bounds[locate(bounds, middles - 1)]], cited[place - 1, 1]])
    last_words = bounds[locate(bounds, middles + 1) + 1] - 1
    highs = np.minimum.reduce([ends + _REACH, tokens.ends[last_words] + 2, cited[place, 0]])

    names: list[CaseName] = []
    for low, start, end, high in zip(lows.tolist(), starts.tolist(), ends.tolist(), highs.tolist(), strict=True):
        is_initial = text[start:end] == "V" and (
            (names and names[-1].end > start) or text[start - 2 : start] in ("; ", ": ")
        )
        first = None if is_initial else _party_before(text, low, start)
        last = first is not None and _party_after(text, end + text.startswith(".", end), high)
        if first is not None and last and (key := name_key(" ".join(text[first:last].split()))):
            if names and names[-1].end > first:  # its "v" was an initial within this name
                names.pop()
            names.append(CaseName(key, first, last))
    return names


def lone_party_before(text: str, low: int, end: int) -> CaseName | None:
    """A name such as "In re Lane" or "The Titanic" that ends here."""
    if (first := _party_before(text, max(low, end - _REACH), end)) is None:
        return None
    if lead := _LEAD_IN.search(text, max(first - 20, 0), first):
        first = lead.start()
    name = " ".join(text[first:end].split())
    return CaseName(name_key(name), first, end) if ONE_PARTY.match(name) else None


def _party_before(text: str, low: int, end: int) -> int | None:
    matches = list(_PIECE.finditer(text, low, end))
    start = after_and = None
    following: Piece | None = None
    has_ampersand = False
    for place in range(len(matches) - 1, -1, -1):
        piece = _piece(matches[place][0])
        if piece.kind is Kind.VERSUS:  # Lane v. Marsh and Pike v. Crane
            return after_and or start
        if following and matches[place][0].istitle() and (following.kind is Kind.ENDING or following.word == "&"):
            piece = piece._replace(kind=Kind.NAME) if piece.kind is Kind.OTHER else piece  # Up & Away Ltd
        if piece.kind is Kind.OTHER or (following and _parts_from(piece, following, has_ampersand)):
            break
        if piece.kind is Kind.NUMBER and not (place and _piece(matches[place - 1][0]).word in _NUMBERED):
            break
        if piece.word == "and" and following and following.kind is Kind.NAME:
            after_and = after_and or start
        if piece.kind is Kind.NAME:
            start = matches[place].start() + piece.lead
        if piece.lead:
            break
        following, has_ampersand = piece, has_ampersand or piece.word == "&"
    return start


def _parts_from(piece: Piece, following: Piece, in_a_firm: bool = False) -> bool:
    """Whether two neighbours cannot be in one name. A firm's has commas: Merrill Lynch, Pierce, Fenner & Smith."""
    if piece.close == ",":
        return not (
            following.kind is Kind.ENDING or following.word == "et" or (in_a_firm and following.kind is Kind.NAME)
        )
    ends_a_sentence = piece.is_dotted and piece.kind in (Kind.ENDING, Kind.TAIL) and following.kind is Kind.NAME
    return bool(piece.close) or ends_a_sentence


def _party_after(text: str, start: int, high: int) -> int | None:
    end = before_and = None
    previous: Piece | None = None
    for match in _PIECE.finditer(text, start, high):
        piece = _piece(match[0].rstrip("\0") or "?")
        if piece.kind is Kind.VERSUS:
            return before_and or end
        if previous and (_parts_from(previous, piece) or (piece.lead and match[0][0] not in "*_")):
            break
        goes_on = previous and previous.word in (_NUMBERED if piece.kind is Kind.NUMBER else _TAILS)
        if piece.kind in (Kind.OTHER, Kind.NUMBER) and not (
            goes_on and (piece.kind is Kind.NUMBER or piece.word in _AFTER_TAIL)
        ):
            break
        if piece.word == "the" and previous and previous.kind is not Kind.LINK:
            break
        if piece.word == "and":
            before_and = end
        if piece.kind is not Kind.LINK and (end or piece.kind is Kind.NAME):
            end = match.start() + len(match[0].rstrip("\0")) - piece.trail
        previous = piece
    return end
