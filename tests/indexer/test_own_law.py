"""What an index learns of its collection's law: from the cases, and from the user's two files."""

import re
from pathlib import Path

import pytest

from noteup.indexer import read_file
from noteup.search import Library

DOCS = (Path(__file__).parents[2] / "docs/jurisdictions.md").read_text("utf-8")


def judgment(title, citation, court, date, reasons="The appeal is dismissed."):
    return f"{title}\n\n{citation}\n\nDecision Date : {date}\n\nTribunal/Court : {court}\n\nTan J:\n\n1\t{reasons}\n"


APPEAL = judgment("Lim v Marsh Pte Ltd", "[2010] SGCA 41", "Court of Appeal", "3 Dec ember 2010")
TRIAL = judgment("Lim v Marsh Pte Ltd", "[2010] SGHC 9", "High Court", "8 July 2010", "The claim fails.")


def later(reasons):
    return judgment("Ong v Teo", "[2012] SGHC 5", "High Court", "9 January 2012", reasons)


def citing(index, case):
    return [each.case.id for each in Library(index).cited_by(case)]


def test_a_law_report_is_joined_by_name_and_year(build):
    index = build({"lim": APPEAL, "ong": later("We follow Lim v Marsh Pte Ltd [2011] 1 SLR 150 at [4].")}, models=False)
    case = Library(index).case("[2011] 1 SLR 150")
    assert (case.id, case.jurisdiction, str(case.date)) == ("lim", "Singapore", "2010-12-03")
    assert case.cite == "Lim v Marsh Pte Ltd [2010] SGCA 41" and citing(index, "lim") == ["ong"]


@pytest.mark.parametrize("cited", ["[1994] 1 SLR 150", "[2011] 4 SLR 150", "[2011] 1 AC 150", "[2010] SGCA 14"])
def test_a_name_does_not_link_against_its_citation(build, cited):
    index = build({"lim": APPEAL, "ong": later(f"We follow Lim v Marsh Pte Ltd {cited}.")}, models=False)
    assert citing(index, "lim") == []


@pytest.mark.parametrize(
    ("written", "expected"), [("[2011] 1 SLR 150", []), ("[2010] SGCA 41, [2011] 1 SLR 150", ["ong", "teo"])]
)
def test_a_trial_and_its_appeal_are_told_apart_only_by_a_parallel(build, written, expected):
    other = judgment("Teo v Yap", "[2013] SGHC 1", "High Court", "2 January 2013", "See [2011] 1 SLR 150.")
    texts = {"lim": APPEAL, "trial": TRIAL, "ong": later(f"We follow Lim v Marsh Pte Ltd {written}."), "teo": other}
    index = build(texts, models=False)
    assert (sorted(citing(index, "lim")), citing(index, "trial")) == (expected, [])


@pytest.mark.parametrize(("citation", "flag"), [("[2012] SGCA 5", "overruled"), ("[2012] UKSC 5", "")])
def test_a_court_overrules_only_within_its_own_system(build, citation, flag):
    court = "Court of Appeal" if "SG" in citation else "Supreme Court"
    overruling = judgment("Ong v Teo", citation, court, "9 May 2012", "Lim v Marsh Pte Ltd [2010] SGHC 9 is overruled.")
    assert Library(build({"trial": TRIAL, "ong": overruling}, models=False)).case("trial").flag == flag


def test_the_documented_corrections_apply_and_can_be_taken_back(build, noteup):
    index = build({"lane": "The rent is due.", "pike": "Pike v Crane\n\n[1990] THHC 7\n\nThe lease is void."}, False)
    told = noteup("index", index.parent / "other", index.parent / "cases").stderr
    assert "1 without a citation" in told and "2 without a date" in told
    (index / "corrections.csv").write_text(re.search(r"```csv\n(.*?)```", DOCS, re.DOTALL)[1])
    assert noteup("upgrade", index).exit_code == 0
    library = Library(index)
    assert library.case("[1999] 2 TLR 45").cite == "Lane v Marsh [1998] THCA 3"
    assert library.case("pike").citations == ()
    (index / "corrections.csv").unlink()
    noteup("upgrade", index)
    assert (Library(index).case("lane").title, Library(index).case("pike").citations) == ("", ("[1990] THHC 7",))


def test_the_documented_jurisdiction_applies(build, noteup):
    text = "Lane v Marsh\n\n[1998] THCA 3\n\nDate: 03/04/1998\n\nUnder s 4 of the RTA, see [1990] 2 Thorn LR 5."
    index = build({"lane": text}, models=False)
    (index / "jurisdiction.toml").write_text(re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1])
    assert noteup("upgrade", index).exit_code == 0
    library = Library(index)
    case = library.case("lane")
    assert (case.court, str(case.date)) == ("Court of Appeal of Thornmere", "1998-04-03")
    assert list(case.statutes) == ["Residential Tenancies Act § 4"]
    assert [hit.id for hit in library.search('cites:"[1990] 2 ThLR 5"')] == ["lane"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("corrections.csv", "id,date\nlim,3/4/2010\n"),
        ("corrections.csv", "id,citations\nlim,the big one\n"),
        ("jurisdiction.toml", 'name = "Thornmere"\ndate_order = "backwards"\n'),
        ("corrections.csv", 'id,title\nlim,"Lim v Marsh\nong,Ong v Teo\n'),
        ("jurisdiction.toml", 'name = "Thornmere"\nenactments = { not_cases = ["TLJ"] }\n'),
        ("jurisdiction.toml", 'name = "Thornmere"\nreporters = []\n'),
        ("jurisdiction.toml", 'name = "Thornmere"\ncite = unquoted\n'),
    ],
)
def test_a_bad_line_is_named_and_changes_nothing(build, noteup, name, text):
    index = build({"lim": APPEAL}, models=False)
    (index / name).write_text(text)
    before = sorted(index.iterdir())
    result = noteup("upgrade", index)
    assert result.exit_code == 1 and name in result.stderr and "line 2" in result.stderr
    assert sorted(index.iterdir()) == before


LABELS = "**Case Number** :Suit No 1\n\n**Tribunal/Court** :High Court\n\n**Coram** :Lee Ann JA; V K Menon JA\n\nNo."
LONG = "Lim and another (personal representatives of the estate of Lim Ah Moy, deceased) v"


@pytest.mark.parametrize(
    ("head", "title"),
    [
        (f"# {LONG}\n\n[2010] SGHC 9\n\n# Marsh Pte Ltd", f"{LONG} Marsh Pte Ltd"),
        ("# 1.\n\n[2010] SGHC 9\n\n(b)\n\n# The “Harbour Star”", "The “Harbour Star”"),
        ("# Lim v Marsh\n\n# Judgment", "Lim v Marsh"),
        ("[2010] SGHC 9", ""),
    ],
)
def test_the_title_of_a_converted_pdf(tmp_path, head, title):
    (tmp_path / "case.md").write_text(f"{head}\n\n{LABELS}", "utf-8")
    assert read_file(tmp_path / "case.md").title == title


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("REPUBLIC OF KENYA\nIN THE COURT OF APPEAL\nLane v Republic [2010] eKLR", {"jurisdiction": "Kenya"}),
        ("Lane v Republic [2010] eKLR", {"title": "Lane v Republic"}),
        ("Citation: R. v. Lane, 2016 SCC 27\nDate: 20160708", {"title": "R. v. Lane", "date": "2016-07-08"}),
        ("Lane v Marsh\nON FRIDAY, THE 12TH DAY OF JUNE, 2015", {"date": "2015-06-12"}),
        ("Lane v Marsh\nDated and delivered at Kisumu this 17th day of May, 1989.", {"date": "1989-05-17"}),
        ("THE PEOPLE, Plaintiff and Respondent, v. LANE, Defendant and Appellant.", {"title": "THE PEOPLE v. LANE"}),
        (
            "UNITED STATES DISTRICT COURT\nSOUTHERN DISTRICT OF NEW YORK\nLane v. Marsh\n"
            "No. 02 Civ. 1243, 2003 WL 22508849\nDecided October 22, 2003",
            {"docket": "02 Civ. 1243", "cite": "Lane v. Marsh, 2003 WL 22508849 (S.D.N.Y. 2003)"},
        ),
    ],
)
def test_captions_of_many_countries(tmp_path, text, expected):
    (tmp_path / "case.txt").write_text(text, "utf-8")
    case = read_file(tmp_path / "case.txt")
    assert {name: str(getattr(case, name)) for name in expected} == expected


@pytest.mark.parametrize(("series", "flag"), [("KESC", "overruled"), ("UGSC", ""), ("UKSC", "")])
def test_countries_with_no_file_are_kept_apart(build, series, flag):
    earlier = judgment("Lane v Marsh", "[2010] KECA 8", "Court of Appeal", "9 May 2010")
    text = judgment("Ong v Teo", f"[2018] {series} 3", "Supreme Court", "9 May 2018", "We overrule [2010] KECA 8.")
    assert Library(build({"lane": earlier, "ong": text}, models=False)).case("lane").flag == flag


@pytest.mark.parametrize(("year", "status"), [(2010, "found"), (1995, "not-in-index")])
def test_a_year_beside_a_name_must_fit(build, year, status):
    library = Library(build({"lim": APPEAL}, models=False))
    assert [each.status for each in library.check_draft(f"See Lim v Marsh Pte Ltd [{year}] eKLR.")] == [status]


def test_a_learned_parallel_can_be_struck_out(build, noteup):
    index = build({"lim": APPEAL, "ong": later("We follow Lim v Marsh Pte Ltd [2011] 1 SLR 150.")}, models=False)
    (index / "corrections.csv").write_text("id,citations,jurisdiction\nlim,–[2011] 1 SLR 150,\nong,,uk\n", "utf-8")
    noteup("upgrade", index)
    assert (citing(index, "lim"), Library(index).case("ong").jurisdiction) == ([], "United Kingdom")
