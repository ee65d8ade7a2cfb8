"""Finding the head of a text, and its court and citations."""

import re
from dataclasses import replace
from itertools import takewhile

from noteup.analyzers.cases.citations import scan_citations
from noteup.indexer.case import Case

from .bench import find_judges, find_signature, judges_in
from .dates import DATE, find_date
from .docket import find_docket
from .parties import clean_title, find_title, names_parties, plain_words

_HEAD_CHARS, _HEAD_LINES = 8000, 80
_NOTICE = re.compile(r"^ *NOT(?:E|ICE): .{0,700}?(?:\. *\n\s*(?=[A-Z]{4})|\n\s*\n(?!See ))", re.DOTALL | re.MULTILINE)
_CAPTION_LINE = re.compile(r"[A-Z ]{5,} [–—-] |(?i:(?:on writ of )?certiorari to|(?:on )?appeals? from) ")
_LABELLED = re.compile(r"(title|case name|court)\s*:\s*[\"']?(.+?)[\"']?$", re.IGNORECASE)
_COURT = re.compile(
    r"""(?:in\ the\ )? (?P<name> (?:[a-z.'’]+,?\ ){0,6} (?:court|tribunal|house\ of\ lords|privy\ council)
        (?:,?\ \(?(?:[a-z.'’&-]+|\d+(?:st|nd|rd|th|d))\)?){0,14} )""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_THIS_COURT = re.compile(
    r"(?i)\b(?:from|certiorari|error|certificate|on appeal|against|opinion|judge?ment|order|clerk|judge"
    r"|et al|act|v|vs|this)\b|supreme court of judicature$|^(?:the|by the) court"
)
_COURT_GOES_ON = re.compile(
    r"(?i)for the .*(?:circuit|district).*|.{0,30}\b(?:division|chamber|district)|\(\w+ (?:division|chamber)\)"
)
_SPECIALIST_COURT = re.compile(r"(?i)[a-z]+ court")  # within a division
_LISTS_OTHER_CASES = re.compile(
    r"(?i)citator|cases? (?:cited|referred)|cited (?:by|in)|on appeal from:|opinion below|reported below"
)
_DIGIT = re.compile(r"\d")
_CITATION_LABEL = re.compile(r"(?i)citations?\b|cite as|reported (?:at|in|as)")
_COURT_OF_CITATION = {
    r" INSC |^AIR \d+ SC |^\(\d+\) .*\b(?:SCC|SCALE|JT) ": "Supreme Court of India",
    r"^\d+ U\.S\. ": "Supreme Court of the United States",
    r" UKSC ": "Supreme Court of the United Kingdom",
    r" UKPC ": "Judicial Committee of the Privy Council",
    r" UKHL ": "House of Lords",
    r" EWCA Civ ": "Court of Appeal (Civil Division)",
    r" EWCA Crim ": "Court of Appeal (Criminal Division)",
    r" HCA ": "High Court of Australia",
    r" NSWCCA ": "New South Wales Court of Criminal Appeal",
}
_WRITES_DAY_FIRST = re.compile(r"^\[\d{4}\] (?:UK|EW|EAT|NSW|HCA|INSC)|^AIR ")


def with_heading(case: Case) -> Case:
    """The case with its stated citations and judges read, and the rest filled in from the head of its text."""
    case = replace(case, citations=citations_in("; ".join(case.citations)), judges=judges_in("; ".join(case.judges)))
    lines = _lines(case.text)
    head = list(takewhile(lambda line: not _is_prose(line), lines[:_HEAD_LINES]))
    labelled = {match[1].lower(): match[2] for match in map(_LABELLED.match, reversed(head)) if match}
    own_lines = takewhile(lambda line: not _LISTS_OTHER_CASES.search(line), head)
    citations = tuple(dict.fromkeys([*citations_in("\n;".join(filter(_only_cites, own_lines))), *case.citations]))
    given = "" if case.title.endswith(" v.") else case.title  # publishers' markup can stop short
    title = given or labelled.get("title") or labelled.get("case name") or find_title(head) or case.title
    date = case.date or find_date(
        head, lines, _lines(case.text[-300:])[-4:], day_first=any(map(_WRITES_DAY_FIRST.search, citations))
    )
    signer, date = ("", date) if date else find_signature(case.text)
    return replace(
        case,
        title=clean_title(title),
        court=case.court or labelled.get("court") or _court_of(citations) or _court(head, title),
        date=date,
        citations=citations,
        judges=case.judges or find_judges(head, case.text, has_title=bool(title)) or judges_in(signer),
        docket=case.docket or find_docket(head, case.text),
    )


def _lines(text: str) -> list[str]:
    """Without blank ones and rules. A label that ends a line is joined to its value."""
    top = _NOTICE.sub("", text[:_HEAD_CHARS]) if "NOT" in text[:1000] else text[:_HEAD_CHARS]
    lines: list[str] = []
    for line in top.splitlines():
        if line := " ".join(line[:500].split()).strip("_*= "):
            if (
                lines
                and lines[-1].endswith(":")
                and len(lines[-1]) < 30
                and not lines[-1].lower().startswith(("between", "b e t"))
            ):
                lines[-1] += f" {line}"
            elif line.strip("- "):
                lines.append(line)
    return lines


def _is_prose(line: str) -> bool:
    plain = 0 if _CAPTION_LINE.match(line) else plain_words(line)
    return plain >= 5 and 3 * plain > line.count(" ") and not DATE.search(line[-25:])


def citations_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(citation.key for citation in scan_citations(text)))


def _only_cites(line: str) -> bool:
    """Whether a line gives citations with no more than a name, a date or a label: not "Followed in 88 U.S. 20"."""
    if not (found := _DIGIT.search(line) and list(scan_citations(line))):
        return False
    before, after = line[: found[0].start], DATE.sub("", line[found[-1].end :])
    is_introduced = before.upper() == before or names_parties(before) or _CITATION_LABEL.search(before)
    return bool(is_introduced) and not re.search(r"\b[a-z]{2,}", after)


def _court(head: list[str], title: str) -> str:
    for place, line in enumerate(head):
        match = _COURT.fullmatch(line)
        if match and not _NOT_THIS_COURT.search(line) and line.rstrip(".") not in title and plain_words(line) < 2:
            parts = list(takewhile(_COURT_GOES_ON.fullmatch, head[place + 1 : place + 2]))
            if parts:
                parts += filter(_SPECIALIST_COURT.fullmatch, head[place + 2 : place + 3])
            return " ".join([match["name"], *parts]).rstrip(".")
    return ""


def _court_of(citations: tuple[str, ...]) -> str:
    found = (court for key in citations for pattern, court in _COURT_OF_CITATION.items() if re.search(pattern, key))
    return next(found, "")
