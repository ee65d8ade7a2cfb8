"""A case's title."""

import re
import textwrap
from itertools import pairwise

from noteup.analyzers.cases.citations import scan_citations

_SMALL_WORDS = frozenset(
    """of the and for in on at to v vs versus et al ex rel re parte de la van von a an by as etc or
    others another ors anr application""".split()
)
_ROLES = "plaintiff|defendant|appellant|appellee|respondent|petitioner|claimant|applicant|complainant"
_ROLE_WORDS = tuple(_ROLES.split("|"))
_ROLE = re.compile(
    rf"[\s,.…(-]*\b(?:(?:{_ROLES}|employe[er])(?:s|\(s\))?(?: in error| and(?= (?:{_ROLES})))?\b"
    r"[\s,.:)/—-]*)+"
    rf"(?=$|vs?\.?(?: |$))|^(?:{_ROLES}):",
    re.IGNORECASE,
)
_VERSUS_LINE = re.compile(r"[-–— ]*(?:v|vs|versus|against)\.?[-–—: ]*|[-–—] ?and ?[-–—]", re.IGNORECASE)
_NAMES_PARTIES = re.compile(
    r".+ (?:v|vs|V|VS|Vs|[Vv]ersus|VERSUS)\.? .+|(?i:in re|ex parte|in the matter of):? .+|Re [A-Z].+"
)
_ENDS_IN_VERSUS = re.compile(r".+ (?:v|vs)\.?")
_SIGNAL = re.compile(r"(?:See|Cf|In(?! [Rr]e\b| the [Mm]atter)|Compare|Under|Following|Applying|As)\b")
_INITIALS = re.compile(r"\(C?J\)|\bJ[JAC]?\b|\b[A-UW-Z]\.|,")
_PARTY = re.compile(r"\b(?:STATE|UNION|LTD|CO|INC|ORS|ANR|OTHERS|COMMISSIONER|OF|ET AL)\b", re.IGNORECASE)
_NO_PARTY = re.compile(
    r"(?i)between\b|b e t w|before\b|(?:case |docket )?nos?\b|\W*$"
    r"|.*\b(?:court|tribunal|division|chamber|circuit)\b|at [a-z]+$|\W*w ?i ?t ?h\b.*|.*\d{4}"
)
_PARTY_NUMBER = re.compile(r"\s*\(\d\)|^\(\d\)\s*|(?<=,)\d$")
_UNFINISHED = re.compile(r"(?i)(?:\b(?:of|for|the)|majesty[’']s)$")
_RUNS_ON = re.compile(r"[A-Z][A-Z\d&'’., -]*[A-Z&]")
_HEADS_CAPTION = re.compile(
    r"\b(?:COURT|DISTRICT OF|DIVISION|CIRCUIT|COUNTY OF|STATE OF|PUBLICATION|FILED|NO)\b|^AT |\d{4}"
)
_LONGEST = 250


def plain_words(line: str) -> int:
    """How many of a line's words would have a capital in a name, and do not."""
    if line.isupper():
        return 0
    lower = [word for word in line.split() if word[0].islower()]
    return len([word for word in lower if word.strip(".,:;") not in _SMALL_WORDS and not word.startswith(_ROLE_WORDS)])


def names_parties(line: str, lenient: bool = False) -> bool:
    """Leniently, a line that is no sentence may have a few plain words: "Lane (dead) through heirs v Marsh"."""
    if len(line) >= 400 or not _NAMES_PARTIES.fullmatch(line):
        return False
    is_sentence = plain_words(line) > (4 if lenient and not line.endswith(".") else 0) or _SIGNAL.match(line)
    # SUJATA V. MANOHAR, D.P. WADHWA
    is_bench = (
        re.search(r" V(?:\.| [A-Z] )", line)
        and not re.search(r" vs?\.? ", line)
        and _INITIALS.search(line)
        and not _PARTY.search(line)
    )
    return not (is_sentence or is_bench)


def find_title(head: list[str]) -> str:
    lines = list(map(_first_column, head))
    for place, line in enumerate(lines):
        if _VERSUS_LINE.fullmatch(line):
            sides = [_party(_unwrapped(lines[:place])[::-1]), _party(_unwrapped(lines[place + 1 :]))]
            return " v. ".join(sides) if all(sides) else ""
        if _ENDS_IN_VERSUS.fullmatch(line) and not plain_words(line) and (second := _party(lines[place + 1 :])):
            first = _ROLE.sub("", line.rpartition(" ")[0]) or _party(lines[:place][::-1])
            return f"{first} v. {second}"
        if names_parties(line, lenient=place == 0) and not line.lower().startswith("in the matter"):
            return line
    return next(filter(names_parties, lines), "")


def _first_column(line: str) -> str:
    """American captions rule off their second column with brackets."""
    return re.sub(r"^\).*| \)(?: .*)?$", "", line) if line.count(")") > line.count("(") else line


def _unwrapped(lines: list[str]) -> list[str]:
    """A party's name ends at the comma before its role, so a line in capitals without one runs on into it."""
    joined: list[str] = []
    for line, following in pairwise([*lines, ""]):
        ends_a_party = (
            line.isupper() and line.endswith(",") and following and not re.search(r"\w", _ROLE.sub("", following))
        )
        while ends_a_party and joined and _RUNS_ON.fullmatch(joined[-1]) and not _HEADS_CAPTION.search(joined[-1]):
            line = f"{joined.pop()} {line}"
        joined.append(line)
    return joined


def _party(lines: list[str]) -> str:
    """The nearest line that is more than a party's role; but of numbered parties, the first."""
    named = [name for line in lines[:8] if re.search(r"\w", name := _ROLE.sub("", line))]
    if not named:
        return ""
    name = next((each for each in named if "(1)" in each), named[0]) if re.search(r"\(\d\)", named[0]) else named[0]
    name = _PARTY_NUMBER.sub("", name).strip(" ,;")
    if _UNFINISHED.search(name):
        name = " ".join([name, *named[1:2]]).strip(" ,;")
    return "" if _NO_PARTY.fullmatch(name) else name


def clean_title(title: str) -> str:
    if not title:
        return title
    title = re.sub(
        rf"^NOTICE: .*?[a-z]{{4}}\. |^(?i:citation) ?: ?| \[\d{{4}}\] e[A-Z]+\b.*| \((?i:{_ROLES})s?\)", "", title
    )
    cited = next(scan_citations(title), None)
    title = " ".join(_ROLE.sub(" ", title[: cited.start] if cited else title).split())
    title = re.sub(r"\[\W?\d*\]|\(\d{4}\)$| on \d\d? \w+,? \d{4}$", "", title).strip(" ,;*")
    title = re.sub(r"(?<=[A-Za-z]{5})\.$", "", title)  # a closing full stop, but not that of `Co.`
    title = " ".join(title.split())
    return title if len(title) <= _LONGEST else textwrap.shorten(title, _LONGEST, placeholder=" …")
