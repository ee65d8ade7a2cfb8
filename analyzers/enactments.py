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
_KINDS = "act code codes laws constitution rules regulations ordinance convention statutes"
_SHORT_FORMS = "fera ipc crpc pc cpc frcp irc ucc stat stats rs echr cpr hra pace const evid civ crim usc usca cfr"
_LINKS = ("of", "and", "the", "for", "on", "to", "from", "against", "with")
_BRACKETED_LINKS = ("or", "by", "in")
GENERIC = frozenset(["Act", "Code", "Codes", "Laws", "Rules", "Regulations", "Ordinance", "Convention", "Statutes"])
_RELATIVE = re.compile(
    r"^(?:(?:New|Central|State|Main) (?=\w+$)|(?:Old|Principal|Parent|Original|Present|Impugned|Repealed|Amended) )"
)
# Each state has a constitution, a penal code and revised statutes of its own.
_STATE_NAMES = """Ala:Alabama Alas:Alaska Ariz:Arizona Ark:Arkansas Cal:California Colo:Colorado Conn:Connecticut
    Del:Delaware Fla:Florida Ga:Georgia Haw:Hawaii Ida:Idaho Ill:Illinois Ind:Indiana Ia:Iowa Kan:Kansas
    Ky:Kentucky La:Louisiana Me:Maine Md:Maryland Mass:Massachusetts Mich:Michigan Minn:Minnesota
    Miss:Mississippi Mo:Missouri Mont:Montana Neb:Nebraska Nev:Nevada NH:New_Hampshire NJ:New_Jersey
    NM:New_Mexico NY:New_York NC:North_Carolina ND:North_Dakota Oh:Ohio Okla:Oklahoma Ore:Oregon
    Pa:Pennsylvania RI:Rhode_Island SC:South_Carolina SD:South_Dakota Tenn:Tennessee Tex:Texas Ut:Utah
    Vt:Vermont Va:Virginia Wash:Washington WVa:West_Virginia Wis:Wisconsin Wyo:Wyoming"""
_STATES = {short: name.replace("_", " ") for short, name in re.findall(r"(\w+):(\w+)", _STATE_NAMES)}
_ANY_STATE = "|".join(map(re.escape, _STATES.values()))
_STATE = re.compile(rf"\b(?:{_ANY_STATE})\b")
_ABBREVIATED = {
    **_STATES,
    "Ann": "Annotated",
    "Anno": "Annotated",
    "Pen": "Penal",
    "Pol": "Political",
    "Rev": "Revised",
    "Gen": "General",
    "Comp": "Compiled",
    "Jud": "Judicial",
    "Stat": "Statutes",
    "Stats": "Statutes",
    "Const": "Constitution",
}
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
    rf"""(?: \s+ (?:of|on|to\ Regulate) \s+ (?: (?:Criminal|Civil|Appellate)\s+Procedure | Evidence | Human\s+Rights
                                             | India | Commerce | the\s+United\s+States
                                             | (?:the\s+State\s+of\s+)? (?:{_ANY_STATE})\b ) | \.?\ ?P\b\.? )?
        (?: (?: (?<=Stat)\. | (?<=Stats)\. | \] )?,?\s* [(\[]?
            (?:of\s+)? (?: (?:Act\s+)? (?:No\.\s*)? (?:[IVXL]+|\d{{1,3}}) \s+of\s+ )?
            (?: (?P<day> [A-Z][a-z]{{2,8}}\.?\ \d\d? ) (?:st|nd|rd|th)?,\ )?
            (?P<year>1[6-9]\d\d|20\d\d) \b [)\]]? )?""",
    re.VERBOSE,
)
_YEAR_BEFORE = re.compile(r"(?<=the )(1[6-9]\d\d|20\d\d) ")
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
            start, name, year = start + read[0], read[1], read[2]
            if not year and (dated := _YEAR_BEFORE.match(text, max(start - 5, 0), start)):
                start, year = dated.start(), dated[1]
            found.append(Enactment(start, tail.end(), name, year))
    return found


def _name_starts(tokens: Tokens, heads: Ints) -> Ints:
    """Back from each head through capitals and linking words; or one token, to the title of `28 U.S.C.`"""
    links, firsts, going = tokens.words_among(_LINKS + _BRACKETED_LINKS), heads.copy(), np.arange(len(heads))
    is_titled = tokens.words_among(["usc", "usca", "cfr"])[tokens.terms[heads]]
    floor = np.maximum(tokens.sentence_bounds[tokens.sentence_bounds.searchsorted(heads, "right") - 1], heads - 14)
    is_short = tokens.words_among([word.lower() for word in _ABBREVIATED])
    for _ in range(3):  # their dots end no sentence
        floor -= is_short[tokens.terms[floor - 1]] & (floor > 0)
    going = going[~is_titled]
    while len(going):
        before = firsts[going] - 1
        offsets = tokens.starts[before]
        is_hyphenated = tokens.chars[offsets - 1] == ord("-")  # Income-tax
        going = going[
            (before >= floor[going]) & (IS_UPPER[tokens.chars[offsets]] | links[tokens.terms[before]] | is_hyphenated)
        ]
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
        re.match(r"[\sA-Za-z.]*?(?=\]?,?\s*[(\[]?(?:of\s+)?(?:[\dIVXL]+\b|Act|No|[A-Z]\w+\.? \d)|$)", tail),
    )
    words = list(re.finditer(r"[^\W\d_](?:[\w'’]|\.(?=\w)|-\s+(?=[a-z]))*", written))
    first = _first_word(written, words)
    spelled = [re.sub(r"['’.\s-]", "", word[0]) for word in words[first:]]
    if len(spelled) > 1 and spelled[-1] not in ("Act", "Rules"):  # the N.I. Act and the S.C. Rules are no state's
        spelled = [_ABBREVIATED.get(word, word) for word in spelled]
    state = _STATE.search(tail)
    for word in (
        () if state or _STATE.search(" ".join(spelled)) else words[first:]
    ):  # the longest known name that ends here
        if (name := _ALIASES.get(_squash(written[word.start() :] + (rest[0] if rest else "")))) and (
            word is words[first] or not name.endswith("Act")
        ):
            return word.start(), name, year if name in _NEEDS_YEAR else ""
    if spelled[-1].lower() not in _KINDS.split():
        return None
    spelled = " ".join(spelled).split()
    spelled = spelled[1:] if spelled[0].lower() == "indian" and len(spelled) > 1 else spelled
    name = " ".join(
        word.lower()
        if word.lower() in _LINKS + _BRACKETED_LINKS
        else word
        if len(word) < 4 and word.isupper() and word != "ACT"
        else word.capitalize()
        for word in spelled
    )
    if name == "Code" and rest and rest[0].split()[:1] == ["of"] and not state:
        name = " ".join([name, *rest[0].split()])
    if state:
        name = f"{state[0]} {name}"
    if name == "Act" and dated["day"]:
        return words[first].start(), f"Act of {dated['day']}, {year}", ""
    return words[first].start(), _RELATIVE.sub("", name), year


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
        if word not in _LINKS and not (in_brackets and word in _BRACKETED_LINKS):
            if word in STOP_WORDS and len(word) > 1:
                break
            first = place if words[place][0][0].isupper() else first
        elif place == len(words) - 2 and following != "constitution" and not in_brackets:
            break
    return first


def with_year(name: str, year: str) -> str:
    """An enactment as keys name it."""
    ambiguous = name in _NEEDS_YEAR or (name.count(" ") == 1 and name not in _NEEDS_NO_YEAR and name.endswith(" Act"))
    return f"{name} {year}" if year and ambiguous else name
