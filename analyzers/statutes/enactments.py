"""Where a text names an Act, a Code, a Constitution or a set of Rules, and the one name that each has in keys."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints
from noteup.analyzers.text.characters import IS_DIGIT, IS_UPPER
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.tokens import Tokens
from noteup.analyzers.text.wordlists import read_list

_NOT_A_LETTER = re.compile("[^a-z]+")


def _squash(name: str) -> str:
    return _NOT_A_LETTER.sub("", name.lower()).removeprefix("the").removeprefix("indian")


_ALIASES = {
    _squash(spelling): name
    for name, _, others in (line.partition(": ") for line in read_list("enactments").strip().splitlines())
    for spelling in (name, *others.split(", "))
}
_KINDS = frozenset("act code codes law laws constitution rules regulations ordinance convention statutes".split())
_SHORT_FORMS = "fera ipc crpc pc cpc frcp irc ucc st stat stats rs echr cpr hra pace const evid civ crim usc usca cfr"
_LINKS = ("of", "and", "the", "for", "on", "to", "from", "against", "with")
_BRACKETED_LINKS = ("or", "by", "in")
_ANY_LINK = frozenset(_LINKS + _BRACKETED_LINKS)
GENERIC = frozenset(["Act", "Code", "Codes", "Laws", "Rules", "Regulations", "Ordinance", "Convention", "Statutes"])
_RELATIVE = re.compile(
    r"^(?:(?:New|Central|State|Main) (?=\w+$)|(?:Old|Principal|Parent|Original|Present|Impugned|Repealed|Amended) )"
)
# Each state has a constitution, a penal code and revised statutes of its own.
_STATE_NAMES = """Ala:Alabama Alas:Alaska Ariz:Arizona Ark:Arkansas Cal:California Colo:Colorado Conn:Connecticut
    DC:District_of_Columbia Del:Delaware Fla:Florida Ga:Georgia Haw:Hawaii Ida:Idaho Ill:Illinois Ind:Indiana
    Ia:Iowa Kan:Kansas Ky:Kentucky La:Louisiana Me:Maine Md:Maryland Mass:Massachusetts Mich:Michigan
    Minn:Minnesota Miss:Mississippi Mo:Missouri Mont:Montana Neb:Nebraska Nev:Nevada NH:New_Hampshire
    NJ:New_Jersey NM:New_Mexico NY:New_York NC:North_Carolina ND:North_Dakota Oh:Ohio Okla:Oklahoma Ore:Oregon
    Pa:Pennsylvania RI:Rhode_Island SC:South_Carolina SD:South_Dakota Tenn:Tennessee Tex:Texas Ut:Utah
    Vt:Vermont Va:Virginia Wash:Washington WVa:West_Virginia Wis:Wisconsin Wyo:Wyoming"""
_STATES = {short: name.replace("_", " ") for short, name in re.findall(r"(\w+):(\w+)", _STATE_NAMES)}
_ANY_STATE = "|".join(map(re.escape, _STATES.values()))
_STATE = re.compile(rf"\b(?:{_ANY_STATE})\b")
_STATE_WORDS = frozenset(name.split()[-1] for name in _STATES.values())
_ABBREVIATED = {
    **_STATES,
    "Ann": "Annotated",
    "Anno": "Annotated",
    "Civ": "Civil",
    "Crim": "Criminal",
    "Consol": "Consolidated",
    "Pub": "Public",
    "Pen": "Penal",
    "Pol": "Political",
    "Rev": "Revised",
    "Gen": "General",
    "Comp": "Compiled",
    "Jud": "Judicial",
    "St": "Statutes",
    "Stat": "Statutes",
    "Stats": "Statutes",
    "Const": "Constitution",
}
_NOT_IN_NAMES = frozenset(
    """section sections sec article articles art rule order schedule chapter part clause title appendix see cf under act
    code although whereas thus since prior pursuant according like unlike compare said both neither every
    expln explanation ii iii iv vi vii viii ix xi xii xiii xiv xv xx xxi""".split()
) | {word for word in STOP_WORDS if len(word) > 1 and word not in _ANY_LINK}
# Re-enacted under one name, so that only the year tells which is meant. So is any "Housing Act" of one word.
_NEEDS_YEAR = frozenset(
    f"{name} Act"
    for name in "Income Tax|Criminal Justice|Government of India|Landlord and Tenant|Civil Rights|Revenue".split("|")
)
_NEEDS_NO_YEAR = frozenset(
    f"{name} Act" for name in "Evidence Contract Sherman Clayton Jones Tucker Bankruptcy".split()
)

_MONTHS = "January February March April May June July August September October November December".split()
_MONTH_NAMED = {month[:3]: month for month in _MONTHS}
DATE = rf"(?:{'|'.join(_MONTH_NAMED)})[a-z]*\.?\ (?:\*\d+\ )?\d\d?(?:st|nd|rd|th|d)?"
_TAIL = re.compile(
    rf"""(?: (?! ,?\ (?!o[fn]\b|to\b|approved)[a-z] | \.\s[^P\d] )  # prose goes on, as it mostly does
        (?P<of> \s+ (?:of|on|to\ Regulate) \s+ (?: (?:Criminal|Civil|Appellate)\s+[Pp]ro(?:-\s*)?ce(?:-\s*)?dure
                                           | Evidence | Human\s+Rights | India | Commerce | the\s+United\s+States
                                           | (?:the\s+(?:State\s+of\s+)?)? (?:{_ANY_STATE})\b )
              | \.?\ ?P\b\.?
              | (?: (?<=Statutes) | (?<=Laws) | (?<=Code) ) ,?\ \(? (?:{_ANY_STATE}) (?: \) | (?=,?\ [\d§]) )
              | (?<=Regulations)\ (?:No\.\ )? \d{{1,3}}\b (?!\ (?:of|and|to)\b) )?
        (?: (?: (?<=Stat)\. | (?<=Stats)\. | (?<=R\.S)\. | \] | \ of\ Congress )?,?\s*+ [(\[]?
            (?:(?:of|approved)\s+(?:\*\d+\ )?)? (?: (?:Act\s+)? (?:No\.\s*)? (?:[IVXLC]+|\d{{1,3}}) \s+of\s+ )?
            (?: (?P<date>{DATE}) ,\ )? (?P<year>1[6-9]\d\d|20\d\d) \b (?!\ U\.) [)\]]? )? )?""",
    re.VERBOSE,
)
_DAY = re.compile(r"(\d+)\D*$")
_WORD = re.compile(r"[^\W\d_](?:[\w'’]+|\.(?=\w)|(?<=\b[A-Z])\. (?=[A-Z]\.)|-\s+(?=[a-z]))*|&")
_WITHIN_WORD = re.compile(r"['’.\s-]")
_BREAK = re.compile(r'[;:"“”—]|--|\n\n')
_YEAR_BEFORE = re.compile(r"(?<=the )(1[6-9]\d\d|20\d\d) ")
_US_CODE = re.compile(r"(?i)(\d{1,2}),?\s*(?:u\.?\s?s\.?\s?c(?:ode|\.?\s?a\b)?|(c\.?\s?f\.?\s?r))\.?$")


class Enactment(NamedTuple):
    """`name` is just "Act", "Code" or the like where the text says no more."""

    start: int
    end: int
    name: str
    year: str


def find_enactments(tokens: Tokens) -> list[Enactment]:
    heads, text, found = _heads(tokens), tokens.text, []
    starts = tokens.starts[_name_starts(tokens, heads)]
    for start, end in zip(starts.tolist(), tokens.ends[heads].tolist(), strict=True):
        tail = _TAIL.match(text, end)
        assert tail
        if read := _read_enactment(text[start:end], tail.groups("")):
            skipped, name, year = read
            start += skipped
            if name[-3:] == "Law" and not (_STATE.match(name) or text.endswith("the ", 0, start)):
                continue  # as likely a textbook
            if not year and text[start - 2].isdigit() and (dated := _YEAR_BEFORE.match(text, max(start - 5, 0), start)):
                start, year = dated.start(), dated[1]
            is_titled = name[0].isdigit()  # in 42 USC 1983, no year follows
            found.append(Enactment(start, end if is_titled else tail.end(), name, year))
    return found


def _heads(tokens: Tokens) -> Ints:
    """The last word of each name. In lower case, only an "act of ..." and "of the constitution"."""
    terms = tokens.terms
    heads = np.flatnonzero(tokens.words_among([*_KINDS, *_SHORT_FORMS.split()]).take(terms))

    def has(shift: int, *words: str) -> Flags:
        return tokens.words_among(words)[terms.take(heads + shift, mode="clip")]

    is_dated = has(0, "act") & has(1, "of", "approved")
    is_cited = has(0, "constitution") & has(-1, "the") & has(-2, "of")
    is_street = has(0, "st") & ~has(-1, "rev", "comp", "gen", "ann")
    # Most are "the Act" in passing, with no number near enough to be its provision or its year.
    near = tokens.chars[tokens.starts.take(np.add.outer(range(-7, 4), heads), mode="clip")]
    is_idle = has(0, "act", "code", "law", "rules") & has(-1, "the", "this", "that", "said", "an") & ~has(1, "of", "to")
    is_idle &= ~IS_DIGIT[near].any(axis=0)
    kept: Ints = heads[(IS_UPPER[tokens.chars[tokens.starts[heads]]] | is_dated | is_cited) & ~is_street & ~is_idle]
    return kept


def _name_starts(tokens: Tokens, heads: Ints) -> Ints:
    """Back from each head through capitals and linking words; or one token, to the title of `28 U.S.C.`"""
    terms, chars = tokens.terms, tokens.chars
    links, stops = tokens.words_among(_ANY_LINK), tokens.words_among(_NOT_IN_NAMES | {"the"})
    is_initialism = tokens.words_among(["up", "us", "it"])
    takes_the = tokens.words_among(["representation", "trading"])  # of the People, with the Enemy
    is_titled = tokens.words_among(["usc", "usca", "cfr"])[terms[heads]]
    is_spelled_out = tokens.words_among(["us"])[terms[heads - 1]] & tokens.words_among(["code"])[terms[heads]]
    is_spelled_out &= IS_DIGIT[chars[tokens.starts.take(heads - 2, mode="clip")]]  # 12 U.S. Code
    is_titled |= is_spelled_out
    floor = np.maximum(tokens.sentence_bounds[tokens.sentence_bounds.searchsorted(heads, "right") - 1], heads - 14)
    is_short = tokens.words_among([word.lower() for word in _ABBREVIATED])
    for _ in range(3):  # their dots end no sentence
        floor -= is_short[terms[floor - 1]] & (floor > 0)
    firsts = heads - is_titled - is_spelled_out
    going = np.flatnonzero(~is_titled & IS_UPPER[chars[tokens.starts[heads]]])
    for step in range(1, 18):
        going = going[heads[going] - step >= floor[going]]
        before = heads[going] - step
        offsets, words = tokens.starts[before], terms[before]
        is_initials = (chars[offsets + 1] == ord(".")) | (is_initialism[words] & IS_UPPER[chars[offsets + 1]])
        is_open = is_initials | ~stops[words] | (links[words] & takes_the[terms.take(before - 2, mode="clip")])
        is_capital = is_open & IS_UPPER[chars[offsets]] & ~links[words]
        firsts[going[is_capital]] = before[is_capital]
        going = going[is_capital | (is_open & (links[words] | (chars[offsets - 1] == ord("-"))))]  # Income-tax
        if not len(going):
            break
    starts: Ints = np.maximum(firsts, 0)
    return starts


@lru_cache(1 << 16)
def _read_enactment(written: str, tail: tuple[str, ...]) -> tuple[int, str, str] | None:
    """Where the name really starts in what was written, the name, and its year."""
    of, date, year = tail
    if (written == "act" and not year) or not (read := _read_name(written, of)):  # an act of God
        return None
    start, name, keeps_year = read
    if name == "Act" and date:
        return start, f"Act of {_MONTH_NAMED[date[:3]]} {_DAY.findall(date)[0]}, {year}", ""
    if name == "Revised Statutes" and year > "1878":  # some state's: the federal ones were not revised again
        return start, f"{name} of {year}", ""
    return start, name, year if keeps_year else ""


@lru_cache(1 << 16)
def _read_name(written: str, of: str) -> tuple[int, str, bool] | None:
    """The last part of the answer is whether a year would matter."""
    if written[0].isdigit() and (code := _US_CODE.match(written)):
        return code.start(), f"{code[1]} {'C.F.R.' if code[2] else 'U.S.C.'}", False
    if not (words := _words_of_name(written)):
        return None
    start = words[0].start()
    if of[-1:].isdigit():
        return start, f"Regulations {of.split()[-1]}", False
    spelled = [word[0] if word[0].isalpha() else _WITHIN_WORD.sub("", word[0]).replace("&", "and") for word in words]
    if len(spelled) > 1 and spelled[-1] not in ("Act", "Rules"):  # the N.I. Act and the S.C. Rules are no state's
        spelled = " ".join(_ABBREVIATED.get(word, word) for word in spelled).split()
    state = _STATE.search(of)
    if not (state or _STATE.search(" ".join(spelled))):
        for word in words[:1] if spelled[-1] == "Act" else words:  # the longest known name that ends here
            if name := _ALIASES.get(_squash(written[word.start() :] + of)):
                return word.start(), name, name in _NEEDS_YEAR
    if spelled[-1].lower() not in _KINDS or spelled == ["Law"]:
        return None
    name = " ".join([_cased(word) for word in spelled if word != "Annotated"])
    name = name.removeprefix("Indian ") if len(spelled) > 2 else name  # "the Indian Act" contrasts with a local one
    if state:
        name = f"{state[0]} {name}"
    elif name == "Code" and of.split()[:1] == ["of"]:
        name = " ".join([name, *of.split()])
    return start, _RELATIVE.sub("", name), True


def _words_of_name(written: str) -> list[re.Match[str]]:
    """The words after the last mark that no title holds."""
    words = list(_WORD.finditer(written))
    first, in_brackets, in_list = len(words) - 1, False, False
    for place in range(len(words) - 2, -1, -1):
        word, gap = words[place][0], written[words[place].end() : words[place + 1].start()]
        if gap != " ":
            if "(" in gap and not in_brackets:
                break
            in_brackets = ")" in gap or (in_brackets and "(" not in gap)
            # A comma is the title's own only in a list (Goa, Daman and Diu) or after a code's state (Iowa, Code).
            is_state = word in _STATE_WORDS and words[-1][0] not in ("Act", "Rules", "Constitution")
            keeps_comma = in_brackets or (in_list and word.lower() not in _KINDS)
            if not (is_state and gap in (", ", " — ")) and (_BREAK.search(gap) or ("," in gap and not keeps_comma)):
                break
        if word.lower() not in _ANY_LINK and word != "&":
            first = place if word[0].isupper() else first
        elif not in_brackets:
            if word in _BRACKETED_LINKS or place == len(words) - 2:
                break
            in_list = in_list or word in ("and", "&")
    return words[first:]


@lru_cache(1 << 12)
def _cased(word: str) -> str:
    if word.lower() in _ANY_LINK:
        return word.lower()
    return word if len(word) < 4 and word.isupper() and word.lower() not in _KINDS else word.capitalize()


def with_year(name: str, year: str) -> str:
    """An enactment as keys name it."""
    ambiguous = name in _NEEDS_YEAR or (name.count(" ") == 1 and name not in _NEEDS_NO_YEAR and name.endswith(" Act"))
    return f"{name} {year}" if year and ambiguous else name
