"""Finding the head of a text, and its court and citations."""

import re
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePosixPath

from noteup.analyzers.cases.citations import BLANK, citation_keys, scan_citations
from noteup.analyzers.jurisdictions.courts import court_of_citations, jurisdiction_of, standing_of
from noteup.analyzers.jurisdictions.jurisdiction import CourtEntry
from noteup.analyzers.jurisdictions.law import Law, Scope, law_with
from noteup.analyzers.jurisdictions.series import series_of
from noteup.analyzers.jurisdictions.united_states import UNITED_STATES
from noteup.indexer.case import Case

from .bench import find_judges, find_signature, judges_in, without_titles
from .cite import with_cite
from .dates import DATE, find_date
from .docket import find_docket
from .parties import clean_title, find_title, names_parties, plain_words

_HEAD_CHARS, _HEAD_LINES = 8000, 80
_NOTICE = re.compile(r"^ *NOT(?:E|ICE): .{0,700}?(?:\. *\n\s*(?=[A-Z]{4})|\n\s*\n(?!See ))", re.DOTALL | re.MULTILINE)
_CAPTION_LINE = re.compile(r"[A-Z ]{5,} [–—-] |(?i:(?:on writ of )?certiorari to|(?:on )?appeals? from) ")
_LABELLED = re.compile(
    r"(title|case (?:name|title|number|no)|(?:tribunal/)?court(?:/tribunal)?)\.?\s*:\s*[\"']?(.+?)[\"']?$",
    re.IGNORECASE,
)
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
    r"(?i)for the .*(?:circuit|district).*|.{0,30}\b(?:division|chamber|district)|(?:\w+ )?district of [a-z ]+"
    r"|\(\w+ (?:division|chamber)\)"
)
_SPECIALIST_COURT = re.compile(r"(?i)[a-z]+ court")  # within a division
_LISTS_OTHER_CASES = re.compile(
    r"(?i)citator|cases? (?:cited|referred)|cited (?:by|in)|on appeal from:|opinion below|reported below"
)
_HAS_LABEL = re.compile(r"(?:[A-Z][\w/()]* ){1,3}:")
_DIGIT = re.compile(r"\d")
_CITATION_LABEL = re.compile(r"(?i)citations?\b|cite as|reported (?:at|in|as)|^nos?\. ")
_LABELS = {"title": "title", "case name": "title", "case title": "title", "case number": "docket", "case no": "docket"}
_COUNTRY = re.compile(r"(?i)(?:the )?(?:federal )?republic of ([a-z]+(?: [a-z]+){0,2})")
_IN_A_FILE_NAME = re.compile(r"[_\s-]+")


def with_heading(case: Case, law: Law | None = None, source: str = "", collection: str = "") -> Case:
    """The case with its stated citations and judges read, and the rest filled in from the head of its text.

    `source` is the path of its file, and `collection` the jurisdiction to assume if nothing tells its own.
    """
    law, lines = law or law_with(), _lines(case.text)
    head = list(takewhile(lambda line: not _is_prose(line), lines[:_HEAD_LINES]))
    labels = (match for match in map(_LABELLED.match, reversed(head)) if match)
    labelled = {_LABELS.get(match[1].lower(), "court"): match[2] for match in labels}
    given = "" if case.title.endswith(" v.") else case.title  # publishers' markup can stop short
    title = given or labelled.get("title") or find_title(head) or case.title

    # The citations help to tell the jurisdiction, and that says what they mean.
    named_court = case.court or labelled.get("court") or _court(head, title)
    citations = _own_citations(case, head, source, law.scope())
    own = law.proper_name(case.jurisdiction) or jurisdiction_of(law, named_court, citations) or _country(law, head)
    is_foreign = citations and not any(map(law.series_in_key, citations))
    scope = law.scope(own or ("" if is_foreign else collection))
    citations = _own_citations(case, head, source, scope) if scope.name else citations
    citations = tuple(key for key in citations if key not in case.not_its_own)
    cited = court_of_citations(law, citations)
    court = (
        case.court
        or labelled.get("court")
        or (cited[1].name if cited and _says_more(cited[1], named_court) else named_court)
    )
    standing = standing_of(law, scope.name, court, citations)

    date = case.date or find_date(head, lines, _lines(case.text[-300:])[-4:], scope.own.date_order if own else "")
    signer, date = ("", date) if date else find_signature(case.text)
    judges = judges_in("; ".join(case.judges)) or find_judges(head, case.text, bool(title)) or judges_in(signer)
    case = replace(
        case,
        title=clean_title(title),
        court=court,
        date=date,
        citations=citations,
        judges=without_titles(judges, scope.own.judge_titles),
        docket=case.docket or find_docket(head, case.text) or labelled.get("docket", ""),
        jurisdiction=scope.name,
        region=standing.region,
        level=standing.level,
        is_jurisdiction_assumed=not own and not is_foreign,
    )
    return with_cite(case, scope, standing.abbreviation)


def _country(law: Law, head: list[str]) -> str:
    named = next(filter(None, map(_COUNTRY.fullmatch, head[:4])), None)
    return law.proper_name(named[1].title()) if named else ""


def _says_more(cited: CourtEntry, named: str) -> bool:
    """The two highest levels have one name each. Below them, a heading also gives the division."""
    return not named or cited.level <= 2


def _own_citations(case: Case, head: list[str], source: str, scope: Scope) -> tuple[str, ...]:
    own_lines = takewhile(lambda line: not _LISTS_OTHER_CASES.search(line), head)
    keys = citations_in("\n;".join([*(line for line in own_lines if _only_cites(line, scope)), *case.citations]), scope)
    cited = court_of_citations(scope.law, keys[:1])
    if cited and cited[1].reports and cited[0] == UNITED_STATES:  # any other series reports the court below
        return tuple(key for key in keys if series_of(key) in cited[1].reports or series_of(key) == "WL")
    return keys or _in_file_name(source, scope)


def _in_file_name(source: str, scope: Scope) -> tuple[str, ...]:
    """As in `2010_SGCA_1/report.md`. Only a court's neutral citation is unlikely to be there by chance."""
    path = PurePosixPath(source.replace("\\", "/").replace("::", "/"))
    for name in (path.stem, path.parent.name):
        words = _IN_A_FILE_NAME.sub(" ", re.sub(r"(?<=\d)(?=[A-Za-z]{3})|(?<=[A-Za-z]{3})(?=\d+$)", " ", name)).strip()
        year_last = re.sub(r"^(\D+) (\d{4}) ", r"\2 \1 ", words)  # ewca_civ_2020_12
        keys = citation_keys(year_last, [scope])
        if keys and (series := scope.law.series_in_key(keys[0])) and series.is_neutral:
            return (keys[0],)
    return ()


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
    plain = (
        0
        if _CAPTION_LINE.match(line) or _HAS_LABEL.match(line) or names_parties(re.sub(r"\(.*?\)", "", line))
        else plain_words(line)
    )
    return plain >= 5 and 3 * plain > line.count(" ") and not DATE.search(line[-25:])


def citations_in(text: str, scope: Scope | None = None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(citation.key for citation in scan_citations(text, scope) if BLANK not in citation.key))


def _only_cites(line: str, scope: Scope) -> bool:
    """Whether a line gives citations with no more than a name, a date or a label: not "Followed in 88 U.S. 20"."""
    if not (found := _DIGIT.search(line) and list(scan_citations(line, scope))):
        return False
    before, after = line[: found[0].start], DATE.sub("", line[found[-1].end :])
    is_introduced = before.upper() == before or names_parties(before) or _CITATION_LABEL.search(before)
    return bool(is_introduced) and not re.search(r"\b[a-z]{2,}", after)


def _court(head: list[str], title: str) -> str:
    for place, line in enumerate(head):
        match = _COURT.fullmatch(line)
        if match and not _NOT_THIS_COURT.search(line) and line.rstrip(".") not in title and plain_words(line) < 2:
            parts = list(takewhile(_COURT_GOES_ON.fullmatch, head[place + 1 : place + 2]))
            if line.lower().endswith((" of", " of the")):
                parts = head[place + 1 : place + 2]
            elif parts:
                parts += filter(_SPECIALIST_COURT.fullmatch, head[place + 2 : place + 3])
            return " ".join([match["name"], *parts]).rstrip(".")
    return ""
