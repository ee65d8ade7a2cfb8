"""How a case is cited in its own country, from its caption."""

import re
from dataclasses import replace

from titlecase import titlecase

from noteup.analyzers.cases.names import VERSUS, parties_of
from noteup.analyzers.jurisdictions.courts import court_of_citations
from noteup.analyzers.jurisdictions.law import Scope
from noteup.analyzers.jurisdictions.series import series_of, year_of
from noteup.indexer.case import Case

# Other parties, and what a party is.
_AFTER_FIRST_PARTY = re.compile(
    r"""(?ix) ,?\ et\ al\b.* | \ (?:and|&)\ (?:(?:an)?others?|ors|ano?r)\b.*
            | (?: ,\ (?!inc\b|ltd\b|l\.?l?\.?[cp]\b|n\.a|jr\b|[^,]*&) | \.\ same\b ) .*"""
)
_OWN_CASE = {word.lower(): word for word in "LLC L.L.C. LLP L.P. N.A. II III IV USA UK US rel. parte".split()}


def with_cite(case: Case, scope: Scope, court: str) -> Case:
    """`court` is its abbreviation, if it has one."""
    form = scope.own.cite or scope.law.jurisdictions[""].cite
    citation = _preferred(case, scope)
    year = str(case.date.year) if case.date else ""
    if court_of_citations(scope.law, [citation] if citation else []):
        court = ""  # the series says it
    cited_as = form.format(name="", citation=citation, court=court, year="" if _is_neutral(citation, scope) else year)
    if year and "{year}" not in form and not year_of(citation):
        cited_as += f" ({year})"
    cited_as = re.sub(r"\(\s*\)|,(?=\s*(?:\(|$))|(?<=\()\s|\s(?=\))", "", cited_as)
    cited_as = re.sub(r"\s+", " ", cited_as).rstrip()
    return replace(
        case, short_title=short_title(case.title, "v." if form.startswith("{name},") else "v"), cited_as=cited_as
    )


def _is_neutral(citation: str, scope: Scope) -> bool:
    return bool(citation and (series := scope.law.series_in_key(citation)) and series.is_neutral)


def _preferred(case: Case, scope: Scope) -> str:
    """The court's own reports in the order that its file lists them; else the first that the case gives."""
    cited = court_of_citations(scope.law, case.citations)
    order = [*cited[1].neutral, *cited[1].reports] if cited else []
    return min(case.citations, key=lambda key: [*order, series_of(key)].index(series_of(key)), default="")


def short_title(title: str, versus: str) -> str:
    """
    >>> short_title("LANE ET AL., CONSTITUTING THE BOARD v. CHILDREN'S HOSPITAL, INC. SAME v. MARSH", "v.")
    "Lane v. Children's Hospital, Inc."
    """
    parties = parties_of(title)
    if len(parties) < 2:
        return _cased(title) if _is_in_capitals(title) else title
    written = VERSUS.search(title)
    if written and written[0].strip() in ("v", "v."):
        versus = written[0].strip()
    second = re.sub(r"(?i)(?<=\.) same$", "", VERSUS.split(parties[1])[0])
    firsts = [_AFTER_FIRST_PARTY.sub("", party).strip() or party for party in (parties[0], second)]
    return f" {versus} ".join(map(_cased, firsts) if _is_in_capitals(" ".join(firsts)) else firsts)


def _is_in_capitals(title: str) -> bool:
    """Parties known only by their letters, as in "ABC v XYZ", stay so."""
    return 4 * sum(map(str.islower, title)) <= len(title) and bool(re.search("[A-Z]{4}", title))


def _cased(name: str) -> str:
    return str(titlecase(name.lower(), callback=lambda word, **_: _OWN_CASE.get(word.lower()))).replace(
        " Ex rel", " ex rel"
    )
