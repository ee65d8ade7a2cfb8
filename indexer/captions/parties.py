"""A case's title."""

import re
import textwrap

from ...analyzers.citations import scan_citations

_SMALL_WORDS = frozenset(
    """of the and for in on at to v vs versus et al ex rel re parte de la van von a an by as etc or
    others another ors anr application""".split()
)
_ROLES = "plaintiff|defendant|appellant|appellee|respondent|petitioner|claimant|applicant|complainant"
_ROLE = re.compile(
    rf"[\s,.…(-]*\b(?:(?:{_ROLES}|employe[er])(?:s|\(s\))?(?: in error)?\b[\s,.:)/—-]*)+"
    rf"(?=$|vs?\.?(?: |$))|^(?:{_ROLES}):",
    re.IGNORECASE,
)
_VERSUS_LINE = re.compile(r"[-–— ]*(?:v|vs|versus|against)\.?[-–—: ]*|[-–—] ?and ?[-–—]", re.IGNORECASE)
_NAMES_PARTIES = re.compile(
    r".+ (?:v|vs|V|VS|Vs|[Vv]ersus|VERSUS)\.? .+|(?i:in re|ex parte|in the matter of):? .+|Re [A-Z].+"
)
_ENDS_IN_VERSUS = re.compile(r".+ (?:v|vs)\.?")
_SIGNAL = re.compile(r"(?:See|Cf|In(?! re| the [Mm]atter)|Compare|Under|Following|Applying|As)\b")
_INITIALS = re.compile(r"\(C?J\)|\bJJ?\b|\b[A-UW-Z]\.|,")
_PARTY = re.compile(r"\b(?:STATE|UNION|LTD|CO|INC|ORS|ANR|OTHERS|COMMISSIONER|OF|ET AL)\b", re.IGNORECASE)
_NO_PARTY = re.compile(
    r"(?i)between\b|b e t w|before\b|(?:case |docket )?nos?\b|\W*$"
    r"|.*\b(?:court|tribunal|division|chamber|circuit)\b|at [a-z]+$|.*\d{4}"
)
_LONGEST = 250


def plain_words(line: str) -> int:
    """How many of a line's words would have a capital in a name, and do not."""
    return sum(
        word[0].islower() and word.strip(".,:;") not in _SMALL_WORDS and not re.match(_ROLES, word)
        for word in line.split()
    )


def names_parties(line: str, lenient: bool = False) -> bool:
    """Leniently, a line that is no sentence may have a few plain words: "Lane (dead) through heirs v Marsh"."""
    is_sentence = plain_words(line) > (4 if lenient and not line.endswith(".") else 0) or _SIGNAL.match(line)
    is_bench = " V." in line and _INITIALS.search(line) and not _PARTY.search(line)  # SUJATA V. MANOHAR, D.P. WADHWA
    return bool(_NAMES_PARTIES.fullmatch(line)) and len(line) < 400 and not (is_sentence or is_bench)


def find_title(head: list[str]) -> str:
    lines = [re.sub(r"^\).*| \)(?: .*)?$", "", line) for line in head]  # a caption's second column
    for place, line in enumerate(lines):
        if _VERSUS_LINE.fullmatch(line):
            sides = [_party(lines[:place][::-1]), _party(lines[place + 1 :])]
            return " v. ".join(sides) if all(sides) else ""
        if _ENDS_IN_VERSUS.fullmatch(line) and not plain_words(line) and (second := _party(lines[place + 1 :])):
            first = _ROLE.sub("", line.rpartition(" ")[0]) or _party(lines[:place][::-1])
            return f"{first} v. {second}"
        if names_parties(line, lenient=place == 0) and not line.lower().startswith("in the matter"):
            return line
    return next(filter(names_parties, lines), "")


def _party(lines: list[str]) -> str:
    """The nearest line that is more than a party's role."""
    names = (re.sub(r"\s*\(\d\)|^\(\d\)\s*|(?<=,)\d$", "", _ROLE.sub("", line)).strip(" ,;") for line in lines[:5])
    name = next((name for name in names if re.search(r"\w", name)), "")
    return "" if _NO_PARTY.fullmatch(name) else name


def clean_title(title: str) -> str:
    title = re.sub(rf"^NOTICE: .*?[a-z]{{4}}\. | \((?i:{_ROLES})s?\)", "", title)
    cited = next(scan_citations(title), None)
    title = " ".join(_ROLE.sub(" ", title[: cited.start] if cited else title).split())
    title = re.sub(r"\[\W?\d*\]|\(\d{4}\)$| on \d\d? \w+,? \d{4}$", "", title).strip(" ,;*")
    title = re.sub(r"(?<=[A-Za-z]{5})\.$", "", title)  # a closing full stop, but not that of `Co.`
    return textwrap.shorten(title, _LONGEST, placeholder=" …")
