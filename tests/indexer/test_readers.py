import json
from datetime import date

import pytest

from noteup.analyzers import NoteupError
from noteup.indexer.captions import parse_date
from noteup.indexer.readers import read_case

BODY = "The tenant relies on Pike v. Crane, 5 U.S. 88, decided on 1 May 1901, and we agree with her that it applies."


def caption(text, suffix=".txt"):
    case = read_case(text.encode(), suffix)
    return case.title, case.court, case.date, case.citations


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (
            "Lane v Marsh\nSupreme Court of India\n\n26 September 1973\nWrit Petition No. 117 of 1973",
            ("Lane v Marsh", "Supreme Court of India", date(1973, 9, 26), ()),
        ),
        (
            "259 U.S. 188 (1922)\nLANE\nv.\nMARSH.\nArgued January 6, 1922.\nDecided May 29, 1922.\nAPPEAL FROM THE COURT OF CLAIMS.",
            ("LANE v. MARSH", "Supreme Court of the United States", date(1922, 5, 29), ("259 U.S. 188",)),
        ),
        (
            "United States Court of Appeals\nFor the First Circuit\nANN LANE,\nPlaintiff, Appellant,\nv.\nMARSH CO.,\nDefendant, Appellee.",
            ("ANN LANE v. MARSH CO.", "United States Court of Appeals For the First Circuit", None, ()),
        ),
        (
            "[1953] INSC 7; AIR 1954 SC 18 (25 November 1953)\nCITATOR INFO :\nR 1963 SC 692",
            ("", "Supreme Court of India", date(1953, 11, 25), ("[1953] INSC 7", "AIR 1954 SC 18")),
        ),
        ("", ("", "", None, ())),
    ],
)
def test_captions(head, expected):
    assert caption(f"{head}\n{BODY}") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3rd day of March, 2001", date(2001, 3, 3)),
        ("Sept. 4, 1990", date(1990, 9, 4)),
        ("25/11/1953", date(1953, 11, 25)),
        ("11/25/1953", date(1953, 11, 25)),
        ("2011-06-03", date(2011, 6, 3)),
        ("01/02/2024", None),
        ("31 February 2001", None),
    ],
)
def test_dates(text, expected):
    assert parse_date(text) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_encodings_and_line_ends(encoding):
    text = "Café — “rent” is due.\nSo ordered."
    assert read_case(text.replace("\n", "\r\n").encode(encoding), ".txt").text == text


def test_markdown_loses_its_markup_and_keeps_its_numbers():
    case = read_case(b"# Lane v. Marsh\n\n7. The **due** [process](http://x.example) clause. [cite]", ".md")
    assert (case.title, case.text) == ("Lane v. Marsh", "Lane v. Marsh\n\n7. The due process clause. [cite]")


def test_courtlistener():
    record = {
        "html": '<p class="case_cite">259 U.S. 188</p><p class="case_cite">42 S.Ct. 481</p>',
        "html_lawbox": "<center>259 U.S. 188 (1922)</center><h1>LANE<br>\nv.<br>\nMARSH.</h1><center>Decided May 29, 1922."
        "</center><p>The <i>rent</i>\nis due\x97now<sup>1</sup> &amp; here.</p>",
    }
    case = read_case(json.dumps(record).encode(), ".json")
    assert (case.title, case.date, case.citations) == (
        "LANE v. MARSH",
        date(1922, 5, 29),
        ("259 U.S. 188", "42 S. Ct. 481"),
    )
    assert case.text.endswith("1922.\n\nThe rent is due—now[1] & here.")


@pytest.mark.parametrize(
    ("data", "suffix", "reason"),
    [(b"{", ".json", "not valid JSON"), (b'{"a": 1}', ".json", "no judgment"), (b"\x00\x01\x02a", ".txt", "binary")],
)
def test_unreadable(data, suffix, reason):
    with pytest.raises(NoteupError, match=reason):
        read_case(data, suffix)
