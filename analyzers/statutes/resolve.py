"""References to provisions, each to one key: `Indian Penal Code § 302`, `28 U.S.C. § 1291`, `Constitution art. 226`.

Where the text does not tell which enactment is meant, the key is the provision alone: `§ 21`. Where it gives a source
that cannot be read as an enactment, there is no key.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from operator import attrgetter, itemgetter

from noteup.analyzers.arrays.ranges import Keys
from noteup.analyzers.jurisdictions.law import Scope, nowhere
from noteup.analyzers.text.hashing import Family, hash_words, in_family
from noteup.analyzers.text.tokens import Tokens

from .enactments import GENERIC, Enactment, find_enactments, with_year
from .provisions import Provision, ProvisionList, find_amendments, find_lists
from .sources import UNREADABLE, UNTOLD, Source, Unnamed, find_sources, fits

Name = str | Unnamed

UNIT_ON = re.compile(r"(?:§|\b(?:art\.|rule|reg\.|order|amend\.)) .*")
_DEFINES = re.compile(
    r"""[\]\s,]*+ (?: \( [^()]{0,25} \) [\s,]* )?                        # (Act 14 of 1947)
        \( [^()]{0,50}? \bthe\s+ ["'`“‘]? (Act|Code|Rules) \W{0,2} \)  # (hereinafter "the Act")""",
    re.VERBOSE,
)
_NUMBER_NEXT = re.compile(r"(?<=[/:])(?=\d)| (?=\d)")
_LONGEST_BARE_NAME = 20  # characters; no shorter name holds a provision
_SAME_TITLE_REACH = 600  # characters
_HIGH_NUMBER = re.compile(r"\S+ \d{4}")
_LOW_NUMBER = re.compile(r"\S+ \d\d?(?![\dA-Z])")


def find_provisions(tokens: Tokens, scopes: Sequence[Scope] = ()) -> list[list[Provision]]:
    """For each text, in order. `scopes` has the jurisdiction of each.

    >>> [each.key for each in find_provisions(Tokens("Convicted u/s 302/34 I.P.C."))[0]]
    ['Indian Penal Code § 302', 'Indian Penal Code § 34']
    """
    text, offsets = tokens.text, tokens.text_offsets.tolist()
    scopes = scopes or [nowhere()] * (len(offsets) - 1)
    enactments = find_enactments(tokens, scopes)
    numbers = (_NUMBER_NEXT.match(text, each.end) for each in enactments if each.is_code and not _is_federal(each.name))
    lists = _outside(find_lists(tokens, {match.end() for match in numbers if match}), enactments)
    spans = [pairwise([bisect_left(each, at, key=itemgetter(0)) for at in offsets]) for each in (lists, enactments)]
    found = [
        list(_resolve(text, lists[a:b], enactments[c:d], scope))
        for (a, b), (c, d), scope in zip(*spans, scopes, strict=True)
    ]
    for number, amendments in find_amendments(tokens).items():
        found[number] = sorted(found[number] + amendments, key=attrgetter("start"))
    return found


def _outside(lists: list[ProvisionList], enactments: list[Enactment]) -> list[ProvisionList]:
    """The "R 5" of "Rules of Court (Cap 322, R 5)" is part of their name."""
    chapters = [each for each in enactments if each.end - each.start > _LONGEST_BARE_NAME]
    ends, starts = [each.end for each in chapters], [*(each.start for each in chapters), math.inf]
    return [each for each in lists if each[0] <= starts[bisect_left(ends, each[1])]]


def _resolve(text: str, lists: list[ProvisionList], enactments: list[Enactment], scope: Scope) -> Iterator[Provision]:
    """Gives each provision its enactment: the one named beside it, else the one that the rest of the text implies."""
    if not lists:
        return
    context, sources = _Context(text, enactments, scope), find_sources(text, lists, enactments)
    names = [context.stated_name(source) for source in sources]
    context.learn(lists, names)
    last: Provision | None = None
    for (start, end, provisions), stated, source in zip(lists, names, sources, strict=True):
        for provision in provisions if stated is not UNREADABLE else ():
            name = stated or context.infer(provision, start, source)
            if not name and not source and last:
                name = context.same_title(last, provision, start)
            last = Provision(_key(name, provision, scope), start, end)
            yield last


def _is_federal(name: str) -> bool:
    return name.endswith(("U.S.C.", "C.F.R."))


@lru_cache(1 << 15)
def _key(name: Name, provision: str, scope: Scope) -> str:
    if provision.startswith("order") and name is not UNTOLD:
        name = scope.enactments_with_orders.get(str(name)) or name or scope.own.orders_belong_to
    if not isinstance(name, str):
        name = ""
    if provision[0].isdigit():
        provision = f"{'rule' if 'Rules' in name else '§'} {provision}"
    if (name, provision[0]) == ("Constitution", "§") and not scope.own.constitution_has_sections:
        return provision  # of which Article?
    return f"{name} {provision.lower() if _is_federal(name) else provision}".lstrip()


def _amends(name: str) -> bool:
    """The sections discussed around such an Act are mostly its parent's."""
    return "Amend" in name or "Validat" in name


def section_of(key: str) -> str:
    """A key without its subsections."""
    return key.partition("(")[0]


def levels_of(key: str) -> tuple[str, ...]:
    """The terms under which a provision is indexed: a subsection comes after its whole section."""
    return (section_of(key), key) if "(" in key else (key,)


def as_cited(terms: list[str]) -> list[str]:
    """The provisions of a case, from its terms: the inverse of `levels_of`."""
    return [term for term, following in pairwise([*terms, ""]) if not following.startswith(f"{term}(") or "(" in term]


def provision_keys(keys: list[str]) -> Keys:
    """(keys, 3): what ranking counts for each: the provision, its whole section, and that section of any enactment."""
    levels = ((key, f"whole {section_of(key)}", f"any {section_of(UNIT_ON.findall(key)[0])}") for key in keys)
    return in_family(Family.STEM, hash_words(chain.from_iterable(levels))).reshape(-1, 3)


class _Context:
    """What "the Act", and a provision with no enactment beside it, mean in one text."""

    def __init__(self, text: str, enactments: list[Enactment], scope: Scope) -> None:
        self._text, self._scope = text, scope
        self._named = [each for each in enactments if each.name not in GENERIC]
        self._starts = [each.start for each in self._named]
        self._counts = Counter([each.name for each in self._named])
        self._years: dict[str, set[str]] = {}
        for each in self._named:
            if each.year:
                self._years.setdefault(each.name, set()).add(each.year)
        self._full_names: dict[tuple[str, str], str] = {}
        self._inferred: dict[tuple[str, str, int], Name] = {}
        self._owners: dict[str, set[Name]] = {}
        self._stated: dict[str, Counter[Name]] = {}

    def stated_name(self, source: Source) -> Name:
        return self.name_of(source) if isinstance(source, Enactment) else source

    def name_of(self, enactment: Enactment) -> Name:
        """Empty for "the Act" that the text has not defined."""
        start, _, name, year, _ = enactment
        if name in GENERIC:
            if name in ("Laws", "Statutes", "Codes"):  # whose is not told, and it may be "Conflict of Laws"
                return UNREADABLE
            if name == "Code" and year:  # many states have one of that year
                return f"Code of {year}"
            if not (meant := self._dated(name, year, start) if year else self._defined.get(name)):
                return f"{name} of {year}" if year else ""
            name, year = meant.name, meant.year
        if (name, year) not in self._full_names:
            self._full_names[name, year] = self._full_name(name, year)
        return self._full_names[name, year]

    def learn(self, lists: list[ProvisionList], names: list[Name]) -> None:
        """Notes whose each section is said to be. A source that was not read is a rival like any other."""
        stated = Counter(zip(map(itemgetter(2), lists), names, strict=True))
        for (provisions, name), count in stated.items():
            if name and name is not UNTOLD and (isinstance(name, Unnamed) or not _amends(name)):
                if (unit := provisions[0][0]) not in self._stated:
                    self._stated[unit] = Counter()
                self._stated[unit][name] += count * len(provisions)
                for provision in provisions:
                    self._owners.setdefault(section_of(provision), set()).add(name)

    def infer(self, provision: str, start: int, source: Source) -> Name:
        """The enactment of a provision that has none beside it, or only "the Act"."""
        asked = provision, source.name if isinstance(source, Enactment) else "", bisect_right(self._starts, start)
        if (name := self._inferred.get(asked)) is None:
            name = self._inferred[asked] = self._infer(*asked)
        return name

    def same_title(self, last: Provision, provision: str, start: int) -> str:
        """After 28 U.S.C. § 1441, a bare "§ 1447" is of that title, if it is as long and no Act comes between."""
        title, _, section = last.key.partition(" § ")
        is_next = start - last.end < _SAME_TITLE_REACH and bisect_right(self._starts, start) == bisect_right(
            self._starts, last.end
        )
        numbers = [re.match(r"\d*", each) for each in (section, provision.removeprefix("§ "))]
        is_alike = len({match.end() for match in numbers if match}) == 1
        return title if _is_federal(title) and self._text[start] == "§" and is_next and is_alike else ""

    def _infer(self, provision: str, kind: str, place: int) -> Name:
        """Takes two signs that agree, as any one alone misleads. `place` enactments have been named so far."""
        unit, owners = provision[0], self._owners.get(section_of(provision))
        if not (owners or kind):
            return self._implied(provision, place)
        chief, _ = self._chiefs.get(unit, ("", False))
        if owners and len(owners) == 1:
            (name,) = owners
            # Every enactment has the low numbers.
            if isinstance(name, str) and kind in name and (name == chief or not _LOW_NUMBER.match(provision)):
                return name
        last = self._last_named(unit, kind, place)
        if not last or _amends(last.name):
            return ""
        name = self.name_of(last)
        if owners:
            return name if name in owners and (len(owners) == 1 or name == chief) else ""
        return name if self._leads(last.name, kind) else ""

    def _implied(self, provision: str, place: int) -> Name:
        """The text's usual enactment, unless it has since turned to another."""
        unit = provision[0]
        name, is_usual = self._chiefs.get(unit, ("", False))
        if not name and unit == "a" and "Constitution" in self._counts:
            name, is_usual = "Constitution", True
        elif not name and unit == "§" and "Act" in self._defined:
            name, is_usual = self.name_of(self._defined["Act"]), True
        if not is_usual or not isinstance(name, str):
            return ""
        # Compilations, with their thousands of sections, are cited beside Acts that are numbered otherwise.
        if name.endswith(("U.S.C.", "Statutes", "Laws")) or _HIGH_NUMBER.match(provision):
            return ""
        if name == "Constitution":
            return name
        last = self._last_named(unit, "", place)
        return name if last and self.name_of(last) == name else ""

    def _leads(self, name: str, kind: str) -> bool:
        """Whether none of its kind is named more often. The Penal Code often leads, but is seldom "the Code"."""
        most = self._counts[name]
        rivals = (each for each, count in self._counts.items() if count > most and kind in each and not _amends(each))
        return "Penal Code" not in name and not any(rivals)

    @cached_property
    def _chiefs(self) -> dict[str, tuple[Name, bool]]:
        """By the first letter of a unit, the enactment with most of its stated provisions, and if it has nearly all."""
        return {
            unit: (name, count >= max(0.85 * counts.total(), 1 if name == "Constitution" else 3))
            for unit, counts in self._stated.items()
            for name, count in counts.most_common(1)
        }

    @cached_property
    def _defined(self) -> dict[str, Enactment]:
        principal = (each for each in reversed(self._named) if not _amends(each.name))
        return {defines[1]: each for each in principal if (defines := _DEFINES.match(self._text, each.end))}

    def _full_name(self, name: str, year: str) -> str:
        if name.count(" ") == 1 and name.endswith(("Act", "Rules")):  # "the Orissa Act" for the Orissa Sales Tax Act
            first, last = name.split()
            longer = [
                each
                for each in self._counts
                if each.startswith(f"{first} ") and each.endswith(last) and each != name and not _amends(each)
            ]
            if len(longer) == 1 and (not year or year in self._years.get(longer[0], ())):
                name = longer[0]
        years = self._years.get(name, ())
        return with_year(name, year or (min(years) if len(years) == 1 else ""), self._scope)

    def _dated(self, kind: str, year: str, start: int) -> Enactment | None:
        candidates = chain(self._before(bisect_right(self._starts, start)), self._named)
        return next((each for each in candidates if kind in each.name and year in (each.year, each.name[-4:])), None)

    def _last_named(self, unit: str, kind: str, place: int) -> Enactment | None:
        for each in self._before(place):
            if kind in each.name and fits(unit, each.name):
                return each
        return None

    def _before(self, place: int) -> Iterator[Enactment]:
        return reversed(self._named[max(place - 30, 0) : place])
