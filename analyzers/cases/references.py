"""Every reference to a case in a text: the full ones, and the short forms (a party's name, a defined name, `supra`,
`Id.`, `5 U.S., at 88`) that point back to them."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from noteup.analyzers.jurisdictions.law import Law, Scope, nowhere
from noteup.analyzers.text.tokens import Tokens

from .citations import find_citations, scan_citations
from .full_references import YEAR_AFTER, full_references
from .names import FILLERS, parties_of
from .parties import find_names
from .pinpoints import Reference, read_pin

# Goes after a word's first character. Unlike a leading \b, it lets `re` skip ahead to that character.
_STARTS_WORD = r"(?<!\w.)"
_CAPITALISED = re.compile(rf"[A-Z]{_STARTS_WORD}[\w'’]+(?=((?: [A-Z][a-z]+){{0,3}}))")
_POSSESSIVE = re.compile(r"['’]s?$")
_IBID = re.compile(rf"[Ii]{_STARTS_WORD}(?:bi)?d\b\.?")
_SHORT_CITATION = re.compile(rf"[0-9]{_STARTS_WORD}\d{{0,3}} [A-Z][A-Za-z.'’ \d]{{1,16}}?,? (?=at (?:pp?\. ?)?\*?\d)")
_AFTER_SHORT_NAME = re.compile(
    r"""[*_]* (?:['’]s)? (?:\s+[Cc]ase)?
        (?: [,\s(*_]+ (?: supra [*_]* (?: ,?\ (?:note|n\.?)\ ?\d+ )? | (?:above\ )?n\.?\ \d+ ) \)? )?""",
    re.VERBOSE,
)
_DEFINES = re.compile(
    r"""(?: \s?\([^()"“]{1,45}\) ){0,2} \s?
        (?: [(\[] (?:hereinafter,?\ )? \s? ["“] \s? (?:the\ )? (?P<quoted> [A-Z][^"”()]{1,50}? ) \s? ["”] [)\]]
          | [(\[] hereinafter\ (?P<said> [A-Z][^()\[\]]{1,50} ) [)\]]
          | \[ (?P<bracketed> [A-Z][a-z]+ (?:\ [A-Z\d]\w*){0,3} ) \]      # McGill's
          | \( (?P<numbered> [A-Z][\w'’]+ (?:\ [A-Z]\w+)? \ [IV]{1,3} ) \) )   # (Lane II)""",
    re.VERBOSE,
)
_NOT_BEFORE_A_CASE = re.compile(r"\b(?:of|at|the|(?!In |See |But |And |Under )[A-Z]\w*\.?) $")
_NOT_TELLING = FILLERS | frozenset(
    """state states united union people commonwealth commissioner government crown queen king regina rex city county
    board bank national american new railway railroad secretary director collector income tax trust north south public
    prosecutor attorney general minister estate matter""".split()
)
_ANOTHER_SOURCE = re.compile(
    r"""§ | ¶ | \b(?: [Ss]ection | Restatement | Brief | ECF )\b                        # a statute, or the record
      | \b(?: Stat | Dkt | Doc | Compl | Tr | Exh? | Decl | Dep | Aff | Mot | Br | Pet
           | Opp'n | Cong | Reg | C\.F\.R ) \.
      | \b(?: App | R | J\.A | Rep\.\ No )\.\ (?:at\ )?\d | \bL\.\ ?(?:Rev|J)\.  # or an article""",
    re.VERBOSE,
)
_BOOK = re.compile(r"\b[a-z\d]+\.? ed\. \d{4}\)")
_BRACKETED = re.compile(r"\([^()]*\)")
_OPENS_ASIDE = re.compile(r"\((?:[a-z]+ing)\b")  # (citing, (quoting
_FARTHEST_ID, _LONGEST_ASIDE = 1500, 600  # characters
_MOST_IN_A_VOLUME = 50


def find_references(tokens: Tokens, scope: Scope | None = None) -> list[Reference]:
    """In order, for one text.

    >>> text = "See Lane v. Marsh, 5 U.S. 88, 90. Id. at 91. Lane is clear."
    >>> [(each.keys, each.pages) for each in find_references(Tokens(text))]
    [(('5 U.S. 88',), (90, 90)), (('5 U.S. 88',), (91, 91)), (('5 U.S. 88',), None)]
    """
    text, scope = tokens.text, scope or nowhere()
    citations = find_citations(tokens, [scope])
    names = find_names(tokens, citations)
    full = full_references(text, citations, names)
    found, by_name = list(full), defaultdict(list)
    for each in full:
        by_name[each.name_key].append(each)
    for name in names:
        if namesakes := by_name.get(name.key):  # the last one cited, or else the first
            place = bisect_left(namesakes, name.start, key=lambda each: each.start)
            found.append(_short(text, namesakes[max(place - 1, 0)], name.start, name.end))
        else:
            written, dated = " ".join(text[name.start : name.end].split()), YEAR_AFTER.match(text, name.end)
            found.append(Reference(name.start, name.end, (), written, name.key, int(dated[1]) if dated else None))
    found += [*_short_citations(text, full, scope), *_defined_names(text, full), *_short_names(text, found, scope.law)]
    found = _without_overlaps(found)
    return sorted([*found, *_ibids(text, found)], key=lambda each: each.start)


def _short(text: str, antecedent: Reference, start: int, end: int) -> Reference:
    tail = _AFTER_SHORT_NAME.match(text, end)
    end, pages, paragraphs = read_pin(text, tail.end() if tail else end)
    return replace(antecedent, start=start, end=end, pages=pages, paragraphs=paragraphs, is_full=False)


def _defined_names(text: str, full: list[Reference]) -> Iterator[Reference]:
    """The uses of a name that the text itself gives a case."""
    by_first_word: dict[str, dict[str, tuple[Reference, int]]] = defaultdict(dict)
    for each in full:
        # The definition may come before the pin, and so lie within the reference.
        inside = text.find("(", each.start + len(each.name), each.end)
        places = [each.end, *([inside] if inside >= 0 and each.has_pin else [])]
        if defines := next(filter(None, (_DEFINES.match(text, place) for place in places)), None):
            name = defines[defines.lastindex or 0].strip()
            by_first_word[re.split(r"[^\w'’]", name)[0]].setdefault(name, (each, max(defines.end(), each.end)))
    for word in _CAPITALISED.finditer(text) if by_first_word else ():
        for name, (case, defined_by) in sorted(by_first_word.get(word[0], {}).items(), key=lambda item: -len(item[0])):
            end = word.start() + len(name)
            if word.start() >= defined_by and text.startswith(name, word.start()) and not text[end : end + 1].isalnum():
                yield _short(text, case, word.start(), end)
                break


@lru_cache(8)
def _no_short_names(law: Law) -> frozenset[str]:
    """A place is not one: "Detroit, Michigan" does not cite Michigan v. Lane."""
    return _NOT_TELLING.union(word for place in law.places for word in place.split())


def _short_names(text: str, known: list[Reference], law: Law) -> Iterator[Reference]:
    """A party's name by itself, after the case was first cited, if it belongs to that case alone."""
    meant: dict[str, Reference | None] = {}
    for each in known:
        words = (word for party in parties_of(each.name) for word in re.findall(r"[A-Z][\w'’]{2,}", party))
        if word := next((word for word in words if word.lower() not in _no_short_names(law)), None):
            other = meant.setdefault(word, each)
            meant[word] = other if other and other.identity == each.identity else None
    for match in _CAPITALISED.finditer(text) if any(meant.values()) else ():
        word = match[0] if match[0] in meant else _POSSESSIVE.sub("", match[0])
        case, end = meant.get(word), match.end(1) if word == match[0] else match.start() + len(word)
        if case and case.end <= match.start() and text[match.start() : end] in case.name:
            short = _short(text, case, match.start(), end)
            # With no "case", "supra" or pin, "the Court of Madras" or "Mr Lane" is a place or a person.
            is_plainly_a_case = re.search(r"ase|supra|\(n|at |\[", text[end : short.end])
            if is_plainly_a_case or not _NOT_BEFORE_A_CASE.search(text, max(match.start() - 20, 0), match.start()):
                yield short


def _short_citations(text: str, full: list[Reference], scope: Scope) -> Iterator[Reference]:
    """`5 U.S., at 88` means the case cited from that volume that begins nearest before that page."""
    by_volume = defaultdict(list)
    for each in full:
        for key in each.keys:
            volume, _, first_page = key.rpartition(" ")
            by_volume[volume].append((each, key, int(first_page) if first_page.isdigit() else 0))
    for match in _SHORT_CITATION.finditer(text):
        cited = next(scan_citations(f"{match[0].rstrip(', ')} 1", scope), None)
        in_volume = by_volume[cited.key.rpartition(" ")[0]] if cited else []
        earlier = bisect_left(in_volume, match.start(), key=lambda entry: entry[0].start)
        if not (latest_first := in_volume[max(earlier - _MOST_IN_A_VOLUME, 0) : earlier][::-1]):
            continue
        page = (read_pin(text, match.end() - 1)[1] or (0, 0))[0]
        case, key, _ = max(latest_first, key=lambda entry: entry[2] if entry[2] <= page else -1)
        short = _short(text, case, match.start(), match.end() - 1)
        yield short if key == case.keys[0] else replace(short, pages=None)  # another report's page


def _ibids(text: str, found: list[Reference]) -> Iterator[Reference]:
    """*Id.* means the last source cited, which need not be a case. One within a "(citing …)" does not count."""
    antecedent, read_to, place = None, 0, 0
    for match in _IBID.finditer(text):
        while place < len(found) and found[place].end <= match.start():
            if not (antecedent and _is_within_aside(text[antecedent.end : found[place].start])):
                antecedent = found[place]
            read_to, place = max(read_to, found[place].end), place + 1
        is_part_of_another = place < len(found) and found[place].start <= match.start()
        if not antecedent or is_part_of_another or match.start() - read_to > _FARTHEST_ID:
            continue
        between, after = text[read_to : match.start()], text[match.end() : match.end() + 4]
        if _BOOK.search(between) or _ANOTHER_SOURCE.search(_without_brackets(between)) or "§" in after:
            antecedent = None
        else:
            antecedent = _short(text, antecedent, match.start(), match.end())
            read_to = antecedent.end
            yield antecedent


def _without_brackets(text: str) -> str:
    return _BRACKETED.sub("", _BRACKETED.sub("", text))


def _is_within_aside(since_last: str) -> bool:
    return len(since_last) < _LONGEST_ASIDE and bool(_OPENS_ASIDE.search(_without_brackets(since_last)))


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
        is_a_name = not (last.is_full or last.has_pin)
        if is_a_name and not each.is_full and each.identity == last.identity and each.start - last.end <= 2:
            each = replace(each, start=joined.pop().start, name=last.name or each.name)
        joined.append(each)
    return joined
