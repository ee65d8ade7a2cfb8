"""Lists of provisions as they are written (`ss. 3 to 5`, `Art. I, § 8`), before their enactment is known."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Ints
from noteup.analyzers.cases.pinpoints import end_of_range
from noteup.analyzers.text.characters import IS_DIGIT, IS_UPPER
from noteup.analyzers.text.tokens import Tokens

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
_NUMBER = r"""(?: \d{1,5}+ (?: \.\d{1,4}+ (?:\.\d{3}\b)? (?!\.\d) )?            # 302   1026.19   4.16.080
                  (?: (?: - | -?\ (?= [A-Z](?:\ (?:of|and|\()|,|$) | [B-H]\ [a-z] ) )?
                      (?!IPC) [A-Z]{1,3}\b | (?:-?[a-z]|aa|bb|cc|dd|ee|ff|gg)\b (?:[-–]\d\d?\b)? )?  # 498-A 2000e-2
                | [IVXL]{1,7}\b (?!\.\ ?[A-Z]\.) (?:-?A\b)? )
              (?: \ ?+\( (?: \d{1,3}-?[A-Za-z]? | [A-Za-z]{1,2} | [ivx]{2,5}[a-z]? ) \) )*+  # (b)(6)
           """
_NOT_A_COUNT = r"(?!\s*(?:[A-Z]\.\s?[A-Z]\.(?!\s?C)|U\.?\s?S\.?\s?C|Stat|C\.?F\.?R|(?:year|day|month)s?\b|per\b|%))"
_DESCRIPTION = r"\ \([a-z][a-z\ ]{5,30}\)"  # 1341 (mail fraud)
_PROVISIONS = re.compile(
    rf"""(?P<unit> [A-Za-z/]++ | §\s?§? | ) \\?+\.?+\s{{0,3}}+
         (?P<list> {_NUMBER}
            (?: (?: {_DESCRIPTION} )?
                (?: \s?[,/&–-]\s? | ,?\s (?:and|or|to|through|read\swith|r/w) \s ) {_NUMBER} {_NOT_A_COUNT} )*+ )
         (?P<more> (?= ,?\s? (?: § | (?:of\s)? (?:[Aa]rt|O[r.]) | [Ss]ec | [Rr][Uur.] ) ) )?  # another unit follows
         (?P<broken> (?<!\)) (?= [A-Z]?\d | [lO]\b | \ \d\d?\b(?!\ ?[A-Z.]) ) )?             # scanned as 3O2 or 1 5""",
    re.VERBOSE,
)
# An Order's rules and an Article's sections are numbered afresh in each, so the outer number is part of the key.
_OF_OUTER = re.compile(
    rf"(?:,\s?|\s of \s) (?: (?P<order>Order|O\.) | (?i:article|art\.) ) \s? (?P<number>{_NUMBER})", re.VERBOSE
)
_INNER_SECTION = re.compile(r",?\s?(?=§|(?i:sec))")
_FEW_ARTICLES = re.compile(r"(?:[IVX]|(?<!\d)\d)$")  # in "Article 14, section 5" the section is likely some Act's
_INNER_RULE = re.compile(r"(?i),?\s?(?=rule|rr?(?:\.|\s\d))")
_SCANNED_ORDER = re.compile(r"\b0\.\s?(\d\d?|[IVXL]+),?\s?$")  # scanners read the O as a zero
# A Senate bill, a compass bearing, respondents, a law report (M. & S.), a set of Regulations
_NO_PROVISION = re.compile(
    r"""S\.\ \d+ (?: .{0,40}?(?:Cong\.|H\.\ ?R\.) | \S{0,6}(?:\ \d\S*)?\ [EW]\. ) | RR | (?<=[Ff]or\ )[Rr]\.
      | (?<=\.\ &\ )S\. | Reg\S+\ \d+,?\ (?:\(.{4,15}\),?\ )?(?i:art)""",
    re.VERBOSE,
)
_SHORT_UNITS = frozenset(["S", "R", "r", "RR", "Reg", "Regulation"])  # which may be one of those
_REPORTER_BEFORE = re.compile(r"(?:\b[A-Z][.,]?|\d [A-Z][A-Za-z.'& ]+[a-z.&]) ?$")
_ITEM = re.compile(rf"(?P<range> (?:to|through|[–-]) \s? )? (?P<number> {_NUMBER} )", re.VERBOSE)
_ORDINAL = rf"(?:(?:twenty-)?(?:{'|'.join(_ORDINALS)})|\d\d?(?:st|nd|rd|th))"
_AMENDMENTS = re.compile(rf"(?i)(?<![\w-])({_ORDINAL}(?: and {_ORDINAL})?)\s+amendments?$")
_NUMBERED_AMENDMENT = re.compile(r"[Aa]mend\. ([IVX]+|\d\d?)\b")
_OF_AN_ACT = re.compile(r"\)|\s+Act")
_YEAR = re.compile(r"1[89]\d\d|20\d\d")
_LOOSE_LETTER = re.compile(r"(?<=\d)-(?=[A-Z])")  # 498-A
_DASHED_RANGE = re.compile(r"\d-\d+ to ")  # 26-901 to 26-904
_ROMAN_NUMBER = re.compile("[IVXL]+")
_LONGEST_RANGE = 12


class Provision(NamedTuple):
    key: str
    start: int
    end: int


ProvisionList = tuple[int, int, tuple[str, ...]]
"""Its start, its end and its provisions. A plain tuple, as there is one for every hundred words."""


def find_lists(tokens: Tokens, after_codes: Collection[int] = ()) -> list[ProvisionList]:
    """A number at one of the offsets `after_codes` is a section, though it has no sign."""
    end, text, found = 0, tokens.text, []
    for start in sorted([*_list_starts(tokens).tolist(), *after_codes]):
        if start < end or not (match := _PROVISIONS.match(text, start)):
            continue
        end = match.end()
        unit, listed, more, broken = match.groups()
        if broken is not None or (unit in _SHORT_UNITS and _NO_PROVISION.match(text, start)):
            continue
        if not (provisions := _read_list("§" if start in after_codes else unit, listed)):
            continue
        if more is not None or unit[:1] in "RrOo":
            start, end, provisions = _with_outer_unit(text, start, end, provisions)
        if provisions:
            found.append((start, end, provisions))
    return found


def _list_starts(tokens: Tokens) -> Ints:
    chars, starts, terms = tokens.chars, tokens.starts, tokens.terms
    # After a code's name the unit may be left out: 42 U.S.C. 1983, Fed. R. Civ. P. 12
    codes, procedures = ["usc", "usca", "cfr", "evid", "frcp", "cpr"], ["civ", "crim", "app"]
    cues = np.flatnonzero(tokens.words_among([*_UNITS, *codes, *procedures]).take(terms[:-1]))

    def has(shifts: Sequence[int], words: Collection[str]) -> Flags:
        neighbours = terms.take(np.add.outer(shifts, cues), mode="clip")
        return np.asarray(tokens.words_among(words)[neighbours].any(axis=0))

    following = chars[starts[cues + 1]]
    is_numbered = IS_DIGIT[following] | np.isin(following, list(b"IVXL"))
    is_land = has(range(2, 12), ["township", "townships", "twp"]) | (has([-2], ["half", "quarter"]) & has([-1], ["of"]))
    is_inner = (has([-1], ["sub"]) | np.isin(chars[starts[cues] - 1], list(b".'"))) & (cues > 0)  # U.S. 5, Lane's 5
    offsets = starts[cues[has([0], _UNITS) & is_numbered & ~is_land & ~is_inner]]
    offsets -= 2 * ((chars[offsets - 1] == ord("/")) & (chars[offsets - 2] | 32 == ord("u")))
    bare = np.append(cues[has([0], codes)] + 1, cues[has([0], procedures) & has([1], ["p"])] + 2)
    return np.sort(np.concatenate([offsets, np.flatnonzero(chars == ord("§")), starts[bare[bare < len(starts)]]]))


def _with_outer_unit(text: str, start: int, end: int, provisions: tuple[str, ...]) -> ProvisionList:
    unit, last = provisions[0][0], provisions[-1]
    if unit in "ao":
        gap = (_INNER_RULE if unit == "o" else _INNER_SECTION).match(text, end)
        inner = _PROVISIONS.match(text, gap.end()) if gap else None
        if inner and (unit == "o" or "§" in inner[0] or _FEW_ARTICLES.search(text, start, end)):
            parts = tuple(f"{last} {each}" for each in _read_list(inner["unit"], inner["list"]))
            return start, inner.end(), parts if unit == "o" else provisions[:-1] + parts
        if unit == "o":  # with no rule, it is more often a court's order than a provision
            return start, end, ()
    elif (outer := _OF_OUTER.match(text, end)) and unit == ("r" if outer["order"] else "§"):
        is_next_citation = not _FEW_ARTICLES.search(outer["number"]) or _INNER_SECTION.match(text, outer.end())
        if not (outer[0][0] == "," and is_next_citation):
            name = f"{'order' if outer['order'] else 'art.'} {_spell_number(outer['number'])}"
            return start, outer.end(), tuple(f"{name} {each}" for each in provisions)
    elif unit == "r":
        if order := _SCANNED_ORDER.search(text, max(start - 12, 0), start):
            return order.start(), end, tuple(f"order {_spell_number(order[1])} {each}" for each in provisions)
        if text.startswith(("R ", "R.", "Reg."), start) and _REPORTER_BEFORE.search(text, max(start - 30, 0), start):
            return start, end, ()  # S C R 47, 5 Fed. Reg. 47
    return start, end, provisions


@lru_cache(1 << 16)
def _read_list(written_unit: str, listed: str) -> tuple[str, ...]:
    spelled = "".join(written_unit.lower().split())
    if not (unit := _UNITS.get(spelled, "")) and spelled:
        return ()
    if not listed[0].isdigit() and (unit == "§" or spelled == "r"):
        return ()  # an initial (S. V. Gupte), a part of an opinion, or 11 scanned as II
    if spelled == "§":
        listed = listed.partition(",")[0]  # a volume follows: § 8, 4 Hening 352
    numbers = _numbers(listed, not spelled or (spelled.endswith(("s", "§§", "rr")) and spelled != "s"))
    if unit == "rule" and (_YEAR.fullmatch(numbers[0]) or (spelled == "rules" and listed.isdigit())):
        return ()  # the Rules, then their year or a page number
    return tuple([f"{unit} {number}".lstrip() for number in numbers if number[0] != "0"])


@lru_cache(1 << 14)
def _numbers(written: str, is_plural: bool) -> tuple[str, ...]:
    if written.isdigit():
        return (written,)
    numbers: list[str] = []
    for joint, item in _ITEM.findall(re.sub(_DESCRIPTION, "", written)):
        number = _spell_number(item)
        if numbers and (item[0].isdigit() != written[0].isdigit() or (not is_plural and _YEAR.fullmatch(number))):
            break  # an initial or a year
        if joint[:1] in ("-", "–") and numbers and _goes_on(numbers[-1], number, is_plural):
            numbers[-1] += f"-{number}"
        elif not (joint and numbers and numbers[-1].isdigit()):
            numbers.append(number)
        elif number.isdigit() and (joint[0] == "t" or _spans(numbers[-1], number, written, is_plural)):
            first, last = int(numbers[-1]), end_of_range(numbers[-1], number)
            numbers += map(str, range(first + 1, last + 1) if 0 < last - first <= _LONGEST_RANGE else [last])
        elif joint[0] != "t" and (number.isdigit() or not is_plural):
            numbers[-1] += f"-{number}"  # § 2-207 is one section
        else:
            numbers.append(number)
    return tuple(numbers)


def _goes_on(first: str, second: str, is_plural: bool) -> bool:
    """Whether a dash joins two pieces of one number that is already more than digits: 9-11-56, 8.01-243."""
    if first.isdigit() or not re.fullmatch(r"[\d.-]+", first):
        return False
    return not is_plural or ("." in first) != ("." in second)


def _spans(first: str, second: str, written: str, is_plural: bool) -> bool:
    """Whether a dash between two numbers makes a range."""
    is_likely = (len(second) > 1 or len(first) < 3) if is_plural else len(first) == len(second) > 2
    is_rising = int(first) < end_of_range(first, second) < max(100, 5 * int(first))
    return is_likely and is_rising and not _DASHED_RANGE.search(written)


@lru_cache(1 << 14)
def _spell_number(written: str) -> str:
    head, bracket, rest = written.replace(" ", "").replace("–", "-").partition("(")
    if roman := _ROMAN_NUMBER.match(head):
        values = [_ROMAN[letter] for letter in roman[0]]
        total = sum(-value if value < after else value for value, after in pairwise([*values, 0]))
        head = f"{total}{head[roman.end() :]}"
    return (head if head.isdigit() else _LOOSE_LETTER.sub("", head.upper())) + bracket + rest.lower().replace("-", "")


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
    for head in np.flatnonzero(tokens.words_among(["amend"]).take(tokens.terms)).tolist():
        match = _NUMBERED_AMENDMENT.match(tokens.text, int(tokens.starts[head]))
        if match and tokens.text.endswith(("U.S. Const. ", "U. S. Const. "), 0, match.start()):
            key = f"Constitution amend. {_spell_number(match[1])}"
            found.setdefault(int(tokens.texts[head]), []).append(Provision(key, *match.span()))
    return found
