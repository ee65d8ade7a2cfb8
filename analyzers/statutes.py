"""References to provisions, each to one key: `Indian Penal Code § 302`, `28 U.S.C. § 1291`, `Constitution art. 226`.

Where the text does not tell which enactment is meant, the key is the provision alone: `§ 21`.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np

from .arrays import Keys
from .enactments import GENERIC, Enactment, find_enactments, with_year
from .keys import Family, hash_words, in_family
from .provisions import Provision, ProvisionList, find_amendments, find_lists
from .tokens import Tokens

_TO_ENACTMENT = re.compile(
    r"""(?: \s? (?:,|and|or|&) \s? (?:\(\w{1,4}\))+ | \[\d\d?\]
          | ,?\s (?: ¶ | (?i: par|cl|subd|sub-?s ) \. | paragraph | clause | sub[-\ ]?(?:section|division) )
            \s? \(? \w{1,3}\b \)? )*
        [\s,]* (?P<of> (?:of|in|under) \s+ )?
        (?: (?: the|that|this|said|our|same | \*\d+ | \d{1,4}(?=\s+(?:\[|the\b)) ) \s+ )*  # a page may turn
        (?:[\[('"“‘]\ ?)?""",
    re.VERBOSE,
)
_FROM_ENACTMENT = re.compile(
    r"""[\].,:\s(]{0,4} (?: (?: (?:c|ch|chap)\.\s?\d+ | \d+\ Stat\.\ \d+(?:,\ \d+)? | as\ amended ) \)?,?\s\(? )*
        (?: (?:provides|provided|reads) [a-z,\ ]{0,30} )? (?: [:—] \s* )? ["“]?""",
    re.VERBOSE,
)
_OF_TITLE = re.compile(r"(?i),? (?:of title|tit\.|title(?= \d+, U)) (\d\d?)\b")
_CHAPTER = re.compile(r"\b(?i:c|ch|chap|chapter)\.? ?(\d+)")
_OF_CHAPTER = re.compile(
    rf"(?:,| of) {_CHAPTER.pattern}(?:,| of the)[A-Za-z. ]{{0,20}} (?:Laws|Acts)[A-Za-z, ]{{0,20}} (\d{{4}})"
)
# Sources that are known by their numbers, or are no enactment. Each ends just before a provision.
_SOURCE = re.compile(
    r"""(?: U\.\ ?S\.\ ?C(?:ode|\.(?:\ ?A\.)?) ,?\ (?i:title|tit\.)\ (?P<title>\d\d?)
          | (?:Laws|Acts|Stats?\.|L\.) [A-Za-z.,\ ]{0,20}? \(?(?P<year>1[6-9]\d\d|20\d\d)\)?,?
            \ (?:(?i:c|ch|chap|chapter)|(?:File\ )?No)\.?\ ?(?P<chapter>\d+)
          | (?P<early>1[6-9]\d\d|20\d\d)\ [A-Z][A-Za-z.\ ]{1,20}\ (?:Laws|Acts),?\ ch?\.\ ?(?P<number>\d+)
          | Reg(?:ulations?|s?\.)\ (?:No\.\ )?(?P<regulations>\d{1,3})
          | (?P<book> (?:\d(?:d|st|nd|rd|th)|Perm\.)\ [Ee]d\.(?:,?\ \d{4})?\)? (?:,\ [Vv]ol\.\ \w+)?
                    | Restatement[\w,\ ]{0,30}
                    | [A-Z][a-z]+\ on\ [A-Z][a-z]+(?:\ [A-Z][a-z]+)? | [a-z],\ [Vv]ol\.\ \w+
                    | \b\d\ [A-Z][A-Za-z']+,?\ (?![\w\ ]*(?:Laws|Code|Stat|Digest))[A-Z][A-Za-z\ ]+[A-Za-z] )
        ) ,?\ $""",
    re.VERBOSE,
)
_TO_NEXT = re.compile(r"(?i)[\s,]*(?:and|or|&|/|(?:all )?read with|r/w)?\s*(?:under\s+)?")
_OF_SOMETHING_ELSE = re.compile(r"\s+of\s+(?!the\s+(?:said|same))")
_AFTER_SOMETHING_ELSE = re.compile(r"(?:[A-Z][\w.]*,|\d,|\d\d[\])],?) §$")  # a code not recognised
_DEFINES = re.compile(r"[\]\s,]*(?:\([^()]{0,25}\)[\s,]*)?\([^()]{0,50}?\b(?:the\s+)[\"'`“‘]?(Act|Code|Rules)\W{0,2}\)")
UNIT_ON = re.compile(r"(?:§|\b(?:art\.|rule|reg\.|order|amend\.)) .*")
_UNKNOWN, _NO_ENACTMENT = "?", "!"


def find_provisions(tokens: Tokens) -> list[list[Provision]]:
    """For each text, in order.

    >>> [each.key for each in find_provisions(Tokens("Convicted u/s 302/34 I.P.C."))[0]]
    ['Indian Penal Code § 302', 'Indian Penal Code § 34']
    """
    references, enactments = list(find_lists(tokens)), find_enactments(tokens)
    spans = [
        pairwise(np.array([each.start for each in found], np.int64).searchsorted(tokens.text_offsets).tolist())
        for found in (references, enactments)
    ]
    amendments = find_amendments(tokens)
    return [
        sorted(
            [*_resolve(tokens.text, references[slice(*ours)], enactments[slice(*named)]), *amendments.get(number, ())],
            key=lambda each: each.start,
        )
        for number, (ours, named) in enumerate(zip(*spans, strict=True))
    ]


def _resolve(text: str, lists: list[ProvisionList], enactments: list[Enactment]) -> Iterator[Provision]:
    """Gives each provision its enactment: the one named beside it, else the one that the rest of the text implies."""
    if not lists:
        return
    context, beside = _Context(text, enactments), _named_beside(text, lists, enactments)
    names = [context.name_of(each) if isinstance(each, Enactment) else each for each in beside]
    stated = [
        (section_of(provision), name)
        for each, name in zip(lists, names, strict=True)
        if name not in ("", _UNKNOWN, _NO_ENACTMENT)
        for provision in each.provisions
        if _lends_itself(name, provision)
    ]
    latest, usual = dict(reversed(stated)), _usual_enactments(stated)
    for (start, end, provisions), name, written in zip(lists, names, beside, strict=True):
        if name == _NO_ENACTMENT:
            continue
        for provision in provisions:
            section = section_of(provision)
            if name == _UNKNOWN or (name == "Constitution" and provision[0] == "§"):  # which Article's is not told
                meant = ""
            elif name:
                meant = name
                if _lends_itself(name, provision):
                    latest[section] = name
            elif isinstance(written, Enactment):  # "the Act"
                meant = known if written.name in (known := latest.get(section, "")) else context.guess(written)
            else:
                meant = latest.get(section) or context.implied(provision, start, usual)
            if provision[0].isdigit():
                provision = f"{'rule' if 'Rules' in meant else '§'} {provision}"
            yield Provision(f"{meant} {provision}".lstrip(), start, end)


def _lends_itself(name: str, provision: str) -> bool:
    """Whether the same number elsewhere is likely this enactment's. An amending Act's are mostly its parent's."""
    return "Amend" not in name and (name, provision[0]) != ("Constitution", "§")


def _named_beside(text: str, lists: list[ProvisionList], enactments: list[Enactment]) -> list[Enactment | str]:
    starting, ends = {each.start: each for each in enactments}, [each.end for each in enactments]
    links = [_TO_ENACTMENT.match(text, each.end) for each in lists]
    following = [link and starting.get(link.end()) for link in links]
    named: list[Enactment | str] = [""] * len(lists)
    for place in reversed(range(len(lists))):
        (start, end, provisions), link, after = lists[place], links[place], following[place]
        earlier = bisect_right(ends, start) - 1
        is_near = earlier >= 0 and start - ends[earlier] < 70 and _FROM_ENACTMENT.fullmatch(text, ends[earlier], start)
        before = enactments[earlier] if is_near else None
        if before and place and following[place - 1] is before and not before.name[0].isdigit():
            before = None  # the last list's
        # American writers put the enactment first, so that what follows a comma is the next citation.
        if after and link and not link["of"]:
            has_its_own = after.name[0].isdigit() and place + 1 < len(lists) and lists[place + 1].start - after.end < 4
            after = None if has_its_own or (before and text[start] == "§") else after
        if before and before.name[0].isdigit():
            named[place] = before
        elif after:
            named[place] = after
        elif text[start] == "§" and (chapter := _OF_CHAPTER.match(text, end)):
            named[place] = f"Laws {chapter[2]} ch. {chapter[1]}"
        elif title := _OF_TITLE.match(text, end):
            named[place] = f"{title[1]} U.S.C."
        elif _OF_SOMETHING_ELSE.match(text, end):
            named[place] = _UNKNOWN
        elif before and not before.name.endswith(("Laws", "Statutes")):
            named[place] = before
        elif (
            text[start] in "§ASs"
            and (source := _source_before(text, start))
            and not (before and source == _NO_ENACTMENT)
        ):
            named[place] = source
        elif before:
            chapter = _CHAPTER.search(text, before.end, start)
            named[place] = f"{before.name} ch. {chapter[1]}" if chapter else before
        elif (
            place + 1 < len(lists)
            and lists[place + 1].provisions[0][0] == provisions[0][0]
            and _TO_NEXT.fullmatch(text, end, lists[place + 1].start)
        ):
            named[place] = named[place + 1]
        elif _AFTER_SOMETHING_ELSE.search(text, max(start - 12, 0), start + 1):
            named[place] = _UNKNOWN
    return named


def _source_before(text: str, start: int) -> str:
    if not (text[start - 2 : start] == ", " or (text[start] == "§" and not text[start - 2 : start - 1].islower())):
        return ""
    if not (source := _SOURCE.search(text, max(start - 50, 0), start)):
        return ""
    if source["book"]:
        return _NO_ENACTMENT
    if source["early"]:
        return f"Laws {source['early']} ch. {source['number']}"
    if source["title"]:
        return f"{source['title']} U.S.C."
    return (
        f"Laws {source['year']} ch. {source['chapter']}" if source["year"] else f"Regulations {source['regulations']}"
    )


def _usual_enactments(stated: list[tuple[str, str]]) -> dict[str, str]:
    """By the first letter of a unit, the enactment that has nearly all its stated provisions, or else nothing."""
    usual: dict[str, str] = {}
    totals = Counter(section[0] for section, _ in stated)
    for (unit, name), count in Counter((section[0], name) for section, name in stated).most_common():
        usual.setdefault(unit, name if count >= max(0.85 * totals[unit], 1 if name == "Constitution" else 2) else "")
    return usual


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
        self._named = [each for each in enactments if each.name not in GENERIC]
        self._starts = [each.start for each in self._named]
        self._counts = Counter(each.name for each in self._named)
        self._defined: dict[str, Enactment] = {}
        self._years: dict[str, set[str]] = {}
        for each in self._named:
            if each.year:
                self._years.setdefault(each.name, set()).add(each.year)
            if (defines := _DEFINES.match(text, each.end)) and defines[1] not in self._defined:
                self._defined[defines[1]] = each

    def name_of(self, enactment: Enactment) -> str:
        """Empty for "the Act" that the text has not defined."""
        name, year = enactment.name, enactment.year
        if name in GENERIC:
            dated = (
                each
                for each in chain(self._before(enactment.start), self._named)
                if name in each.name and year in (each.year, each.name[-4:])
            )
            meant = next(dated, None) if year else self._defined.get(name)
            if not meant:
                return f"{name} of {year}" if year else ""
            name, year = meant.name, meant.year
        elif name.count(" ") == 1:  # "the Orissa Act" for the Orissa Sales Tax Act
            first, last = name.split()
            longer = [
                each
                for each in self._counts
                if "Amend" not in each and each != name and each.startswith(f"{first} ") and each.endswith(last)
            ]
            if len(longer) == 1 and (not year or year in self._years.get(longer[0], ())):
                name = longer[0]
        years = self._years.get(name, ())
        return with_year(name, year or (min(years) if len(years) == 1 else ""))

    def guess(self, generic: Enactment) -> str:
        """The last one named, if no other of its kind is named more often. Either sign alone misleads."""
        fitting = [name for name in self._counts if generic.name in name and "Amend" not in name]
        last = next((each for each in self._before(generic.start) if each.name in fitting), None)
        is_chief = last and all(self._counts[last.name] >= self._counts[name] for name in fitting)
        return self.name_of(last) if last and is_chief else ""

    def implied(self, provision: str, start: int, usual: dict[str, str]) -> str:
        """The text's usual enactment, unless it has since turned to another."""
        unit = provision[0]
        if unit == "a":
            name = usual.get(unit, "Constitution" if "Constitution" in self._counts else "")
            return "" if name == "Constitution" and provision[5:9].isdigit() else name  # none has a thousand Articles
        if usual.get(unit, "")[:1].isdigit():  # a title of the U.S. Code is cited beside Acts numbered otherwise
            return ""
        if unit != "§":
            return usual.get(unit, "")
        name = usual.get(unit, self.name_of(self._defined["Act"]) if "Act" in self._defined else "")
        if not name:
            return ""
        last = next((each for each in self._before(start) if not each.name.endswith(("Constitution", "Rules"))), None)
        return name if not last or self.name_of(last) == name else ""

    def _before(self, start: int) -> Iterator[Enactment]:
        place = bisect_right(self._starts, start)
        return reversed(self._named[max(place - 30, 0) : place])
