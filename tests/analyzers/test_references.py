import pytest

from noteup.analyzers import Tokens
from noteup.analyzers.cases.references import find_references

LANE = "See Lane v. Marsh, 612 F.3d 410, 412 (2d Cir. 2010). "


def references(text):
    return find_references(Tokens(text))


@pytest.mark.parametrize(
    ("after", "key", "pages"),
    [
        ("It follows. 612 F.3d at 413.", "612 F.3d 410", (413, 413)),
        ("Lane, 612 F.3d at 413-15.", "612 F.3d 410", (413, 415)),
        ("Lane, supra note 1, at 414.", "612 F.3d 410", (414, 414)),
        ("Pike v. Crane, 5 U.S. 88 (1801) (citing Harlow v. Ames, 2 U.S. 7). Id. at 91.", "5 U.S. 88", (91, 91)),
    ],
)
def test_a_short_form_means_its_own_case(after, key, pages):
    last = references(LANE + after)[-1]
    assert (last.keys, last.pages, last.is_full) == ((key,), pages, False)


@pytest.mark.parametrize("source", ["Compl. ¶ 12.", "42 U.S.C. § 1983.", "Ames, Rent, 44 Harv. L. Rev. 100 (1930)."])
def test_id_after_another_source_is_no_case(source):
    assert len(references(f"{LANE}{source} Id. at 14.")) == 1


@pytest.mark.parametrize("pin", ["at [12]-[14]", "[12]–[14]", "at paras 12-14", "¶¶ 12-14"])
def test_paragraph_pins(pin):
    assert references(f"Lane v Marsh [2019] UKSC 41 {pin}.")[0].paragraphs == (12, 14)


def test_a_defined_name_is_followed():
    found = references(
        "Lane Holdings Ltd v Marsh [2010] SGCA 4 (“the Harbour Appeal”) governs. See Harbour Appeal at [9]."
    )
    assert (found[-1].keys, found[-1].paragraphs) == (("[2010] SGCA 4",), (9, 9))


@pytest.mark.parametrize(
    "name",
    [
        "Merrill Lynch, Pierce, Fenner & Smith, Inc. v. Lane",
        "Nat'l Ass'n of Lessors v. Dep't of Agric.",
        "Tan s/o Lim v Public Prosecutor and another appeal",
        "Over & Above Ltd v Marsh",
        "In re Lane Holdings, Inc.",
    ],
)
def test_whole_names(name):
    assert references(f"The rule is old. See {name}, 612 F.3d 410.")[0].name == name


def test_a_place_is_no_short_name():
    assert len(references("See Michigan v. Lane Trust, 286 U.S. 334. They drove to Detroit, Michigan, that day.")) == 1
