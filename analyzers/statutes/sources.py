"""What the words beside a list of provisions say of its source.

A list that is plainly attached to something which cannot be read as an enactment is `UNREADABLE`, whether that is a
treatise, a contract or a code cited in a strange form: telling those apart takes more rules than it earns.
"""

import re
from bisect import bisect_right
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from .enactments import DATE, GENERIC, Enactment
from .provisions import ProvisionList


class Unnamed(Enum):
    """Why a list has no source by name."""

    UNSTATED = auto()  # nothing beside it says
    UNTOLD = auto()  # "of the earlier statute": an enactment, but not to be guessed
    UNREADABLE = auto()

    def __bool__(self) -> bool:
        return self is not Unnamed.UNSTATED


UNSTATED, UNTOLD, UNREADABLE = Unnamed
Source = Enactment | str | Unnamed  # a string is a name that needs no more reading, such as "28 U.S.C."

_SUBDIVISIONS = r"""(?: \s? (?:,|and|or|&|to|read\ with) \s? (?:\(\w{1,4}\)\ ?)+ | ,?\[\d\d?\]
    | ,?\ (?: et\.?\ seq\.? | inclusive | \([a-z][A-Za-z\ ]{4,25}\)(?=\ of) )
    | ,?\s (?: ¶ | (?i: (?:pars?|cls?|subd|sub-?s) \. | paragraph | clause | part-? | sub[-\ ]?(?:section|division) ) )
      \s? \(? \w{1,3}\b \)? )*+"""
_CHAPTER = r"\b(?i:c|ch|chap|chapter)\.?\ ?"
_YEAR = r"(?:1[6-9]|20)\d\d"
# What follows most lists, and is much cheaper to rule out than the links themselves
_PROSE = re.compile(
    r"""\.\s                                                  # the end of the sentence
      | \)?,?\ (?! (?:of|in|under|and|or|to|read|the)\b       # a word that is no link
                 | cl|c[.h]|par|sub|tit|art|et|inc ) [a-z]    # nor clause, chapter, paragraph, et seq. or the like""",
    re.VERBOSE,
)
_LINK = re.compile(
    rf"""{_SUBDIVISIONS} [\s,]* (?: -(?=[A-Z]\.?[A-Z]) | \*\d+\s+ | \d{{3,4}}\s+(?=of\b) )?  # a page may turn
        (?: (?P<of> of | in | under ) \s+
            (?: (?: (?:Title|Part|Chapter|Schedule)\ [IVX]+ | the\ (?:\w+\ )?Schedule ) ,?\ (?:of|to)\s )? )?
        (?: (?: [Tt]he|that|this|said|aforesaid|our|same|an | \*\d+ | \d{{1,4}}(?=\s+(?:\[|the\b)) ) \s+ )*
        (?:[\[('"“‘]\ ?(?:The\ )?)?""",
    re.VERBOSE,
)
_SOURCE_AFTER = re.compile(
    rf"""{_SUBDIVISIONS} (?=[\s,])
      (?: (?:,|\ of)\ {_CHAPTER} (?P<chapter>\d+) (?:,|\ of(?:\ the)?) [A-Za-z.\ ]{{0,20}}\ (?:Laws|Acts)
          [A-Za-z,\ ]{{0,20}}\ (?P<year>{_YEAR})
        | ,?\ (?i: of\ title | tit\. | title(?=\ \d+,\ (?-i:U)) )\ (?P<title>\d\d?)\b
          (?! ,?\ of\ (?:the|this|that|said)\ (?! U(?:nited|\.|S) | Code ) )  # an Act has titles too
        | \s+of\s+ (?: (?P<same> (?:which|it|the\ (?:said|same)(?!\ [A-Z]))\b )
                     | (?P<untold> (?:[a-z]+\s+){{1,6}}? (?i:act|code|statute|law|rules|regulation|ordinance)\b
                                   (?!,?\s+(?:of\s+[A-Z\d]|\d))
                                 | [^A-Z\0]{{1,150}}+ (?:\0|$) ) )?  # a query, typed without capitals
        | ,?\ \(? (?: {_CHAPTER}\d | \d+\ Stat\. | \w\.\ ?[A-Z]\. | (?i:title)\ \d | (?:art|T)\.\ \d )
        | ,?\ ["“]? (?!Sec|Art|Rule|Part|Expl) (?:[A-Z][a-z']+\.?\ (?:&\ )?){{1,6}}
          (?:of\ [A-Z]|Act|Code|Law|Stat|Digest|\d{{4}}) )""",
    re.VERBOSE,
)
_GOES_ON = re.compile(r"\s+(?:of\s+(?:the\s+|this\s+)?[A-Z]|entitled)")  # a title that was not read
# What a citation may put between an enactment and its provision
_LOCATORS = re.compile(
    rf"""[\].,:\s(-]{{0,4}}
        (?: (?: {_CHAPTER} (?P<chapter>\d+[A-Za-z]?|[ivxlIVXL]+) | (?i:title|tit\.)\ (?P<title>\d+|[IVXL]+)
              | (?:pp?\.|Part|[Vv]ol\.)\ [\dIVX]+ | \d+\ Stat\.\ \d+(?:,\ \d+)* | (?:approved\ )?{DATE},\ \d{{4}}
              | {_YEAR}(?:-\d+)? | Supp\.(?:\ [IVX]+)? | Ann(?:o?\.|otated) | [Ee]d\. ) [\s,:()\]]{{1,4}} )*
        (?: as\ amended,?\s )? (?: (?:provide[sd]|reads|declares) [a-z,\ ]{{0,30}} | (?:particularly|especially)\s )?
        (?: [:—] \s* )? ["“(]?""",
    re.VERBOSE,
)
# Sources that are known by their numbers. Each ends just before a provision.
_NUMBERED = re.compile(
    rf"""(?: U\.\ ?S\.\ ?C(?:ode|\.(?:\ ?A\.)?) (?:,?\ \(?Supp\.[\ IVX\d)]*)? ,?\ (?i:title|tit\.)\ (?P<title>\d\d?)
          | (?:Laws|Acts|Stats?\.|L\.) [A-Za-z.,\ ]{{0,20}}? \(?(?P<year>{_YEAR}) (?:-\d+)? \)?
            (?:,?\ \(?[A-Z][A-Za-z.]+\)?)? ,?\ (?:{_CHAPTER}|(?:File\ )?No\.?\ ?) (?P<chapter>\d+) (?:,\ p\.\ \d+)?
          | (?P<early>{_YEAR})\ [A-Z][A-Za-z.\ ]{{1,20}}\ (?:Laws|Acts),?\ ch?\.\ ?(?P<number>\d+)
          | Reg(?:ulations?|s?\.)\ (?:No\.\ )?(?P<regulations>\d{{1,3}})
          | (?P<rules>(?i:equity|admiralty)|Fundamental)
        ) ,?\ $""",
    re.VERBOSE,
)
# The end of some other citation. Prose may end so before a "Section", but seldom before a "§".
_CITED_BEFORE_SIGN = re.compile(
    r"""(?: \b (?! (?:However|Moreover|Thus|Further\w*|Again|Therefore|Now|\w+ly|Cf)\b )
            [A-Z][\w']*+ (?: \.?, | (?<![a-z]{6})\. )
          | (?<=[\w,]\ ) [A-Z][\w']*+ | [\d)][,;] | \) | [\d.]\],? | \b(?:id|ibid|supra|cit|ed)\.?,
        ) \ \(?$""",
    re.VERBOSE,
)
_CITED_BEFORE_WORD = re.compile(
    rf"""(?: (?:{_CHAPTER}|Title\ |[Tt]it\.\ |[Vv]ol\.?\ |\bp\.\ )[\dIVXL]+ | \b(?i:ed|edn|edition)\b[.,\d\ ]*\)?
          | [A-Z][a-z]+\.?\ (?:on|of)\ [A-Z][a-z]+(?:\ [A-Z][a-z]+)?, | [A-Z][a-z]{{0,4}}\.(?:\ \d{{4}})?,
          | Treaty[\w\ ]*
        ) ,?\ $""",
    re.VERBOSE,
)
_TO_NEXT = re.compile(
    rf"{_SUBDIVISIONS} [\s,]* (?:and|or|&|/|(?:a(?:ll|s)\ )?read\ with|r/w)? \s* (?:under\s+)?", re.VERBOSE
)
_FROM_LAST = re.compile(rf"{_SUBDIVISIONS} (?: [,;] | ,?\ and ) \ ", re.VERBOSE)
_COMPILATION = re.compile("Revised|Compiled|Consolidated|Code")
_SHORT_AFTER_COMMA = (", sec.", ", secs.", ", Sec.", ", Secs.", ", art.", ", Arts.")
_HEADS = ("Act", "ode", "ion", "les", "tes", "aws", "ure")  # how the last word of an enactment's name ends
_LEADS = (*_HEADS, "ly")  # "the Grain Act, particularly section 3"
_FARTHEST = 90


class _Previous(NamedTuple):
    """What matters of the list before the one in hand."""

    end: int = 0
    source: Source = UNSTATED
    is_source_first: bool = True  # it came before its list, as in "Grain Act, § 3"


def find_sources(text: str, lists: list[ProvisionList], enactments: list[Enactment]) -> list[Source]:
    """For each of one text's lists."""
    finder, previous, sources = _Finder(text, enactments), _Previous(), list[Source]()
    for provisions, following in pairwise([*lists, None]):
        assert provisions
        previous = finder.read(provisions, previous, following)
        is_bare_number = provisions[2][0][0].isdigit()
        sources.append(previous.source or (UNREADABLE if is_bare_number else UNSTATED))
    _share_backwards(text, lists, sources)
    return sources


class _Finder:
    def __init__(self, text: str, enactments: list[Enactment]) -> None:
        self._text, self._enactments = text, enactments
        self._starting, self._ends = {each.start: each for each in enactments}, [each.end for each in enactments]

    def read(self, own: ProvisionList, previous: _Previous, following: ProvisionList | None) -> _Previous:
        text, (start, end, provisions) = self._text, own
        unit = provisions[0][0]
        # In "Grain Act, § 3; § 9" the first list hands its enactment on.
        continues = text[start] == "§" and previous.is_source_first and _FROM_LAST.fullmatch(text, previous.end, start)
        before = self._before(start, unit, previous.source)
        if continues and before is UNREADABLE:
            before = UNSTATED
        source = self._after(start, end, unit, before, following)
        if continues and not source:
            return _Previous(end, previous.source)
        return _Previous(end, source, is_source_first=source is before)

    def _before(self, start: int, unit: str, previous: Source) -> Source:
        text = self._text
        follows_prose = text[start - 2 : start - 1].islower() and not text.endswith(_LEADS, 0, start - 1)
        if follows_prose and text[start] != "§" and unit != "r":
            return UNSTATED
        earlier = self._enactments[count - 1] if (count := bisect_right(self._ends, start)) else None
        is_taken = earlier is previous and not _is_titled(previous)
        return _source_before(text, start, unit, None if is_taken else earlier)

    def _after(self, start: int, end: int, unit: str, before: Source, following: ProvisionList | None) -> Source:
        """The source that follows a list, where that outranks the one `before` it; else that one."""
        text = self._text
        if _PROSE.match(text, end) or _is_titled(before) or not (link := _LINK.match(text, end)):
            return before
        enactment = self._starting.get(link.end())
        if link["of"] == "of" or (link["of"] and enactment):
            return _source_after(text, end, enactment)
        # American writers put the enactment first, so that what follows a comma is the next citation.
        is_settled = before not in (UNSTATED, UNREADABLE) and (text[start] == "§" or not enactment)
        if is_settled or (enactment and not _is_apposed(enactment, unit, following)):
            return before
        return _source_after(text, end, enactment) or before


def fits(unit: str, name: str) -> bool:
    """Whether such an enactment has provisions of this unit, given by its first letter."""
    if unit.isdigit():
        return True
    if unit == "§":
        return not name.endswith(("Rules", "Constitution"))
    if unit == "a":
        return not name.endswith(("Act", "Rules", "Procedure")) or "Limitation" in name
    return not name.endswith(("Act", "Constitution"))


def _is_titled(source: Source) -> bool:
    """A code such as a title of the U.S. Code, which owns the number after it whatever else is near."""
    return source.is_code if isinstance(source, Enactment) else isinstance(source, str) and source[0].isdigit()


def _is_apposed(enactment: Enactment, unit: str, following: ProvisionList | None) -> bool:
    """Whether an enactment right after a list is that list's, and not the next one's."""
    has_its_own = _is_titled(enactment) and following and following[0] - enactment.end < 4
    return fits(unit, enactment.name) and not has_its_own


def _share_backwards(text: str, lists: list[ProvisionList], sources: list[Source]) -> None:
    """In "s. 302 read with s. 34 I.P.C." the last list's source is the first's too."""
    for place in range(len(lists) - 1, 0, -1):
        if sources[place] and not sources[place - 1]:
            (_, end, first), (start, _, second) = lists[place - 1], lists[place]
            is_joined = start - end < 40 and first[0][0] == second[0][0] and _TO_NEXT.fullmatch(text, end, start)
            if is_joined and text[end : start + 1] != ", §":
                sources[place - 1] = sources[place]


def _source_after(text: str, end: int, enactment: Enactment | None) -> Source:
    if enactment:
        return UNREADABLE if enactment.name in GENERIC and _GOES_ON.match(text, enactment.end) else enactment
    if not (named := _SOURCE_AFTER.match(text, end)) or named["same"]:
        return UNSTATED
    if named["chapter"]:
        return f"Laws {named['year']} ch. {named['chapter']}"
    if named["title"]:
        return f"{named['title']} U.S.C."
    return UNTOLD if named["untold"] else UNREADABLE


def _source_before(text: str, start: int, unit: str, earlier: Enactment | None) -> Source:
    is_near = earlier and start - earlier.end < _FARTHEST and fits(unit, earlier.name)
    if earlier and is_near and (source := _enactment_before(text, earlier, start)):
        return source
    is_sign = text.startswith("§", start) or text.startswith(_SHORT_AFTER_COMMA, start - 2)
    if not (is_sign or text.endswith((", ", ") ", "ty ", "al "), 0, start)):
        return UNSTATED
    cited = (_CITED_BEFORE_SIGN if is_sign else _CITED_BEFORE_WORD).search(text, max(start - 35, 0), start)
    return _numbered_before(text, start) or (UNREADABLE if cited else UNSTATED)


def _enactment_before(text: str, enactment: Enactment, start: int) -> Source:
    end, name = enactment.end, enactment.name
    if not (between := _LOCATORS.fullmatch(text, end, start)):
        return UNSTATED
    if text[end] == "." and text[start] != "§" and (enactment.year or text.endswith(_HEADS, 0, end)):
        return UNSTATED  # a new sentence
    chapter, title = between["chapter"], between["title"]
    if "Act" in name or not (chapter or title):
        return enactment
    if title and title.isdigit() and name in ("Code", "US Code", "United States Code"):
        return f"{title} U.S.C."
    if not _COMPILATION.search(name) and (session := _numbered_before(text, start)):
        return session
    if name in GENERIC:
        return UNREADABLE
    return name + (f" tit. {title}" if title else "") + (f" ch. {chapter}" if chapter else "")


def _numbered_before(text: str, start: int) -> Source:
    if not (source := _NUMBERED.search(text, max(start - 50, 0), start)):
        return UNSTATED
    if source["rules"]:
        return f"{source['rules'].title()} Rules" if text[start] in "Rr" else UNSTATED
    if source["title"]:
        return f"{source['title']} U.S.C."
    if source["regulations"]:
        return f"Regulations {source['regulations']}"
    return f"Laws {source['year'] or source['early']} ch. {source['chapter'] or source['number']}"
