"""Every reference to a case in a text: full citations with their parallels, names and pins, and the short forms
(a party's name, `supra`, `Id.`, `5 U.S., at 88`) that point back to them."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from noteup.analyzers.text.tokens import Tokens

from .citations import Citation, find_citations
from .names import FILLERS, CaseName, find_names

_PIN_AFTER = re.compile(
    r"""(?: ,?\s*at\s+ (?:pp?\.\s?|page\s+)? | ,\s* ) (?:\*\d+\s+)?
            (?P<page>\d{1,5}) (?: \s?[-–]\s? (?P<last>\d{1,5}) )? \b
            (?! \s*[A-Z][A-Za-z]*\.?\s?[A-Z\d] )  # not the volume of a parallel citation
      | ,?\s* (?:at\s+)? (?: \[ | ¶\s? | paras?\.?\s? | paragraph\s ) (?P<paragraph>\d{1,3}) \b \]?""",
    re.VERBOSE,
)
_LONGEST_CASE = 200  # pages
_BETWEEN_PARALLELS = re.compile(r"(?:,\s*\d+(?:[-–]\d+)?)*[\s\])]*(?P<mark>[,:=;])[\s\[(]*")
_NAME_TO_CITATION = re.compile(
    r"(?: No\. \d+(?: (?:of|[A-Z]\w+))*)?"  # School District No. 1 of Kent
    r"[\s.,:(\[]*(?:(?:Co|Inc|Ltd|Ors|Anr|et al|reported|in|as)\b[\s.,:(\[]*)*(?:\(\d{4}\)\s*)?"
)
_NAME_ALONE = re.compile(r"\b(?:In re|Ex parte|Re|The)\s+(?:[A-Z][\w'’.&-]*\s?){1,5},?\s*$")
# Goes after a word's first character. Unlike a leading \b, it lets `re` skip ahead to that character.
_STARTS_WORD = r"(?<!\w.)"
_CAPITALISED = re.compile(rf"[A-Z]{_STARTS_WORD}[\w'’]{{2,}}(?=((?: [A-Z][a-z]+){{0,3}}))")
_POSSESSIVE = re.compile(r"['’]s?$")
_IBID = re.compile(rf"[Ii]{_STARTS_WORD}(?:bi)?d\b\.?")
_SHORT_CITATION = re.compile(rf"[0-9]{_STARTS_WORD}\d{{0,3}} [A-Z][A-Za-z. \d]{{1,14}}?,? (?=at \*?\d)")
_AFTER_SHORT_NAME = re.compile(r"(?:['’]s)?(?:\s+[Cc]ase)?(?:[,\s(]+supra\)?)?")
_NOT_BEFORE_A_CASE = re.compile(r"\b(?:of|at|the|(?!In |See |But |And |Under )[A-Z]\w*\.?) $")
_NOT_TELLING = FILLERS | frozenset(
    """state states united union india people commonwealth commissioner government crown queen king regina rex city
    county board bank national american new railway railroad secretary director collector income tax trust north
    south""".split()
)


@dataclass(frozen=True)
class Reference:
    """`keys` are the case's parallel citations, if the text gives any. `name` is as in the full citation."""

    start: int
    end: int
    keys: tuple[str, ...] = ()
    name: str = ""
    name_key: str = ""
    pages: tuple[int, int] | None = None  # the pins, as one range in the first citation's report
    paragraph: int | None = None
    is_full: bool = True

    @property
    def identity(self) -> str:
        return self.keys[0] if self.keys else self.name_key


def find_references(tokens: Tokens) -> list[Reference]:
    """In order, for one text.

    >>> text = "See Lane v. Marsh, 5 U.S. 88, 90. Id. at 91. Lane is clear."
    >>> [(each.keys, each.pages) for each in find_references(Tokens(text))]
    [(('5 U.S. 88',), (90, 90)), (('5 U.S. 88',), (91, 91)), (('5 U.S. 88',), None)]
    """
    text, names = tokens.text, find_names(tokens)
    full = _full_references(text, list(find_citations(tokens)), names)
    found = list(full)
    by_name = {each.name_key: each for each in reversed(full) if each.name_key}
    for name in names:
        written = Reference(name.start, name.end, name=" ".join(text[name.start : name.end].split()), name_key=name.key)
        found.append(_short(text, by_name[name.key], name.start, name.end) if name.key in by_name else written)
    found += _short_names(text, found)
    found += _short_citations(text, full)
    found = _without_overlaps(found)
    for match in _IBID.finditer(text):
        place = bisect_right(found, match.start(), key=lambda each: each.end)
        if (
            place
            and match.start() - found[place - 1].end < 1500
            and not re.search(r"§|\b(?:[Ss]ection|Stat\.)", text[found[place - 1].end : match.end() + 4])
        ):
            found.insert(place, _short(text, found[place - 1], match.start(), match.end()))
    return found


def _full_references(text: str, citations: list[Citation], names: list[CaseName]) -> list[Reference]:
    found: list[Reference] = []
    for previous, citation in zip([None, *citations], citations, strict=False):
        if previous and _are_parallel(text, previous, citation):
            found[-1] = replace(
                found[-1], keys=(*found[-1].keys, citation.key), end=_pinned(text, Reference(0, citation.end)).end
            )
            continue
        reference = Reference(citation.start, citation.end, (citation.key,))
        place = bisect_right(names, citation.start, key=lambda name: name.end) - 1
        if place >= 0 and _NAME_TO_CITATION.fullmatch(text, names[place].end, citation.start):
            name = names[place]
            reference = replace(
                reference, start=name.start, name=" ".join(text[name.start : name.end].split()), name_key=name.key
            )
        elif alone := _NAME_ALONE.search(text, max(citation.start - 80, 0), citation.start):
            reference = replace(reference, start=alone.start(), name=" ".join(alone[0].split()).rstrip(","))
        found.append(_pinned(text, reference))
    return found


def _are_parallel(text: str, first: Citation, second: Citation) -> bool:
    between = _BETWEEN_PARALLELS.fullmatch(text, first.end, second.start)
    series = [re.sub(r"[^A-Za-z]", "", each.key) for each in (first, second)]
    # American writers part different cases by a semicolon; others part parallel citations by it.
    return bool(between and series[0] != series[1] and (between["mark"] != ";" or not first.key[0].isdigit()))


def _pinned(text: str, reference: Reference) -> Reference:
    pin = _PIN_AFTER.match(text, reference.end)
    if not pin:
        return replace(reference, pages=None, paragraph=None)
    if pin["paragraph"]:
        return replace(reference, end=pin.end(), pages=None, paragraph=int(pin["paragraph"]))
    first, last, end = int(pin["page"]), _last_page(pin), pin.end()
    while (more := _PIN_AFTER.match(text, end)) and more["page"] and last < int(more["page"]) < last + _LONGEST_CASE:
        last, end = _last_page(more), more.end()
    return replace(reference, end=end, pages=(first, last), paragraph=None)


def _last_page(pin: re.Match[str]) -> int:
    return int(pin["page"][: -len(pin["last"])] + pin["last"] if pin["last"] else pin["page"])  # 412-15


def _short(text: str, antecedent: Reference, start: int, end: int) -> Reference:
    tail = _AFTER_SHORT_NAME.match(text, end)
    return _pinned(text, replace(antecedent, start=start, end=tail.end() if tail else end, is_full=False))


def _short_names(text: str, known: list[Reference]) -> list[Reference]:
    """A party's name by itself, after the case was first cited, if it belongs to that case alone."""
    meant: dict[str, Reference | None] = {}
    for each in known:
        parties = re.split(r" (?:v|vs|versus)\.? ", each.name, flags=re.IGNORECASE)
        telling = (
            [word for word in re.findall(r"[A-Z][\w'’]{2,}", party) if word.lower() not in _NOT_TELLING]
            for party in parties
        )
        if words := next(filter(None, telling), None):
            other = meant.setdefault(words[0], each)
            meant[words[0]] = other if other and other.identity == each.identity else None
    if not any(meant.values()):
        return []
    found = []
    for match in _CAPITALISED.finditer(text):
        case, end = meant.get(match[0]) or meant.get(_POSSESSIVE.sub("", match[0])), match.end(1)
        if match[0] not in meant:
            end = match.start() + len(_POSSESSIVE.sub("", match[0]))
        if case and case.end <= match.start() and text[match.start() : end] in case.name:
            short = _short(text, case, match.start(), end)
            # Without "case" or "supra", "the Court of Madras" or "Mr Lane" is a place or a person.
            if re.search("ase|supra", text[end : short.end]) or not _NOT_BEFORE_A_CASE.search(
                text, max(match.start() - 20, 0), match.start()
            ):
                found.append(short)
    return found


def _short_citations(text: str, full: list[Reference]) -> Iterator[Reference]:
    """`5 U.S., at 88` means the last case cited from that volume."""
    by_volume = defaultdict(list)
    for each in full:
        for key in each.keys:
            by_volume[re.sub(r"\W", "", key.rpartition(" ")[0])].append((each, key))
    for match in _SHORT_CITATION.finditer(text):
        in_volume = by_volume[re.sub(r"\W", "", match[0])]
        if earlier := bisect_left(in_volume, match.start(), key=lambda pair: pair[0].start):
            case, key = in_volume[earlier - 1]
            short = _short(text, case, match.start(), match.end() - 1)
            yield short if key == case.keys[0] else replace(short, pages=None)  # another report's page


def _without_overlaps(found: list[Reference]) -> list[Reference]:
    """The earlier in the list wins; and a name just before its own short citation is one reference with it."""
    kept: list[Reference] = []
    for each in found:
        place = bisect_right(kept, each.start, key=lambda other: other.end)
        if place == len(kept) or each.end <= kept[place].start:
            kept.insert(place, each)
    joined = kept[:1]
    for each in kept[1:]:
        last = joined[-1]
        is_a_name = not (last.is_full or last.pages or last.paragraph)
        if is_a_name and not each.is_full and each.identity == last.identity and each.start - last.end <= 2:
            each = replace(each, start=joined.pop().start, name=last.name or each.name)
        joined.append(each)
    return joined
