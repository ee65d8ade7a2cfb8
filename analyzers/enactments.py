"""Where a text names an Act, a Code, a Constitution or a set of Rules, and the one name that each has in keys."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .arrays import Ints
from .characters import IS_UPPER
from .lexicon import STOP_WORDS
from .tokens import Tokens
from .wordlists import read_list


def _squash(name: str) -> str:
    return re.sub(r"^(?:the)?(?:indian)?", "", re.sub(r"[^a-z]", "", name.lower()))


_ALIASES = {
    _squash(spelling): name
    for name, _, others in (line.partition(": ") for line in read_list("enactments").strip().splitlines())
    for spelling in (name, *others.split(", "))
}
_KINDS = "act code constitution rules regulations ordinance convention statutes"
_SHORT_FORMS = "ipc crpc pc cpc frcp irc ucc stat stats rs echr cpr hra pace const evid civ crim usc usca cfr"
_LINKS = ("of", "and", "the", "for", "on", "to", "from", "against", "with")
_NOT_IN_NAMES = frozenset(
    """section sections sec article articles art rule order schedule chapter part clause title appendix see cf under act
    code although whereas thus since prior pursuant according like unlike compare said both neither every
    ii iii iv vi vii viii ix xi xii xiii xiv xv xx xxi""".split()
)
# Re-enacted under one name, so that only the year tells which is meant. So is any "Housing Act" of one word.
_NEEDS_YEAR = frozenset(
    ["Income Tax Act", "Criminal Justice Act", "Government of India Act", "Landlord and Tenant Act", "Civil Rights Act"]
)
_NEEDS_NO_YEAR = frozenset(
    f"{name} Act" for name in "Evidence Contract Sherman Clayton Jones Tucker Bankruptcy".split()
)

_TAIL = re.compile(
    r"""(?: \s+ (?:of|on|to\ Regulate) \s+ (?: (?:Criminal|Civil|Appellate)\s+Procedure | Evidence | Human\s+Rights
                                             | India | Commerce | the\s+United\s+States ) | \.?\ ?P\b\.? )?
        (?: \]?,?\s* \(? (?:of\s+)? (?: (?:Act\s+)? (?:No\.\s*)? (?:[IVXL]+|\d{1,3}) \s+of\s+ )?
            (?P<day> [A-Z][a-z]{2,8}\.?\ \d\d?,\ )? (?P<year>1[6-9]\d\d|20\d\d) \b \)? )?""",
    re.VERBOSE,
)
_US_CODE = re.compile(r"(?i)(?:title\s+)?(\d{1,2}),?\s*(?:u\.?\s?s\.?\s?c(?:\.?\s?a\b)?|(c\.?\s?f\.?\s?r))\.?$")


class Enactment(NamedTuple):
    """`name` is just "Act", "Code" or the like where the text says no more."""

    start: int
    end: int
    name: str
    year: str


def find_enactments(tokens: Tokens) -> list[Enactment]:
    heads = np.flatnonzero(tokens.words_among(f"{_KINDS} {_SHORT_FORMS}".split()).take(tokens.terms))
    heads = heads[IS_UPPER[tokens.chars[tokens.starts[heads]]]]
    text, found = tokens.text, []
    for start, end in zip(
        tokens.starts[_name_starts(tokens, heads)].tolist(), tokens.ends[heads].tolist(), strict=True
    ):
        tail = _TAIL.match(text, end)
        assert tail
        if read := _read_name(text[start:end], tail[0]):
            found.append(Enactment(start + read[0], tail.end(), *read[1:]))
    return found


def _name_starts(tokens: Tokens, heads: Ints) -> Ints:
    """Back from each head through capitals and linking words; or one token, to the title of `28 U.S.C.`"""
    links, firsts, going = tokens.words_among(_LINKS), heads.copy(), np.arange(len(heads))
    is_titled = tokens.words_among(["usc", "usca", "cfr"])[tokens.terms[heads]]
    floor = np.maximum(tokens.sentence_bounds[tokens.sentence_bounds.searchsorted(heads, "right") - 1], heads - 14)
    going = going[~is_titled]
    while len(going):
        before = firsts[going] - 1
        more = (before >= floor[going]) & (IS_UPPER[tokens.chars[tokens.starts[before]]] | links[tokens.terms[before]])
        going = going[more]
        firsts[going] -= 1
    starts: Ints = np.maximum(firsts - is_titled, 0)
    return starts


@lru_cache(1 << 16)
def _read_name(written: str, tail: str) -> tuple[int, str, str] | None:
    """Where the name really starts in what was written, the name, and its year."""
    if code := _US_CODE.search(written):
        return code.start(), f"{code[1]} {'C.F.R.' if code[2] else 'U.S.C.'}", ""
    dated = _TAIL.match(tail)
    assert dated
    year, rest = (
        dated["year"] or "",
        re.match(r"[\sA-Za-z.]*?(?=\]?,?\s*\(?(?:of\s+)?(?:[\dIVXL]+\b|Act|No|[A-Z]\w+\.? \d)|$)", tail),
    )
    words = list(re.finditer(r"[^\W\d_](?:[\w'’]|\.(?=\w))*", written))
    first = _first_word(written, words)
    for word in words[first:]:  # the longest known name that ends here
        if (name := _ALIASES.get(_squash(written[word.start() :] + (rest[0] if rest else "")))) and (
            word is words[first] or not name.endswith("Act")
        ):
            return word.start(), name, year if name in _NEEDS_YEAR else ""
    if words[-1][0].lower() not in _KINDS.split():
        return None
    spelled = [re.sub(r"['’.]", "", word[0]) for word in words[first:]]
    spelled = spelled[1:] if spelled[0].lower() == "indian" and len(spelled) > 1 else spelled
    name = " ".join(
        word.lower()
        if word.lower() in _LINKS
        else word
        if len(word) < 4 and word.isupper() and word != "ACT"
        else word.capitalize()
        for word in spelled
    )
    if name == "Act" and dated["day"]:
        return words[first].start(), f"Act of {dated['day']}{year}", ""
    return words[first].start(), name, year


def _first_word(written: str, words: list[re.Match[str]]) -> int:
    first = len(words) - 1
    for place in range(len(words) - 2, -1, -1):
        word, following = words[place][0].lower(), words[place + 1][0].lower()
        gap = written[words[place].end() : words[place + 1].start()]
        in_brackets = written.count(")", words[place].end()) > written.count("(", words[place].end())
        if re.search(r"[;:\"“”—]|--|\n\n", gap) or ("," in gap and not in_brackets) or word in _NOT_IN_NAMES:
            break
        if word == "the" and not (place > 1 and words[place - 2][0].lower() in ("representation", "trading")):
            break
        if word not in _LINKS:
            if word in STOP_WORDS and len(word) > 1:
                break
            first = place
        elif place == len(words) - 2 and following != "constitution" and not in_brackets:
            break
    return first


def with_year(name: str, year: str) -> str:
    """An enactment as keys name it."""
    ambiguous = name in _NEEDS_YEAR or (name.count(" ") == 1 and name not in _NEEDS_NO_YEAR and name.endswith(" Act"))
    return f"{name} {year}" if year and ambiguous else name
