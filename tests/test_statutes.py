import pytest

from noteup.analyzers import Tokens, find_provisions

IPC, CRPC = "Indian Penal Code", "Code of Criminal Procedure"


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("under s. 302 of the Indian Penal Code.", [f"{IPC} § 302"]),
        ("Section 302 read with Section 34, I.P.C.", [f"{IPC} § 302", f"{IPC} § 34"]),
        ("u/s 498-A/34 IPC and u/s. 482 Cr.P.C.", [f"{IPC} § 498A", f"{IPC} § 34", f"{CRPC} § 482"]),
        ("Section 302 of the Code of Criminal Procedure, 1973", [f"{CRPC} § 302"]),
        (
            "Articles 14, 19(1)(a) and 21 of the Constitution of India",
            [f"Constitution art. {n}" for n in ("14", "19(1)(a)", "21")],
        ),
        ("sections 3 to 5 of the Indian Evidence Act, 1872", [f"Evidence Act § {n}" for n in (3, 4, 5)]),
        ("Order VII Rule 11 of the C.P.C.", ["Code of Civil Procedure order 7 rule 11"]),
        ("42 USC §1983; 42 U. S. C. 1983; section 1983 of title 42", ["42 U.S.C. § 1983"] * 3),
        (
            "28 U.S.C. §§ 1291 and 1294, 42 U.S.C. § 2000e-2(a)",
            ["28 U.S.C. § 1291", "28 U.S.C. § 1294", "42 U.S.C. § 2000E-2(a)"],
        ),
        ("Fed. R. Civ. P. 12(b)(6)", ["Federal Rules of Civil Procedure rule 12(b)(6)"]),
        (
            "Judicial Code, § 237, and § 402 (c) of the Revenue Act of 1918",
            ["Judicial Code § 237", "Revenue Act 1918 § 402(c)"],
        ),
        ("the Fifth and Fourteenth Amendments", ["Constitution amend. 5", "Constitution amend. 14"]),
        (
            "s 3(1) of the Human Rights Act 1998 and section 21 of the Housing Act 1988",
            ["Human Rights Act § 3(1)", "Housing Act 1988 § 21"],
        ),
        (
            "Under the Transfer of Property Act, 1882 (the Act) and the Stamp Act, s. 106 of the Act applies.",
            ["Transfer of Property Act § 106"],
        ),
        ("Section 5 is plain. We mean section 5 of the Sale of Goods Act.", ["Sale of Goods Act § 5"] * 2),
        ("Section 21 is plain.", ["§ 21"]),
        ("Mr. S. V. Gupte read the Order 12 times at page 226, and sub-section 2.", []),
    ],
)
def test_provisions(text, keys):
    assert [each.key for each in find_provisions(Tokens(text))[0]] == keys


def test_one_text_lends_no_act_to_the_next():
    assert [
        [each.key for each in row] for row in find_provisions(Tokens(["s. 5 of the Sherman Act", "s. 5 of the Act"]))
    ] == [["Sherman Act § 5"], ["§ 5"]]
