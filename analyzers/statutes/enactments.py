"""Where a text names an Act, a Code, a Constitution or a set of Rules, and the one name that each has in keys."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints, locate
from noteup.analyzers.jurisdictions.law import Law, Scope, enactment_spelling, law_with
from noteup.analyzers.jurisdictions.patterns import cued_matches
from noteup.analyzers.jurisdictions.united_states import UNITED_STATES
from noteup.analyzers.text.characters import IS_DIGIT, IS_UPPER
from noteup.analyzers.text.lemmas import STOP_WORDS
from noteup.analyzers.text.tokens import Tokens

_KINDS = frozenset(
    """act code codes law laws constitution rules regulations ordinance convention statutes charter sanhita
    adhiniyam""".split()
)
_SHORT_FORMS = "st stat stats const evid civ crim app usc usca cfr pc".split()
_LINKS = ("of", "and", "the", "for", "on", "to", "from", "against", "with")
_BRACKETED_LINKS = ("or", "by", "in")
_ANY_LINK = frozenset(_LINKS + _BRACKETED_LINKS)
GENERIC = frozenset(
    ["Act", "Code", "Codes", "Laws", "Rules", "Regulations", "Ordinance", "Convention", "Statutes", "Charter"]
)
_RELATIVE = re.compile(
    r"^(?:(?:New|Central|State|Main) (?=\w+$)|(?:Old|Principal|Parent|Original|Present|Impugned|Repealed|Amended) )"
)
# Each state has a constitution, a penal code and revised statutes of its own.
_STATES = {short: name for name, shorts in law_with().jurisdictions[UNITED_STATES].regions.items() for short in shorts}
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
    **{word[:3]: word for word in "Business Labor Remedies Insurance Family Vehicle Domestic Relations".split()},
    **{word[:4]: word for word in "Professions Procedure Practice Education Probate Property Executive".split()},
}
_NOT_IN_NAMES = frozenset(
    """section sections sec article articles art rule order schedule chapter part clause title appendix see cf under act
    code although whereas thus since prior pursuant according like unlike compare said both neither every
    expln explanation ii iii iv vi vii viii ix xi xii xiii xiv xv xx xxi""".split()
) | {word for word in STOP_WORDS if len(word) > 1 and word not in _ANY_LINK}

_MONTHS = "January February March April May June July August September October November December".split()
_MONTH_NAMED = {month[:3]: month for month in _MONTHS}
DATE = rf"(?:{'|'.join(_MONTH_NAMED)})[a-z]*\.?\ (?:\*\d+\ )?\d\d?(?:st|nd|rd|th|d)?"
_REGIONS = "NSW|Vic|Qld|WA|SA|Tas|ACT|NT"
_REGION_AFTER = re.compile(rf"\((?:({_REGIONS})|Cth)\)$")
_TAIL = rf"""(?: (?! ,?\ (?!o[fn]\b|to\b|approved)[a-z] | \.\s[^P\d] )  # prose goes on, as it mostly does
        (?P<of> \s+ (?:of|on|to\ Regulate) \s+ (?: (?:Criminal|Civil|Appellate)\s+[Pp]ro(?:-\s*)?ce(?:-\s*)?dure
                                           | Commerce | Evidence | LISTED
                                           | (?:the\s+(?:State\s+of\s+)?)? (?:{_ANY_STATE})\b )
              | \.?\ ?P\b\.?
              | (?: (?<=Statutes) | (?<=Laws) | (?<=Code) ) ,?\ \(? (?:{_ANY_STATE}) (?: \) | (?=,?\ [\d§]) )
              | (?<=Regulations)\ (?:No\.\ )? \d{{1,3}}\b (?!\ (?:of|and|to)\b) )?
        (?: (?: (?<=Stat)\. | (?<=Stats)\. | (?<=R\.S)\. | \] | \ of\ Congress )?,?\s*+ [(\[]?
            (?:(?:of|approved)\s+(?:\*\d+\ )?)? (?: (?:Act\s+)? (?:No\.\s*)? (?:[IVXLC]+|\d{{1,3}}) \s+of\s+ )?
            (?: (?P<date>{DATE}) ,\ )? (?P<year>1[6-9]\d\d|20\d\d) \b (?!\ U\.) [)\]]? )?
        (?: \ \( (?: Cap\.?\ \d[^()]{{0,30}} | \d{{4}}\ Rev\.?\ Ed[^()]{{0,20}}  # its chapter
                    | Cth|NZ|UK | {_REGIONS} ) \)
          | ,\ (?:R\.?)?S\.?(?:[A-Z]\.?){{1,2}}\ \d{{4}},\ c\.?\ [\w.-]*\w (?:\ \(\d\w\w?\ Supp\.?\))? )? )?"""
_DEFINES_INITIALS = re.compile(r"""\s?\([^()"“]{0,40}["“]\s?(?:the\s)?([A-Z][A-Za-z]*[A-Z])\s?["”]\)""")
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
    is_code: bool = False  # known by its number or initials, so that the number after it is its own


@lru_cache(8)
def _tail_pattern(law: Law) -> re.Pattern[str]:
    """With each ending that a listed name has after its kind, as in the Charter "of Rights and Freedoms"."""
    names = [
        name for each in law.jurisdictions.values() for pair in each.enactments.items() for name in (pair[0], *pair[1])
    ]
    endings = {match[1] for name in names if (match := re.search(rf"(?i)\b(?:{'|'.join(_KINDS)}) o[fn] (.+)", name))}
    listed = "|".join(
        r"\s+".join(map(re.escape, each.split())) + r"\b" for each in sorted(endings, key=len, reverse=True)
    )
    return re.compile(_TAIL.replace("LISTED", listed), re.VERBOSE)


@lru_cache(8)
def _initials(law: Law) -> frozenset[str]:
    """Every listed name that is one word, such as IPC."""
    shorts = (short for each in law.jurisdictions.values() for others in each.enactments.values() for short in others)
    return frozenset(short.lower() for short in shorts if " " not in short)


def find_enactments(tokens: Tokens, scopes: Sequence[Scope]) -> list[Enactment]:
    """In order. Where two readings overlap, a code's pattern wins, and then what the text itself defines."""
    if not scopes:
        return []
    named = _with_regions(tokens, list(_named(tokens, scopes)))
    special = [*_codes(tokens, scopes), *_by_defined_initials(tokens, named)]
    if not special:
        return named
    special.sort()
    ends = [each.end for each in special]
    starts = [*(each.start for each in special), len(tokens.text)]
    return sorted([*special, *(each for each in named if starts[bisect_right(ends, each.start)] >= each.end)])


def _named(tokens: Tokens, scopes: Sequence[Scope]) -> Iterator[Enactment]:
    heads, text, tail_pattern, done = _heads(tokens, scopes[0].law), tokens.text, _tail_pattern(scopes[0].law), 0
    columns = tokens.starts[_name_starts(tokens, heads)], tokens.ends[heads], locate(tokens.text_bounds, heads)
    for start, end, number in zip(*(column.tolist() for column in columns), strict=True):
        tail = tail_pattern.match(text, end)
        assert tail
        if end > done and (read := _read_enactment(text[start:end], tail.groups(""), scopes[number])):
            skipped, name, year = read
            start += skipped
            if name[-3:] == "Law" and not (_STATE.match(name) or text.endswith("the ", 0, start)):
                continue  # as likely a textbook
            if not year and text[start - 2].isdigit() and (dated := _YEAR_BEFORE.match(text, max(start - 5, 0), start)):
                start, year = dated.start(), dated[1]
            is_code = name[0].isdigit()
            done = end if is_code else tail.end()  # in 42 USC 1983, no year follows
            yield Enactment(start, done, name, year, is_code)


def _with_regions(tokens: Tokens, named: list[Enactment]) -> list[Enactment]:
    """Each Australian state has its Crimes Act. After "Crimes Act 1900 (NSW)", a plain "Crimes Act" is that one."""
    regions, result = dict[tuple[int, str], str](), []
    for each, number in zip(named, locate(tokens.text_offsets, [each.start for each in named]).tolist(), strict=True):
        if tokens.text[each.end - 1] == ")" and (suffix := _REGION_AFTER.search(tokens.text, each.start, each.end)):
            regions[number, each.name] = suffix[1] or ""
        region = regions.get((number, each.name)) if regions else ""
        result.append(each._replace(name=f"{region} {each.name}") if region else each)
    return result


def _codes(tokens: Tokens, scopes: Sequence[Scope]) -> Iterator[Enactment]:
    for code in dict.fromkeys(code for scope in set(scopes) for code in scope.codes):
        for name, match in cued_matches(tokens, code):
            if code in scopes[int(locate(tokens.text_offsets, match.start()))].codes:
                yield Enactment(*match.span(), name, "", is_code=True)


def _by_defined_initials(tokens: Tokens, named: list[Enactment]) -> Iterator[Enactment]:
    """After "the Land Titles Act (“LTA”)", each LTA in that text."""
    defined: dict[int, dict[str, tuple[Enactment, int]]] = defaultdict(dict)
    for each in named:
        if each.name not in GENERIC and (defines := _DEFINES_INITIALS.match(tokens.text, each.end)):
            defined[int(locate(tokens.text_offsets, each.start))].setdefault(defines[1], (each, defines.end()))
    for number, meant in defined.items():
        initials = re.compile(rf"(?:{'|'.join(meant)})\b(?! Act)")
        for match in initials.finditer(tokens.text, *tokens.text_offsets[number : number + 2].tolist()):
            enactment, defined_by = meant[match[0]]
            if match.start() >= defined_by and not tokens.text[match.start() - 1].isalnum():
                yield Enactment(*match.span(), enactment.name, enactment.year)


def _heads(tokens: Tokens, law: Law) -> Ints:
    """The last word of each name. In lower case, only an "act of ..." and "of the constitution"."""
    terms = tokens.terms
    heads = np.flatnonzero(tokens.words_among([*_KINDS, *_SHORT_FORMS, *_initials(law)]).take(terms))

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
    for _ in range(5):  # their dots end no sentence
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
def _read_enactment(written: str, tail: tuple[str, ...], scope: Scope) -> tuple[int, str, str] | None:
    """Where the name really starts in what was written, the name, and its year."""
    of, date, year = tail
    if (written == "act" and not year) or not (read := _read_name(written, of, scope)):  # an act of God
        return None
    start, name, keeps_year = read
    if name == "Act" and date:
        return start, f"Act of {_MONTH_NAMED[date[:3]]} {_DAY.findall(date)[0]}, {year}", ""
    if name == "Revised Statutes" and year > "1878":  # some state's: the federal ones were not revised again
        return start, f"{name} of {year}", ""
    return start, name, year if keeps_year else ""


@lru_cache(1 << 16)
def _read_name(written: str, of: str, scope: Scope) -> tuple[int, str, bool] | None:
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
            spelling = enactment_spelling(written[word.start() :] + of)
            at_home = spelling.removeprefix(scope.own.adjective.lower())
            if name := scope.enactments.get(spelling) or scope.enactments.get(at_home):
                return word.start(), name, name in scope.listed("needs_year")
    if (
        len(spelled[-1]) > 2
        and spelled[-1].isupper()
        and spelled[-1].lower() in _initials(scope.law) - _KINDS - set(_SHORT_FORMS)
    ):
        return words[-1].start(), spelled[-1], False  # another country's short name, which here is only its letters
    if spelled[-1].lower() not in _KINDS or spelled == ["Law"]:
        return None
    name = " ".join([_cased(word) for word in spelled if word != "Annotated"])
    if len(spelled) > 2 and scope.own.adjective:  # but "the Indian Act" contrasts with a local one
        name = name.removeprefix(f"{scope.own.adjective} ")
    if state:
        name = f"{state[0]} {name}"
    elif _STATE.sub("", name).strip() in ("Code", "Rules", "Constitution", "Charter") and of.split()[:1] == ["of"]:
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


def with_year(name: str, year: str, scope: Scope) -> str:
    """An enactment as keys name it. Some are enacted again under one name, as is any "Housing Act" of one word."""
    if not year or name in scope.listed("needs_no_year"):
        return name
    recurs = name in scope.listed("needs_year") or re.fullmatch(rf"(?:(?:{_REGIONS}) )?\S+ Act", name)
    return f"{name} {year}" if recurs else name
