"""References to provisions, each to one key: `Indian Penal Code § 302`, `28 U.S.C. § 1291`, `Constitution art. 226`.

Where the text does not tell which enactment is meant, the key is the provision alone: `§ 21`.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from .arrays import Keys
from .characters import IS_DIGIT, IS_UPPER
from .enactments import Enactment, find_enactments, with_year
from .keys import Family, hash_words, in_family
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
                  (?: (?: - | \ (?=[A-Z]\ (?:of|and|\()) )? [A-Z]{1,3}\b | [a-z]\b (?:-\d\b)? )?  # 498-A   2000e-2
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
_ITEM = re.compile(rf"(?P<range> (?:to|through|[–-]) \s? )? (?P<number> {_NUMBER} )", re.VERBOSE)
_TO_ENACTMENT = re.compile(
    r"(?:\s?(?:,|and|or|&)\s?(?:\(\w{1,4}\))+)*[\s,]*(?:(?:of|in|under)\s+)?(?:(?:the|that|this|said|our|same|\*\d+)\s+)*[\[(]?"
)
_OF_TITLE = re.compile(r"(?i),? of title (\d\d?)\b")
_FROM_ENACTMENT = re.compile(r"[\].,:\s(]{0,4}(?:(?:c|ch|chap)\.\s?\d+,\s?)?(?:\d+ Stat\. \d+(?:, \d+)?,\s?)?")
_TO_NEXT = re.compile(r"(?i)[\s,]*(?:and|or|&|/|read with|r/w)?\s*(?:under\s+)?")
_OF_SOMETHING_ELSE = re.compile(r"\s+of\s+(?!the\s+(?:said|same))")
_AFTER_SOMETHING_ELSE = re.compile(r"(?:[A-Z][\w.]*|ed\.|\d\d), §$")  # a treatise, or a code not recognised
_DEFINES = re.compile(r"[\]\s,]*(?:\([^()]{0,25}\)[\s,]*)?\([^()]{0,50}?\b(?:the\s+)[\"'`“‘]?(Act|Code|Rules)\W{0,2}\)")
_GENERIC = frozenset(["Act", "Code", "Rules", "Regulations", "Ordinance", "Convention", "Statutes"])
UNIT_ON = re.compile(r"(?:§|\b(?:art\.|rule|reg\.|order|amend\.)) .*")
_LONGEST_RANGE = 12


class Provision(NamedTuple):
    key: str
    start: int
    end: int


class _Reference(NamedTuple):
    start: int
    end: int
    provisions: tuple[str, ...]


def find_provisions(tokens: Tokens) -> list[list[Provision]]:
    """For each text, in order.

    >>> [each.key for each in find_provisions(Tokens("Convicted u/s 302/34 I.P.C."))[0]]
    ['Indian Penal Code § 302', 'Indian Penal Code § 34']
    """
    references, enactments = list(_references(tokens)), find_enactments(tokens)
    spans = [
        pairwise(np.array([each.start for each in found], np.int64).searchsorted(tokens.text_offsets).tolist())
        for found in (references, enactments)
    ]
    amendments = _amendments(tokens)
    return [
        sorted(
            [*_resolve(tokens.text, references[slice(*ours)], enactments[slice(*named)]), *amendments.get(number, ())],
            key=lambda each: each.start,
        )
        for number, (ours, named) in enumerate(zip(*spans, strict=True))
    ]


def _references(tokens: Tokens) -> Iterator[_Reference]:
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
                yield _Reference(offset, done, provisions)


@lru_cache(1 << 16)
def _read_list(written: str) -> tuple[str, ...]:
    match = _PROVISIONS.match(written)
    assert match
    spelled = (match["unit"] or "").replace(" ", "").lower()
    unit, numbers = (
        _UNITS.get(spelled, "§" if spelled else ""),
        _numbers(match["list"], spelled.endswith(("s", "§§", "rr")) and spelled != "s"),
    )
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
    for item in _ITEM.finditer(written):
        number = _spell_number(item["number"])
        if numbers and re.fullmatch(r"1[89]\d\d|20\d\d", number) and not is_plural:
            break  # a year
        if item["range"] and numbers and numbers[-1].isdigit() and number.isdigit():
            first = int(numbers[-1])
            last = (
                int(numbers[-1][: -len(number)] + number) if len(number) < len(numbers[-1]) else int(number)
            )  # 1291-94
            if not is_plural and not item["range"].startswith("t"):
                numbers[-1] += f"-{number}"  # § 2-207 is one section
                continue
            numbers += map(str, range(first + 1, last) if last - first <= _LONGEST_RANGE else ())
            number = str(last)
        numbers.append(number)
    return numbers


def _spell_number(written: str) -> str:
    head, bracket, rest = written.replace(" ", "").partition("(")
    if roman := re.match(r"[IVXL]+", head):
        values = [_ROMAN[letter] for letter in roman[0]]
        head = (
            str(sum(-value if value < after else value for value, after in pairwise([*values, 0])))
            + head[roman.end() :]
        )
    return re.sub(r"-(?=[A-Z])", "", head.upper()) + bracket + rest.lower().replace("-", "")


def _resolve(text: str, references: list[_Reference], enactments: list[Enactment]) -> Iterator[Provision]:
    """Gives each reference its enactment: the one named beside it, else the one that the rest of the text implies."""
    context = _Context(text, enactments)
    starting, named = {each.start: each for each in enactments}, [""] * len(references)
    ends = [each.end for each in enactments]
    for place in reversed(range(len(references))):
        start, end, _ = references[place]
        before = bisect_right(ends, start) - 1
        is_after = before >= 0 and start - ends[before] < 40 and _FROM_ENACTMENT.fullmatch(text, ends[before], start)
        if is_after and enactments[before].name[0].isdigit():
            named[place] = enactments[before].name
        elif enactment := starting.get(_end_of(_TO_ENACTMENT, text, end)):
            named[place] = context.name_of(enactment)
        elif title := _OF_TITLE.match(text, end):
            named[place] = f"{title[1]} U.S.C."
        elif _OF_SOMETHING_ELSE.match(text, end):
            named[place] = "?"
        elif is_after and not (
            place and _end_of(_TO_ENACTMENT, text, references[place - 1].end) == enactments[before].start
        ):
            named[place] = context.name_of(enactments[before])
        elif (
            place + 1 < len(references)
            and _end_of(_TO_NEXT, text, end) == references[place + 1].start
            and references[place + 1].provisions[0][0] == references[place].provisions[0][0]
        ):
            named[place] = named[place + 1]
        elif _AFTER_SOMETHING_ELSE.search(text, max(start - 12, 0), start + 1):
            named[place] = "?"

    stated = [
        (section_of(provision), name)
        for each, name in zip(references, named, strict=True)
        if name not in ("", "?")
        for provision in each.provisions
    ]
    latest, by_unit = dict(reversed(stated)), Counter((provision[0], name) for provision, name in stated)
    for (start, end, provisions), name in zip(references, named, strict=True):
        for provision in provisions:
            section = section_of(provision)
            if name and name != "?":
                latest[section] = name
            enactment_name = name.strip("?") if name else latest.get(section) or context.implied(provision, by_unit)
            if provision[0].isdigit():
                provision = f"{'rule' if 'Rules' in enactment_name else '§'} {provision}"
            yield Provision(f"{enactment_name} {provision}".lstrip(), start, end)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def section_of(key: str) -> str:
    """A key without its subsections."""
    return key.partition("(")[0]


def provision_keys(keys: list[str]) -> Keys:
    """(keys, 3): what ranking counts for each: the provision, its whole section, and that section of any enactment."""
    levels = ((key, f"whole {section_of(key)}", f"any {section_of(UNIT_ON.findall(key)[0])}") for key in keys)
    return in_family(Family.STEM, hash_words(chain.from_iterable(levels))).reshape(-1, 3)


class _Context:
    """What "the Act", and a provision with no enactment beside it, mean in one text."""

    def __init__(self, text: str, enactments: list[Enactment]) -> None:
        self._named = [each for each in enactments if each.name not in _GENERIC]
        self._starts = [each.start for each in self._named]
        self._defined: dict[str, Enactment] = {}
        self._years: dict[str, set[str]] = {}
        for each in self._named:
            if each.year:
                self._years.setdefault(each.name, set()).add(each.year)
            if (defines := _DEFINES.match(text, each.end)) and defines[1] not in self._defined:
                self._defined[defines[1]] = each
        self._has_constitution = any(each.name == "Constitution" for each in self._named)

    def name_of(self, enactment: Enactment) -> str:
        name, year = enactment.name, enactment.year
        if name in _GENERIC:
            earlier = self._named[max((place := bisect_right(self._starts, enactment.start)) - 30, 0) : place]
            fitting = (
                each
                for each in reversed(earlier)
                if name in each.name and (not year or year in (each.year, each.name[-4:]))
            )
            meant = (not year and self._defined.get(name)) or next(fitting, None)
            if not meant:
                return f"{name} of {year}" if year else ""
            name, year = meant.name, meant.year
        elif name.count(" ") == 1 and not year:  # "the Orissa Act" for the Orissa Sales Tax Act
            first, last = name.split()
            longer = {
                each.name for each in self._named if each.name.startswith(f"{first} ") and each.name.endswith(last)
            } - {name}
            name = longer.pop() if len(longer) == 1 else name
        years = self._years.get(name, ())
        return with_year(name, year or (min(years) if len(years) == 1 else ""))

    def implied(self, provision: str, by_unit: Counter[tuple[str, str]]) -> str:
        """The enactment that has nearly all of the text's stated provisions of this kind."""
        counts = {name: count for (unit, name), count in by_unit.items() if unit == provision[0]}
        if counts:
            name = max(counts, key=counts.__getitem__)
            return name if counts[name] >= max(0.85 * sum(counts.values()), 2 if provision[0] != "a" else 1) else ""
        if provision[0] == "§" and "Act" in self._defined:
            return self.name_of(self._defined["Act"])
        return "Constitution" if provision[0] == "a" and self._has_constitution else ""


def _amendments(tokens: Tokens) -> dict[int, list[Provision]]:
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


_ORDINAL = rf"(?:(?:twenty-)?(?:{'|'.join(_ORDINALS)})|\d\d?(?:st|nd|rd|th))"
_AMENDMENTS = re.compile(rf"(?i)(?<![\w-])({_ORDINAL}(?: and {_ORDINAL})?)\s+amendments?$")
_OF_AN_ACT = re.compile(r"\)|\s+Act")
