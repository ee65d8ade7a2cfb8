import pytest

from noteup.analyzers import Tokens, find_references
from noteup.analyzers.cases import treatments
from noteup.analyzers.cases.names import names_agree
from noteup.analyzers.structure.parts import find_parts
from noteup.search import Library

LANE = """Lane v. Marsh
Supreme Court of the United States
5 U.S. 88
Decided May 1, 1901.

JUSTICE HOLT delivered the opinion of the Court.

The landlord of a dwelling must keep the common stairs in repair. *89 He is not, however, an insurer of those who use them. *90 Affirmed.

JUSTICE GRAY, dissenting.

The tenant takes the premises as she finds them."""

BLOCK = "The landlord of a dwelling must keep the common stairs in repair. He is not, however, an insurer."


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
        ("Lane v. Marsh binds us till it is overruled by a larger bench.", "cited"),
        ("Lane v. Marsh binds us when a later case is overruled.", "cited"),
        ("Lane, supra, is clear. It is settled that a decision which is overruled is wiped out.", "cited"),
        ("Lane, supra, is wrong. It is to that extent overruled.", "overruled in part"),
        ("Lane v. Marsh stands overruled by a larger bench.", "doubted"),
        ("Lane, supra, is wrong. It is overruled to the extent that it differs.", "overruled in part"),
        ("We follow Lane v. Marsh.", "followed"),
        ("The trial court, on the authority of Lane v. Marsh, dismissed.", "cited"),
        ("The trial court erred, and following Lane v. Marsh we reverse it.", "followed"),
        ("Lane v. Marsh can no longer be deemed a controlling authority.", "doubted"),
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
        (
            'He is "an insurer of all who come." Lane v. Marsh District No. 3 of Kent, 5 U.S. 88.',
            "misquoted",
            "those who",
        ),
        ("May v. Marsh, 5 U.S. 88.", "name-mismatch", "Lane v. Marsh"),
        ("Quill v. Verey, 5 U.S. 89.", "name-mismatch", "within Lane v. Marsh"),
        ("Quill v. Verey, 5 U.S. 90.", "not-in-index", ""),
        ("Lane v. Marsh, 5 U.S. 88 (1910).", "found", "decided in 1901"),
        ('"He is . . . an insurer of those who use them." Lane v. Marsh, 5 U.S. 88.', "found", "leaves out “not”"),
        (
            'The Court held that he "may leave every lamp unlit" at night. Lane v. Marsh, 5 U.S. 88.',
            "misquoted",
            "Nothing",
        ),
        ('She "takes the premises as she finds them" in law, Lane v. Marsh, 5 U.S. 88.', "not-the-majority", "dissent"),
        (
            'She "takes the premises as she finds them" in law.[1]\n\n[1] Lane v. Marsh, 5 U.S. 88.',
            "not-the-majority",
            "dissent",
        ),
        (
            'Her plea that she "never saw any warning sign" fails. See Lane v. Marsh, 5 U.S. 88.',
            "found",
            "Nothing like",
        ),
        (
            'Unlike the dissent below, this Court has held: "The tenant takes the premises." Lane v. Marsh, 5 U.S. 88.',
            "not-the-majority",
            "dissent",
        ),
        ('Justice Gray, dissenting, wrote: "The tenant takes the premises." Lane v. Marsh, 5 U.S. 88.', "found", ""),
        (f"The rule is this:\n\n{BLOCK}\n\nLane v. Marsh, 5 U.S. 88.", "found", ""),
        (
            f"The rule is this:\n\n{BLOCK.replace('must', 'should')}\n\nLane v. Marsh, 5 U.S. 88.",
            "misquoted",
            "must keep",
        ),
        (
            f"Lane v. Marsh, 5 U.S. 88, says:\n\n{BLOCK.replace('must', 'should')}\n\nSo it is.",
            "misquoted",
            "must keep",
        ),
        ("Quill v. Verey, 6 U.S. 12.", "not-in-index", ""),
    ],
)
def test_checking_a_draft(build, noteup, rows, draft, status, evidence):
    index = build({"lane": LANE}, models=False)
    (row,) = rows("check-draft", index, "-", stdin=draft)
    assert row["status"] == status and evidence in row["evidence"] and bool(evidence) == bool(row["evidence"])
    assert "to 1901-05-01" in noteup("check-draft", index, "-", stdin=draft).stderr


def test_a_draft_that_cites_an_overruled_case(sample_index):
    (check,) = Library(sample_index).check_draft("See Aldous v. Crane [1985] THSC 2.")
    assert check.status == "overruled" and "Aldous v. Crane is overruled." in check.evidence


@pytest.mark.parametrize(
    ("draft", "statuses"),
    [
        (
            'Lane v. Marsh, 5 U.S. 88, says he "must keep the common stairs." Pike v. Crane, 9 U.S. 1 (1950), is different.',
            ["found", "found"],
        ),
        (
            'Lane v. Marsh, 5 U.S. 88, says he "must keep the common stairs." See also Osei v. Ward, 7 U.S. 1.',
            ["found", "not-in-index"],
        ),
        (
            'Lane v. Marsh, 5 U.S. 88, says he "must sweep the common stairs." See also Pike v. Crane, 9 U.S. 1.',
            ["misquoted", "found"],
        ),
        (
            'Lane v. Marsh, 5 U.S. 88, is old. "The lamp was broken then." Pike v. Crane, 9 U.S. 1.',
            ["found", "misquoted"],
        ),
        (
            "Lane v. Marsh, 5 U.S. 88. Quill v. Verey, 5 U.S. 88. Lane, 5 U.S. at 89.",
            ["found", "name-mismatch", "found"],
        ),
        (
            'Osei v. Ward, 7 U.S. 1 (a "wholly unlit common stair"); Lane v. Marsh, 5 U.S. 88.',
            ["not-in-index", "found"],
        ),
        ('[1] The lease says "the tenant shall keep it lit."\n\n[2] Lane v. Marsh, 5 U.S. 88.', ["found"]),
        (
            'Lane v. Marsh, 5 U.S. 88, unlike Pike v. Crane, 9 U.S. 1, says he "must keep the common stairs."',
            ["found", "found"],
        ),
        ('He is not "an insurer of those who use them." Lane v. Marsh, 5 U.S. 88, 88, 89.', ["found"]),
        ("Lane v. Marsh, 5 U.S. 88, 2 S. Ct. 11. See 2 S. Ct. at 12.", ["found"]),
        ("Pike v. Crane, 9 U.S. 1 (1890).", ["not-in-index"]),
        ("Oduya v. United States [2020] UKSC 4 at [12]. Oduya at [99].", ["found", "wrong-page"]),
    ],
)
def test_each_citation_answers_for_its_own_words(build, draft, statuses):
    oduya = "Oduya v. U.S.\n[2020] UKSC 4\n\n" + "\n\n".join(f"{n}. The rent was paid late." for n in range(1, 13))
    library = Library(build({"lane": LANE, "pike": later(""), "oduya": oduya}, models=False))
    assert [check.status for check in library.check_draft(draft)] == statuses


def test_a_match_by_name_alone_says_so(build):
    (check,) = Library(build({"pike": later("")}, models=False)).check_draft("Pike v. Crane, 9 U.S. 1 (1950).")
    assert check.statuses == ["found"] and "Only the name" in check.evidence


@pytest.mark.parametrize(
    ("written", "title", "agree"),
    [
        ("Dept. v. Marsh", "Highway Department v. Marsh", True),
        ("Lane v. Commissioners", "Lane v. Board of Comm'rs", True),
        ("DeLane v. Marsh", "De Lane v. Marsh", True),
        ("Lane v. National Grain Board", "Lane v. NGB", True),
        ("Lane v. R.F.C.", "Lane v. Rural Finance Corp.", True),
        ("Dent v. Marsh", "Dumont v. Marsh", False),
        ("Lane v. Mash", "Lane v. Moss Side Parish", False),
    ],
)
def test_names_as_they_are_abbreviated(written, title, agree):
    assert names_agree(written, title) == agree


def test_an_order_cited_with_a_case_does_not_take_its_length(build):
    text = "Lane v. Marsh\n5 U.S. 88\n5 U.S. 600\n\n" + "The rent was late and the roof let in rain. " * 300
    (check,) = Library(build({"lane": text}, models=False)).check_draft("Quill v. Verey, 5 U.S. 601.")
    assert check.status == "not-in-index"


@pytest.mark.parametrize("form", ["We overrule {}.", "{} are overruled."])
def test_a_long_list_of_overrulings_is_read_whole_at_a_bounded_cost_for_each(monkeypatch, form):
    real, lengths = treatments._treatment, []
    monkeypatch.setattr(
        treatments, "_treatment", lambda masked, *rest: lengths.append(len(masked)) or real(masked, *rest)
    )
    tokens = Tokens(form.format("; ".join(f"Lane v. Marsh, 5 U.S. {page}" for page in range(1, 2001))))
    assert [each.kind for each in treatments.find_treatments(tokens, find_parts(tokens))] == ["overruled"] * 2000
    assert max(lengths) < 100
