"""Judges, dockets, dates and titles as various courts set them out."""

import json
from datetime import date

import pytest

from noteup.indexer import read_file
from noteup.indexer.readers import read_case

PROSE = "The tenant says that the roof let in water all winter, and we think that she is right about it."


def read(text):
    return read_case(text.replace("…", PROSE).encode(), ".txt")


@pytest.mark.parametrize(
    ("text", "judges"),
    [
        ("…\nMR. JUSTICE HOLT, after setting out the facts, delivered the opinion.", "HOLT"),
        ("…\nMR. CHIEF JUSTICE HOLT prepared the opinion.", "HOLT"),
        ("…\n*12 Opinion of the Court by MR. JUSTICE HOLT, announced by MR. JUSTICE GRAY.", "HOLT"),
        ("…\nPER CURIAM.\nMR. JUSTICE HOLT did not sit.", ""),
        ("…\n" * 20 + "HOLT, District Judge.\n…", "HOLT"),
        ("The Judgment was delivered by : A. Rao, J. and B. K. Sen, J.\n…", "A. Rao; B. K. Sen"),
        ("The Judgment was delivered by : K. J. Rao, J.\n…", "K. J. Rao"),
        ("…\nThe Judgment of the Court was delivered by 412 RAO, J. …", "RAO"),
        (
            "01/02/1960 RAO, K.L.\nRAO, K.L.\nSEN, AMAL NATH, B. PREM (CJ) HARI LAL (J)\n…",
            "K.L. RAO; AMAL SEN; B. PREM NATH; HARI LAL",
        ),
        ("RAO, K.L.\nRAO, K.L. HARI LAL\n…", "K.L. RAO; HARI LAL"),
        ("Lane v Marsh\nBENCH:\nRAO, K.\nBENCH:\nRAO, K.\nSEN, A.\n…", "K. RAO; A. SEN"),
        ("LANE\nv.\nMARSH, MAYOR.\nMARSH, MAYOR.\n…", ""),
        ("K.L. RAO, A. SEN\n…", "K.L. RAO; A. SEN"),
        ("K.L. RAO & A. SEN\nv.\nMARSH\n…", ""),
        ("Lane v Marsh\nAuthor: K Rao\nBench: [K. Rao, A. Sen, Jj.]\n…", "K. Rao; A. Sen"),
        ("Lane v Marsh\nBench: K Rao\nJUDGMENT K.L. Rao, J.\n…", "K Rao"),
        ("Lane v Marsh\nAnn Holt KC, Chamber President\n…", "Ann Holt"),
        ("…\nJUSTICE ANN HOLT\n3 May 2020\nAnnex\n" + "…\n" * 6, "ANN HOLT"),
    ],
)
def test_judges(text, judges):
    assert "; ".join(read(text).judges) == judges


@pytest.mark.parametrize(
    ("text", "docket"),
    [
        ("No. 4, Original.\n…", "4, Original"),
        ("Docket Nos. 11-19, 12-19, Filed May 3, 2020.\n13-19.\n…", "11-19, 12-19, 13-19"),
        ("A1/2001/0042\n…", "A1/2001/0042"),
        ("Criminal Appeal No. 7 of 1950\n…", "Criminal Appeal No. 7 of 1950"),
        ("C.A. Nos. 7 to 9 (N) Of 1950 (from a decree of 1948)\n…", "C.A. Nos. 7 to 9 (N) Of 1950"),
        ("Case :- WRIT No. - 7 of 2001\n…", "WRIT No. - 7 of 2001"),
        ("…\nCIVIL JURISDlCTION: Civil Appeal No,\n7/50.\n…", "Civil Appeal No, 7/50"),
        ("Civil Appeal No. of 2001 (Arising out of SLP (C) No. 7 of 2000)\n…", ""),
        ("Civil Appeals Nos. 7 of 1950, 8 of 19\n…", "Civil Appeals Nos. 7 of 1950"),
        ("Roof Repairs Act 7 of 1950\n…", ""),
        ("…\nFile Number(s):\n2020/77\nDecision under appeal:\nFile Number(s): 2019/5", "2020/77"),
        ("…\nDecision under appeal:\nFile Number(s): 2019/5", ""),
    ],
)
def test_docket(text, docket):
    assert read(text).docket == docket


def test_a_records_docket_loses_its_label():
    assert read_case(json.dumps({"text": PROSE, "docket": "No 7."}).encode(), ".json").docket == "7"


@pytest.mark.parametrize(
    "text",
    [
        "Decree entered May 3, 2020.\n…",
        "Opinion rendered May, 3, 2020.\n…",
        "WORK TRIBUNAL\nDate: 3 May 2020\nHearing date: 1 April 2020\n…",
        "LAND TRIBUNAL\n1 April 2020\n…\nChamber President\n3 May 2020\n" + "…\n" * 6,
        "[2020] INSC 7 (3 May 2020)\nJudgment dated 1 April 2019\n…",
        "3 May 2020\nThe tenant now asks us to set aside a judgment dated 1 April 2019\n…",
    ],
)
def test_date(text):
    assert read(text).date == date(2020, 5, 3)


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("(1) LANE\n(2) PIKE\nClaimants\n- and -\n(1) MARSH\n(2) CRANE", "LANE v. MARSH"),
        ("LANE\n- and -\nTHE MINISTER FOR\nRespondent\nROOFS", "LANE v. THE MINISTER FOR ROOFS"),
        ("K. V. Rao v Marsh", "K. V. Rao v Marsh"),
        ("WITH APPEAL NO. 7 OF 1990 Pike\nv.\nCrane", ""),
        ("In Re Lane", "In Re Lane"),
        ("Lane (Roofers ) v Marsh", "Lane (Roofers ) v Marsh"),
    ],
)
def test_title(head, title):
    assert read(f"{head}\n…").title == title


def test_a_title_that_the_markup_cuts_short_is_read_from_the_text():
    page = f"<p class='parties'>LANE CO.<br>v.</p><p class='docket'>MARSH</p><p>{PROSE}</p>"
    assert read_case(page.encode(), ".html").title == "LANE CO. v. MARSH"


def test_a_british_judgment_has_one_court_in_either_format():
    lines = ["IN THE HIGH COURT OF JUSTICE", "CHANCERY DIVISION", "PATENTS COURT", PROSE]
    xml = (
        "<akomaNtoso><meta><FRBRWork><FRBRauthor href='#p'/></FRBRWork><TLCOrganization eId='p' showAs='Patents'/>"
        f"<proprietary><cite>[2020] EWHC 7</cite></proprietary></meta><p>{'</p><p>'.join(lines)}</p></akomaNtoso>"
    )
    court = "HIGH COURT OF JUSTICE CHANCERY DIVISION PATENTS COURT"
    assert read_case(xml.encode(), ".xml").court == read("\n".join(lines)).court == court


@pytest.mark.real_data
def test_published_xml_and_docx_agree(data):
    for path in (data / "formats/akoma-ntoso").iterdir():
        xml, word = read_file(path), read_file(data / f"formats/docx/{path.stem}.docx")
        assert (xml.court, xml.date, xml.judges, xml.docket) == (word.court, word.date, word.judges, word.docket)
