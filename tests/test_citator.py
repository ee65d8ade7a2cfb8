import pytest

from noteup.analyzers import Tokens, find_references
from noteup.search import Library

LANE = """Lane v. Marsh
Supreme Court of the United States
5 U.S. 88
Decided May 1, 1901.

JUSTICE HOLT delivered the opinion of the Court.

The landlord of a dwelling must keep the common stairs in repair. *89 He is not, however, an insurer of those who use them. *90 Affirmed.

JUSTICE GRAY, dissenting.

The tenant takes the premises as she finds them."""


def later(sentence, court="Supreme Court of the United States", opening="PER CURIAM."):
    return f"Pike v. Crane\n{court}\nDecided May 1, 1950.\n\n{opening}\n\nThe tenant fell. She relies on Lane v. Marsh, 5 U.S. 88, and on Osei v. Ward, 7 U.S. 1. {sentence}"


def test_parallels_pins_and_short_forms():
    text = "Lane v. Marsh, 5 U.S. 88, 90, 2 S. Ct. 11 (1901). Cf. Osei v. Ward, 7 U.S. 1; 9 F.2d 4. Lane, supra, at 89. Ibid. See 7 U.S., at 3."
    assert [(each.keys, each.pages and each.pages[0]) for each in find_references(Tokens(text))] == [
        (("5 U.S. 88", "2 S. Ct. 11"), 90),
        (("7 U.S. 1",), None),
        (("9 F.2d 4",), None),
        (("5 U.S. 88", "2 S. Ct. 11"), 89),
        (("5 U.S. 88", "2 S. Ct. 11"), None),
        (("7 U.S. 1",), 3),
    ]


@pytest.mark.parametrize(
    ("sentence", "treatment"),
    [
        ("Lane v. Marsh is overruled.", "overruled"),
        ("We now overrule Lane, supra.", "overruled"),
        ("Lane, supra, was wrong. That case must be, and it is, overruled.", "overruled"),
        ("To the extent that Lane holds otherwise, it is overruled.", "overruled in part"),
        ("Osei v. Ward cannot stand with Lane v. Marsh and is overruled.", "cited"),
        ("The objection, founded on Lane v. Marsh, is overruled.", "cited"),
        ("We are asked whether Lane v. Marsh should be overruled.", "cited"),
        ("Lane v. Marsh is not overruled.", "cited"),
        ("We do not overrule Lane v. Marsh.", "cited"),
        ("We follow Lane v. Marsh.", "followed"),
        ("Lane v. Marsh is plainly distinguishable.", "distinguished"),
        ("We doubt whether Lane v. Marsh was right.", "doubted"),
        ("We question the soundness of Lane v. Marsh.", "doubted"),
        ("\n\nJUSTICE GRAY, dissenting.\n\nLane v. Marsh should be overruled.", "doubted"),
        ("\n\nJUSTICE GRAY, dissenting.\n\nIn my view Lane v. Marsh must be overruled.", "doubted"),
    ],
)
def test_treatments(build, sentence, treatment):
    library = Library(build({"lane": LANE, "pike": later(sentence)}, models=False))
    (citing,) = library.cited_by("lane")
    assert citing.treatment + " in part" * citing.in_part == treatment
    assert library.case("lane").flag == (treatment if "overruled" in treatment else "")


def test_the_latest_citing_cases_come_with_any_that_overrules(build):
    sentences = {"a": "Lane v. Marsh is overruled.", "b": "See Lane v. Marsh.", "c": "We follow Lane v. Marsh."}
    library = Library(build({"lane": LANE} | {name: later(each) for name, each in sentences.items()}, models=False))
    assert [each.case.id for each in library.cited_by("lane", latest=1)] == ["a", "c"]
    assert library.times_cited("lane") == len(library.cited_by("lane")) == 3


def test_a_lower_court_cannot_overrule(build):
    library = Library(
        build(
            {"lane": LANE, "pike": later("Lane v. Marsh is overruled.", "United States District Court")}, models=False
        )
    )
    assert (library.cited_by("lane")[0].treatment, library.case("lane").flag) == ("doubted", "")


def test_a_case_indexed_later_is_found_by_those_that_cited_it(build, rows):
    build({"pike": later("Lane v. Marsh is overruled.")}, models=False)
    index = build({"lane": LANE}, models=False)
    assert [(row["id"], row["sentence"]) for row in rows("cited-by", index, "5 U. S. 88")] == [
        ("pike", "Lane v. Marsh is overruled.")
    ]
    assert rows("search", index, "insurer")[0]["flag"] == "overruled"


def test_a_publishers_list_of_later_cases_is_not_read_as_links(build):
    index = build(
        {
            "a": "AIR 1954 SC 18\nCITATOR INFO :\nR 1963 SC 692 (16)\nThe appeal fails for all the reasons given.",
            "b": "AIR 1963 SC 692\nIt is so.",
        },
        models=False,
    )
    assert Library(index).cited_by("b") == []


def test_the_samples_history(sample_index):
    library = Library(sample_index)
    assert {name: flag for name in library.catchphrases() if (flag := library.case(name).flag)} == {
        "aldous-v-crane": "overruled",
        "state-v-corrigal": "overruled",
        "stannard-court-v-novak": "reversed",
    }


@pytest.mark.parametrize(
    ("draft", "status", "evidence"),
    [
        ("Lane v. Marsh, 5 U.S. 88 (1901).", "found", ""),
        ('He "must keep the common stairs in repair." Lane v. Marsh, 5 U.S. 88, 88.', "found", ""),
        ("“[T]he landlord . . . must keep the [shared] stair[way] in repair”. Lane v. Marsh, 5 U.S. 88.", "found", ""),
        (
            'In Lane v. Marsh, 5 U.S. 88, the Court said he "must keep the common stairs well lit".',
            "misquoted",
            "must keep the common stairs in repair",
        ),
        ('He is "an insurer of all who come." Lane v. Marsh, 5 U.S. 88.', "misquoted", "an insurer of those who"),
        ('She "takes the premises as she finds them." Lane v. Marsh, 5 U.S. 88.', "not-the-majority", "dissent"),
        ('She "takes the premises as she finds them." Lane v. Marsh, 5 U.S. 88 (Gray, J., dissenting).', "found", ""),
        ('He is not "an insurer of those who use them." Lane v. Marsh, 5 U.S. 88, 90.', "wrong-page", "page 89"),
        ("Lane v. Marsh, 5 U.S. 88, 140.", "wrong-page", "88"),
        ("Lane v. Marsh, 5 U.S. 89.", "wrong-page", "5 U.S. 88"),
        ("Quill v. Marsh, 5 U.S. 88.", "name-mismatch", "Lane v. Marsh"),
        ("Quill v. Verey, 6 U.S. 12.", "not-in-index", ""),
    ],
)
def test_checking_a_draft(build, noteup, rows, draft, status, evidence):
    index = build({"lane": LANE}, models=False)
    (row,) = rows("check-draft", index, "-", stdin=draft)
    assert row["status"] == status and evidence in row["evidence"]
    assert "to 1901-05-01" in noteup("check-draft", index, "-", stdin=draft).stderr


def test_a_draft_that_cites_an_overruled_case(sample_index):
    (check,) = Library(sample_index).check_draft("See Aldous v. Crane [1985] THSC 2.")
    assert check.status == "overruled" and "Aldous v. Crane is overruled." in check.evidence
