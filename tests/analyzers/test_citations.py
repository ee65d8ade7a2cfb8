import pytest

from noteup.analyzers import Tokens, find_citations
from noteup.analyzers.cases.citations import citation_key, scan_citations

FORMS = {
    "88 U.S. 20": [
        "88 U. S. 20, 23 (1874)",
        "88 US 20",
        "88U.S.20",
        "88 *203 U.S. 20",
        "21 Wall. 20",
        "88 U.S. (21 Wall.) 20",
    ],
    "312 F.3d 105": ["312 F. 3d 105, 110", "312F.3d105"],
    "61 P. 40": ["61 Pac. 40", "61 P. 40"],
    "43 S. Ct. 11": ["43 S.Ct. 11", "43 Sup. Ct. 11"],
    "(1985) 1 SCC 552": ["(1985) 1 SCC 552", "1985 (1) SCC 552", "1985 SCC (1) 552", "[1985] 1 S.C.C. 552"],
    "(1992) Supp 3 SCC 217": ["1992 Supp (3) SCC 217", "(1992) Suppl. 3 SCC 217"],
    "[1954] SCR 454": ["1954 SCR 454", "[1954] S.C.R. 454"],
    "AIR 1954 SC 186": ["AIR 1954 SC 186", "A.I.R. 1954 S.C. 186", "1954 AIR 186", "AIR 1954 Supreme Court 186"],
    "AIR 1940 PC 12": ["AIR 1940 Privy Council 12"],
    "AIR 1961 MP 12": ["AIR 1961 Madhya Pradesh 12"],
    "ILR 31 Cal 12": ["I.L.R. 31 Cal. 12", "(1904) I.L.R. 31 Cal. 12", "ILR (1904) 31 Calcutta 12"],
    "ILR 1975 2 Del 12": ["ILR (1975) 2 Del. 12"],
    "(1990) 3 JT 12": ["JT 1990 (3) SC 12", "JT (1990) 3 SC 12"],
    "55 ITR 637": ["[1965] 55 I.T.R. 637", "55 ITR 637"],
    "[2019] UKSC 41": ["[2019] UKSC 41 at [50]"],
    "[2020] EWCA Civ 12": ["[2020] EWCA Civ 12"],
    "[1932] AC 562": ["[1932] A.C. 562", "(1932) AC 562"],
    "175 CLR 1": ["(1992) 175 CLR 1"],
    "2019 SCC 65": ["2019 SCC 65"],
    "18 Thorn. Rep. 101": ["18 Thorn. Rep. 101, 103 (1998)"],
}


@pytest.mark.parametrize(("key", "written"), [(key, each) for key, forms in FORMS.items() for each in forms])
def test_each_spelling_has_one_key(key, written):
    text = f"As was held in {written}, the rule stands."
    assert [citation.key for citation in find_citations(Tokens(text))] == [key]
    assert [citation.key for citation in scan_citations(text)] == [key]


@pytest.mark.parametrize(
    "text",
    [
        "On 26 September 1973",
        "42 U.S.C. 1983",
        "Order 7 Rule 11",
        "5 A 10",
        "N. 12 W. 400 feet",
        "12 Stat. App. 40",
        "He left in 1950. In 1952 he came back",
        "4. PW 2 saw it",
        "May 1980 W.P. No. 12",
        "told 5 of us 10 times",
    ],
)
def test_near_misses(text):
    assert list(find_citations(Tokens(text))) == []


def test_a_typed_citation_may_be_in_any_case():
    assert citation_key("88 u.s. 20") == "88 U.S. 20"
    assert citation_key("damages under 88 U.S. 20") is None
