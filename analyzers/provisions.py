"""Lists of provisions as they are written (`ss. 3 to 5`, `Art. I, § 8`), before their enactment is known."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .characters import IS_DIGIT, IS_UPPER
from .tokens import Tokens

_UNITS = {
    **dict.fromkeys("§ §§ section sections sec secs sect s ss u/s u/ss".split(), "§"),
    **dict.fromkeys("article articles art arts".split(), "art."),
    **dict.fromkeys("rule rules r rr".split(), "rule"),
    **dict.fromkeys("regulation reg".split(), "reg."),
    **dict.fromkeys("order o".split(), "order"),
}
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_NUMBER = r"""(?: \d{1,5}+ (?: \.\d{1,4}+(?!\.\d) )?                                    # 302   1026.19
                  (?: (?: - | -?\ (?=[A-Z]\ (?:of|and|\()) )? [A-Z]{1,3}\b | [a-z]\b (?:-\d\b)? )?  # 498-A   2000e-2
                | [IVXL]{1,7}\b (?!\.\ ?[A-Z]\.) (?:-?A\b)? )
              (?: \ ?\( (?: \d{1,3}-?[A-Za-z]? | [A-Za-z]{1,2} | [ivx]{3,5} ) \) )*+       # (b)(6)
           """
_NOT_A_COUNT = r"(?!\s*(?:[A-Z]\.\s?[A-Z]\.(?!\s?C)|U\.?\s?S\.?\s?C|Stat|C\.?F\.?R|(?:year|day|month)s?\b|per\b|%))"
_PROVISIONS = re.compile(
    rf"""(?P<unit> §\s?§? | (?i: u/ss? | sections? | sec[st]? | ss? | articles? | arts?
                              | rules? | rr? | reg(?:ulation)? | order | o ) )?
         \\?\.?\s{{0,3}} (?P<list> {_NUMBER}
            (?: (?: \s?[,/&–-]\s? | ,?\s (?:and|or|to|through|read\swith|r/w) \s ) {_NUMBER} {_NOT_A_COUNT} )* )
         (?: ,?\s? (?i:rules?|rr?\.) \s? (?P<rules> {_NUMBER} (?: (?:,\s?|\sand\s) {_NUMBER} )* ) )?""",
    re.VERBOSE,
)
# An Order's rules and an Article's sections are numbered afresh in each, so the outer number is part of the key.
_OF_OUTER = re.compile(
    rf"(?:,\s?|\s of \s) (?: (?P<order>Order|O\.) | (?i:article|art\.) ) \s? (?P<number>{_NUMBER})", re.VERBOSE
)
_INNER_SECTION = re.compile(rf",?\s? (?: § | (?i:section|sec\.) ) \s? (?P<number>{_NUMBER})", re.VERBOSE)
_SCANNED_ORDER = re.compile(r"\b0\.\s?(\d\d?|[IVXL]+),?\s?$")  # scanners read the O as a zero
# A Senate bill, a compass bearing, respondents, a section of land
_NO_PROVISION = re.compile(
    r"""S\.\ \d+,.{0,8}Cong\. | S\.\ \d+\ [EW]\. | RR\b | \w+\.?\ \d+,\ (?:Twp|[Tt]ownship)
      | (?: (?<=1/[24]\ of\ ) | (?<=half\ of\ ) | (?<=quarter\ of\ ) ) [Ss]ec""",
    re.VERBOSE,
)
_REPORTER_BEFORE = re.compile(r"(?:\b[A-Z][.,]?|\d [A-Z][A-Za-z.'& ]+[a-z.&]) ?$")
_ITEM = re.compile(rf"(?P<range> (?:to|through|[–-]) \s? )? (?P<number> {_NUMBER} )", re.VERBOSE)
_ORDINAL = rf"(?:(?:twenty-)?(?:{'|'.join(_ORDINALS)})|\d\d?(?:st|nd|rd|th))"
_AMENDMENTS = re.compile(rf"(?i)(?<![\w-])({_ORDINAL}(?: and {_ORDINAL})?)\s+amendments?$")
_OF_AN_ACT = re.compile(r"\)|\s+Act")
_LONGEST_RANGE = 12


class Provision(NamedTuple):
    key: str
    start: int
    end: int


class ProvisionList(NamedTuple):
    start: int
    end: int
    provisions: tuple[str, ...]


def find_lists(tokens: Tokens) -> Iterator[ProvisionList]:
    chars, starts, terms = tokens.chars, tokens.starts, tokens.terms
    units = np.flatnonzero(tokens.words_among(_UNITS).take(terms[:-1]))
    following = chars[starts[units + 1]]
    units = units[IS_DIGIT[following] | (IS_UPPER[following] & np.isin(following, list(b"IVXL")))]
    offsets = starts[units] - 2 * ((chars[starts[units] - 1] == ord("/")) & (chars[starts[units] - 2] | 32 == ord("u")))
    # After a code's name the unit may be left out: 42 U.S.C. 1983, Fed. R. Civ. P. 12
    codes = np.flatnonzero(tokens.words_among(["usc", "usca", "cfr", "evid", "frcp", "cpr"]).take(terms[:-1])) + 1
    procedure = np.flatnonzero(tokens.words_among(["civ", "crim"]).take(terms[:-2])) + 2
    bare = np.append(codes, procedure[tokens.words_among(["p"])[terms[procedure - 1]]])
    done, text = 0, tokens.text
    for offset in np.sort(np.concatenate([offsets, np.flatnonzero(chars == ord("§")), starts[bare]])).tolist():
        if offset >= done and (match := _PROVISIONS.match(text, offset)):
            done = match.end()
            is_inner = text[offset - 4 : offset].lower() in ("sub-", "sub ") or text[offset - 1 : offset] in (
                ".",
                "'",
                "’",
            )
            if not is_inner and (provisions := _read_list(match[0])):
                found = _with_outer_unit(text, ProvisionList(offset, done, provisions))
                done = found.end
                if found.provisions:
                    yield found


def _with_outer_unit(text: str, found: ProvisionList) -> ProvisionList:
    start, end, provisions = found
    unit = provisions[0][0]
    if _NO_PROVISION.match(text, start):
        return ProvisionList(start, end, ())
    if unit == "a":
        inner = _INNER_SECTION.match(text, end)
        if inner and len(provisions) == 1 and ("§" in inner[0] or text[end - 1] in "IVX"):
            return ProvisionList(start, inner.end(), (f"{provisions[0]} § {_spell_number(inner['number'])}",))
    elif (outer := _OF_OUTER.match(text, end)) and unit == ("r" if outer["order"] else "§"):
        if outer[0][0] != "," or (outer["number"][0] in "IVX" and not _INNER_SECTION.match(text, outer.end())):
            name = f"{'order' if outer['order'] else 'art.'} {_spell_number(outer['number'])}"
            return ProvisionList(start, outer.end(), tuple(f"{name} {each}" for each in provisions))
    elif unit == "r":
        if order := _SCANNED_ORDER.search(text, max(start - 12, 0), start):
            return ProvisionList(
                order.start(), end, tuple(f"order {_spell_number(order[1])} {each}" for each in provisions)
            )
        if (
            text[start] == "R"
            and not text[start + 1].isalpha()
            and _REPORTER_BEFORE.search(text, max(start - 30, 0), start)
        ):  # a law report: S C R 47
            return ProvisionList(start, end, ())
    return found


@lru_cache(1 << 16)
def _read_list(written: str) -> tuple[str, ...]:
    match = _PROVISIONS.match(re.sub(r"(?<=\d)-? (?=[A-Z]\b)", "", written))  # 64 B
    assert match
    spelled = (match["unit"] or "").replace(" ", "").lower()
    unit = _UNITS.get(spelled, "§" if spelled else "")
    listed = match["list"].partition(",")[0] if spelled == "§" else match["list"]  # a volume follows: § 8, 4 Hening 352
    numbers = _numbers(listed, not spelled or (spelled.endswith(("s", "§§", "rr")) and spelled != "s"))
    if unit == "order":  # with no rule, it is more often a court's order than a provision
        return (
            tuple(f"order {numbers[-1]} rule {rule}" for rule in _numbers(match["rules"], True))
            if match["rules"]
            else ()
        )
    if unit == "rule" and re.fullmatch(r"1[89]\d\d|20\d\d", numbers[0]):  # the Rules 1975
        return ()
    if len(spelled) == 1 and spelled.isalpha() and not match["list"][0].isdigit():  # an initial: S. V. Gupte
        return ()
    return tuple(f"{unit} {number}".strip() for number in numbers)


def _numbers(written: str, is_plural: bool) -> list[str]:
    numbers: list[str] = []
    dash_spans = is_plural and not re.search(r"\d-\d+ to ", written)  # 26-901 to 26-904
    for item in _ITEM.finditer(written):
        number = _spell_number(item["number"])
        if numbers and re.fullmatch(r"1[89]\d\d|20\d\d", number) and not is_plural:
            break  # a year
        if item["range"] and numbers and numbers[-1].isdigit() and number.isdigit():
            first = int(numbers[-1])
            last = (
                int(numbers[-1][: -len(number)] + number) if len(number) < len(numbers[-1]) else int(number)
            )  # 1291-94
            could_be_range = dash_spans and first < last and (last < 100 or last < 5 * first)
            if not could_be_range and not item["range"].startswith("t"):
                numbers[-1] += f"-{number}"  # § 2-207 is one section
                continue
            numbers += map(str, range(first + 1, last) if last - first <= _LONGEST_RANGE else ())
            number = str(last)
        numbers.append(number)
    return numbers


@lru_cache(1 << 12)
def _spell_number(written: str) -> str:
    head, bracket, rest = written.replace(" ", "").partition("(")
    if roman := re.match(r"[IVXL]+", head):
        values = [_ROMAN[letter] for letter in roman[0]]
        head = (
            str(sum(-value if value < after else value for value, after in pairwise([*values, 0])))
            + head[roman.end() :]
        )
    return re.sub(r"-(?=[A-Z])", "", head.upper()) + bracket + rest.lower().replace("-", "")


def find_amendments(tokens: Tokens) -> dict[int, list[Provision]]:
    """The Fourteenth Amendment and its like, by text."""
    found: dict[int, list[Provision]] = {}
    heads = np.flatnonzero(tokens.words_among(["amendment", "amendments"]).take(tokens.terms))
    for head in heads[(heads > 0) & IS_UPPER[tokens.chars[tokens.starts[heads]]]].tolist():
        start, end = int(tokens.starts[max(head - 4, 0)]), int(tokens.ends[head])
        if (match := _AMENDMENTS.search(tokens.text, start, end)) and not _OF_AN_ACT.match(tokens.text, end):
            for tens, ordinal in re.findall(r"(?i)(twenty-)?(\w+)", match[1].replace(" and ", " ")):
                number = (
                    int(ordinal[:-2]) if ordinal[0].isdigit() else _ORDINALS.index(ordinal.lower()) + 1
                ) + 20 * bool(tens)
                found.setdefault(int(tokens.texts[head]), []).append(
                    Provision(f"Constitution amend. {number}", match.start(), end)
                )
    return found
