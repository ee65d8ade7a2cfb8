"""The examples in each jurisdiction's file, and what a user's own file may get wrong."""

import pytest

from noteup.analyzers import NoteupError, Tokens, find_citations, find_provisions
from noteup.analyzers.cases.citations import scan_citations
from noteup.analyzers.jurisdictions.courts import court_of_citations, jurisdiction_of, standing_of
from noteup.analyzers.jurisdictions.jurisdiction import read_jurisdiction
from noteup.analyzers.jurisdictions.law import law_with

LAW = law_with()


def examples(kind):
    rows = [
        (name or "Kenya", *pair)
        for name, each in LAW.jurisdictions.items()
        for pair in getattr(each.examples, kind).items()
    ]
    return pytest.mark.parametrize(("name", "text", "expected"), rows, ids=[f"{row[0]}: {row[1]}" for row in rows])


@examples("citations")
def test_citations(name, text, expected):
    assert [each.key for each in find_citations(Tokens(f"As in {text}."), [LAW.scope(name)])] == expected
    assert [each.key for each in scan_citations(text, LAW.scope(name))] == expected


@examples("provisions")
def test_provisions(name, text, expected):
    assert [each.key for each in find_provisions(Tokens(f"{text}."), [LAW.scope(name)])[0]] == expected


@examples("courts")
def test_courts(name, text, expected):
    jurisdiction, court = court_of_citations(LAW, [each.key for each in scan_citations(text, LAW.scope(name))])
    assert (jurisdiction, court.name) == (name, expected)


def standing(court):
    return standing_of(LAW, jurisdiction_of(LAW, court, []), court, [])


@pytest.mark.parametrize(
    ("later", "earlier", "can_overrule"),
    [
        ("Supreme Court of the United States", "Supreme Court of Ohio", True),
        ("Supreme Court of Ohio", "Supreme Court of the United States", False),
        ("Supreme Court of Texas", "Ohio Court of Appeals", False),
        ("Supreme Court of West Virginia", "Supreme Court of Virginia", False),
        ("Court of Appeals of New York", "Supreme Court of New York", True),
        ("Supreme Court of New York", "Court of Appeals of New York", False),
        (
            "United States Court of Appeals for the Ninth Circuit",
            "United States District Court for the District of Oregon",
            True,
        ),
        (
            "United States Court of Appeals for the Fifth Circuit",
            "United States Court of Appeals for the Ninth Circuit",
            False,
        ),
        ("United States Court of Appeals for the Ninth Circuit", "Supreme Court of Oregon", False),
        ("High Court of Australia", "Supreme Court of Victoria", True),
        ("Supreme Court of Victoria", "Court of Appeal of Victoria", False),
        ("Supreme Court of India", "High Court of Judicature at Bombay", True),
        ("High Court of Delhi", "High Court of Judicature at Bombay", False),
        ("Supreme Court of British Columbia", "Supreme Court of Canada", False),
        ("Supreme Court of Ireland", "Court of Appeal in Northern Ireland", False),
        ("Court of Appeal of Kenya at Nairobi", "High Court of Kenya at Kisumu", True),
        ("Supreme Court of Uganda", "High Court of Kenya at Kisumu", False),
    ],
)
def test_a_court_overrules_only_within_its_own_system(later, earlier, can_overrule):
    assert standing(later).can_undo(standing(earlier), is_appeal=False) == can_overrule


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('date_order = "backwards"', "day first"),
        ('colour = "red"', "no key 'colour'"),
        ('courts = [{ name = "High Court" }]', "level is missing"),
        ('courts = [{ name = "High Court", level = "top" }]', "whole number"),
        ('reports = { "{year} {nam} {page}" = ["KLR"] }', "in braces"),
        ("codes = [{ cue = 'x', pattern = '(x', key = 'X' }]", "regular expression"),
        ("cite = {name}", "not valid TOML"),
    ],
)
def test_a_bad_line_is_named(line, problem):
    with pytest.raises(NoteupError, match=problem) as caught:
        read_jurisdiction(f'name = "Kenya"\n\n{line}\n', "mine.toml")
    assert "line 3" in str(caught.value)
