"""Title, court, date and citations from the head of a text. A doubtful value is left empty."""

import datetime
import re
from dataclasses import replace
from itertools import takewhile

from ...analyzers.citations import scan_citations
from ..case import Case
from .dates import DATE, date_of

_HEAD_CHARS = 5000
_SMALL_WORDS = frozenset(
    """of the and for in on at to v vs versus et al ex rel re parte de la van von a an by as etc
    others another ors anr application""".split()
)
_LABELLED = re.compile(r"(title|case name|case|court)\s*:\s*[\"']?(.+?)[\"']?$", re.IGNORECASE)
_VERSUS = r"(?:v|vs|versus|against)"
_VERSUS_LINE = re.compile(rf"[-–— ]*{_VERSUS}\.?[-–—:) ]*", re.IGNORECASE)
_NAMES_PARTIES = re.compile(r".+ (?:v|vs|V|VS|Vs|[Vv]ersus|VERSUS)\.? .+|(?i:in re|re|ex parte|in the matter of):? .+")
_SIGNAL = re.compile(r"(?:See|Cf|In(?! re| the [Mm]atter)|Compare|Under|Following|Applying)\b")
_BENCH = re.compile(r"\(C?J\)|\bJJ?\b|[A-Z]\. ?[A-Z]\.|, [A-Z]+|\b[A-UW-Z]\. ")
_PARTY = re.compile(r"\b(?:STATE|UNION|LTD|CO|INC|ORS|ANR|OTHERS|COMMISSIONER|OF|ET AL)\b")
_CITATION_LABEL = re.compile(r"(?i)citations?\b|cite as|reported (?:at|in|as)")
_ROLE = re.compile(
    r"[\s,.…-]*\b(?:(?:plaintiff|defendant|appellant|appellee|respondent|petitioner|claimant|applicant)"
    r"(?:s|\(s\))?(?: in error)?\b[\s,./-]*)+(?=$|v\.? )",
    re.IGNORECASE,
)
_COURT = re.compile(
    r"""(?:in\ the\ )? (?P<name> (?:[a-z.'’]+,?\ ){0,6} (?:court|tribunal|house\ of\ lords|privy\ council)
        (?:,?\ \(?(?:[a-z.'’&-]+|\d+(?:st|nd|rd|th|d))\)?){0,14} )""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_THIS_COURT = re.compile(
    r"\b(?:from|certiorari|error|certificate|on appeal|opinion|judge?ment|order|clerk|judge|et al|act|v|vs)\b",
    re.IGNORECASE,
)
_DECIDED = re.compile(
    r"(?:decided|filed|delivered|judge?ment|decision|pronounced|handed down|given)\b\D{0,12}$", re.IGNORECASE
)
_NOT_DECIDED = re.compile(
    r"(?:argued|heard|hearing|submitted|reserved|denied|amended|modified)\b\D{0,12}$", re.IGNORECASE
)
_LISTS_OTHER_CASES = re.compile(
    r"citator|cases? (?:cited|referred)|cited (?:by|in)|on appeal from|see\b|opinion below|reported below",
    re.IGNORECASE,
)
_COURT_OF_CITATION = {
    r" INSC |^AIR \d+ SC |^\(\d+\) .*\b(?:SCC|SCALE|JT) ": "Supreme Court of India",
    r"^\d+ U\.S\. ": "Supreme Court of the United States",
    r" UKSC ": "Supreme Court of the United Kingdom",
    r" UKHL ": "House of Lords",
    r" HCA ": "High Court of Australia",
}


def with_heading(case: Case) -> Case:
    """The case with whatever its reader left empty filled in from the head of its text."""
    lines = [" ".join(line.split()) for line in case.text[:_HEAD_CHARS].splitlines()]
    head = list(takewhile(lambda line: not _is_prose(line), filter(None, lines)))
    labelled = {match[1].lower(): match[2] for match in map(_LABELLED.match, reversed(head)) if match}
    own_lines = takewhile(lambda line: not _LISTS_OTHER_CASES.search(line), head)
    citations = tuple(dict.fromkeys([*citations_in("\n;".join(filter(_only_cites, own_lines))), *case.citations]))
    title = case.title or labelled.get("title") or labelled.get("case name") or _title(head)
    court = case.court or labelled.get("court") or _court(head, title) or _court_of(citations)
    return replace(case, title=_clean_title(title), court=court, date=case.date or _date(head), citations=citations)


def citations_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(citation.key for citation in scan_citations(text)))


def _only_cites(line: str) -> bool:
    """Whether a line gives citations with no more than a name, a date or a label: not "Followed in 88 U.S. 20"."""
    found = list(scan_citations(line))
    before = line[: found[0].start] if found else ""
    after = DATE.sub("", line[found[-1].end :]) if found else ""
    return (
        bool(found)
        and not re.search(r"\b[a-z]{2,}", after)
        and (before.upper() == before or _names_parties(before) or bool(_CITATION_LABEL.search(before)))
    )


def _names_parties(line: str) -> bool:
    is_sentence = any(
        word[0].islower() and word.strip(".,:") not in _SMALL_WORDS for word in _ROLE.sub("", line).split()
    ) or _SIGNAL.match(line)
    is_bench = " V. " in line and _BENCH.search(line) and not _PARTY.search(line)  # SUJATA V. MANOHAR, D.P. WADHWA
    return bool(_NAMES_PARTIES.fullmatch(line)) and len(line) < 300 and not is_sentence and not is_bench


def _is_prose(line: str) -> bool:
    words = line.split()
    plain = sum(word[0].islower() and word.rstrip(".,") not in _SMALL_WORDS for word in words)
    ends_sentence = line.endswith(".") and not _ROLE.search(line) and not DATE.search(line)
    return plain >= 5 or (plain >= 2 and ends_sentence and not line.startswith("("))


def _title(head: list[str]) -> str:
    for place, line in enumerate(head):
        if _VERSUS_LINE.fullmatch(line):
            sides = [_party(head[:place][::-1]), _party(head[place + 1 :])]
            return " v. ".join(sides) if all(sides) else ""
        if _names_parties(line):
            return line
    return ""


def _party(lines: list[str]) -> str:
    """The nearest line that is more than a party's role."""
    return next(filter(None, (_ROLE.sub("", line).strip(" ,;") for line in lines[:3])), "")


def _clean_title(title: str) -> str:
    cited = next(scan_citations(title), None)
    title = _ROLE.sub(" ", title[: cited.start] if cited else title)
    title = re.sub(r"\[\W?\d*\]|\(\d{4}\)$| on \d\d? \w+,? \d{4}$", "", " ".join(title.split())).strip(" ,;*")
    return re.sub(r"(?<=[A-Za-z]{5})\.$", "", title)  # a closing full stop, but not that of `Co.`


def _court(head: list[str], title: str) -> str:
    for line, following in zip(head, [*head[1:], ""], strict=False):
        match = _COURT.fullmatch(line)
        if match and not _NOT_THIS_COURT.search(line) and line.rstrip(".") not in title:
            continued = re.fullmatch(r"(?i)for the .*(?:circuit|district).*", following)
            return (f"{match['name']} {following}" if continued else match["name"]).rstrip(".")
    return ""


def _court_of(citations: tuple[str, ...]) -> str:
    found = (court for key in citations for pattern, court in _COURT_OF_CITATION.items() if re.search(pattern, key))
    return next(found, "")


def _date(head: list[str]) -> datetime.date | None:
    """The date that is labelled as the decision's, or else the first that stands by itself or closes a citation."""
    labelled, bare = [], []
    for line in head:
        for match in DATE.finditer(line):
            before, after = line[: match.start()], line[match.end() :]
            if _NOT_DECIDED.search(before):
                continue
            if _DECIDED.search(before):
                labelled.append(date_of(match))
            elif (before.endswith("(") and after == ")") or re.fullmatch(r"(?i)(dated?|\w+day)?\W*", before + after):
                bare.append(date_of(match))
    return next(filter(None, labelled or bare), None)
