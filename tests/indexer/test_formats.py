"""Each format gives the same case as plain text does."""

import bz2
import csv
import io
import json
import subprocess
import sys
import zipfile

import docx
import pytest

from noteup.app.commands.demo import SAMPLE
from noteup.indexer import read_file, update_index
from noteup.indexer.readers import read_case
from noteup.search import Library

TEXT = (SAMPLE / "cases/harlow-v-pike.txt").read_text("utf-8").strip()
PARAGRAPHS = TEXT.replace("\n\n", "\n").split("\n")
PLAIN = read_case(TEXT.encode(), ".txt")


def facts(case):
    return case.title, case.court, case.date, case.citations, case.judges


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def as_docx(paragraphs):
    document, buffer = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        numbered = paragraph[0].isdigit() and paragraph[1] == "."
        document.add_paragraph(paragraph[3:] if numbered else paragraph, "List Number" if numbered else None)
    document.save(buffer)
    return buffer.getvalue()


def as_pdf(pages):
    """Each page is (x, y, text) lines in 10-point Courier."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{4 + 2 * n} 0 R' for n in range(len(pages)))}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
    ]
    for number, lines in enumerate(pages):
        stream = "".join(f"BT /F 10 Tf {x} {y} Td <{text.encode().hex()}> Tj ET\n" for x, y, text in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {5 + 2 * number} 0 R/Resources<</Font<</F 3 0 R>>>>>>",
            f"<</Length {len(stream)}>>stream\n{stream}endstream",
        ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


FILES = {
    ".docx": as_docx(PARAGRAPHS),
    ".rtf": ("{\\rtf1\\ansi " + "\\par ".join(PARAGRAPHS) + "}").encode(),
    ".html": (
        "<title>Reports</title><nav>Home</nav><div id=side><a href=/>Latest cases</a></div><div><div class=ad>Subscribe</div><p>"
        + "<p>".join(PARAGRAPHS)
        + "</div><footer>Privacy</footer>"
    ).encode(),
    ".xml": (
        "<akomaNtoso xmlns='urn:akn'><judgment><meta><x>no</x></meta><p>"
        + "</p><p>".join(PARAGRAPHS)
        + "</p></judgment></akomaNtoso>"
    ).encode(),
    ".json": json.dumps(
        {
            "casebody": {
                "head_matter": "\n".join(PARAGRAPHS[:4]),
                "opinions": [{"type": "majority", "text": "\n".join(PARAGRAPHS[4:])}],
            }
        }
    ).encode(),
}


@pytest.mark.parametrize("suffix", FILES)
def test_the_same_words_and_caption(suffix):
    case = read_case(FILES[suffix], suffix)
    assert case.text.split("\n\n") == PARAGRAPHS
    assert facts(case) == facts(PLAIN) and PLAIN.judges


def test_pdf_paragraphs_are_rebuilt():
    def page(number, *lines):
        return [
            (200, 760, "LANE v. MARSH, Opinion"),
            *((72 + indent, 700 - 12 * row, text) for row, (indent, text) in enumerate(lines)),
            (300, 40, str(number)),
        ]

    pages = [
        page(
            1,
            (20, "The court below had no juris-"),
            (0, "diction to allow the cross-"),
            (0, "examination of the tenant, and"),
        ),
        page(
            2,
            (0, "so we reverse its order today."),
            (20, "Costs follow the event, as"),
            (0, "they must in a case like this."),
        ),
        page(3, (20, "It is so ordered by us all.")),
    ]
    assert read_case(as_pdf(pages), ".pdf").text.split("\n\n")[1:] == [
        "The court below had no jurisdiction to allow the cross-examination of the tenant, and so we reverse its order today.",
        "Costs follow the event, as they must in a case like this.",
        "It is so ordered by us all.",
    ]


def test_a_briefs_footnotes_are_read_and_checked(sample_index):
    space = "xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'"
    data = zipped(
        {
            "word/document.xml": f"<w:document {space}><w:p><w:t>It is “fit to live in and pleasant too.”</w:t><w:footnoteReference w:id='2'/><w:del><w:t>Gone</w:t></w:del><w:t> We agree.</w:t></w:p></w:document>",
            "word/footnotes.xml": f"<w:footnotes {space}><w:footnote w:id='2'><w:p><w:t>Harlow v. Pike [1998] THSC 3.</w:t></w:p></w:footnote></w:footnotes>",
        }
    )
    text = read_case(data, ".docx").text
    assert text == "It is “fit to live in and pleasant too.”[1] We agree.\n\n[1] Harlow v. Pike [1998] THSC 3."
    assert [check.status for check in Library(sample_index).check_draft(text)] == ["misquoted"]


def indexed(tmp_path, files):
    (tmp_path / "in").mkdir(exist_ok=True)
    for name, data in files.items():
        (tmp_path / "in" / name).write_bytes(data)
    return update_index(tmp_path / "index", [tmp_path / "in"], models=False)


@pytest.mark.parametrize(
    ("delimiter", "encoding", "above"),
    [(",", "utf-8-sig", ""), (";", "windows-1252", "Our cases\r\n\r\n"), ("\t", "utf-16", "")],
)
def test_a_table_as_spreadsheets_save_it(tmp_path, delimiter, encoding, above):
    table = io.StringIO(above)
    table.seek(0, 2)
    csv.writer(table, delimiter=delimiter).writerows(
        [
            ["ID", "Case Name", "Date", "Text"],
            ["7", "Café v. Lane", "14 March 1998", TEXT],
            [],
            ["8", "", "01/02/2024", "Rent."],
        ]
    )
    report = indexed(tmp_path, {"cases.csv": table.getvalue().encode(encoding)})
    library = Library(tmp_path / "index")
    assert (library.case("7").title, library.case("7").date, library.case("7").text) == (
        "Café v. Lane",
        PLAIN.date,
        TEXT,
    )
    assert library.case("8").date is None and "01/02/2024" in next(iter(report.doubts.values()))


def test_records_are_updated_one_by_one(tmp_path):
    indexed(
        tmp_path,
        {"a.jsonl": b'{"id": "x", "text": "Rent."}\n{"id": "y", "text": "Tax."}\n{"id": "z", "text": "Bail."}\n'},
    )
    report = indexed(tmp_path, {"a.jsonl": b'{"id": "y", "text": "Tax."}\n{"id": "x", "text": "Rent is due."}\n'})
    assert (report.replaced, report.unchanged, list(report.vanished)) == (["x"], 1, ["z"])
    assert list(indexed(tmp_path, {"a.jsonl": b'{"id": "y", "text": "Tax."}\n{oops\n'}).failed) == [
        f"{tmp_path}/in/a.jsonl, line 2"
    ]


def test_courtlisteners_bulk_files_and_cluster_records(tmp_path):
    report = indexed(
        tmp_path,
        {
            "opinions.csv.bz2": bz2.compress(
                b'id,date_created,type,plain_text,cluster_id\n"5","2020","040dissent","He said \\"no\\".\nI agree.","9"\n'
            ),
            "clusters.csv": b'id,date_created,judges,date_filed,case_name,docket_id\n"9","2020","Holt, Gray","1901-05-01","Lane v. Marsh","3"\n',
            "citations.csv": b'id,volume,reporter,page,cluster_id\n"1","5","U.S.","88","9"\n',
            "dockets.csv": b'id,date_created,court_id,docket_number\n"3","2020","scotus","12"\n',
            "opinion.json": b'{"cluster": "https://x.example/clusters/4/", "plain_text": "Rent."}',
            "cluster.json": b'{"id": 4, "case_name": "Pike v. Crane", "date_filed": "1950-01-02"}',
        },
    )
    library = Library(tmp_path / "index")
    case = library.case("5 U.S. 88")
    assert (sorted(report.added), report.failed, report.skipped) == (["5", "opinion"], {}, {})
    assert (case.title, str(case.date), case.judges, case.docket) == (
        "Lane v. Marsh",
        "1901-05-01",
        ("Holt", "Gray"),
        "12",
    )
    assert case.text.endswith('He said "no".\nI agree.') and library.search("agree")[0].snippet.part == "dissent"
    assert library.case("opinion").title == "Pike v. Crane"


def test_archives_and_the_same_judgment_twice(tmp_path):
    long = " ".join(path.read_text("utf-8") for path in sorted((SAMPLE / "cases").iterdir())[:3])
    inner = zipped(
        {"b.docx": as_docx(long.replace("\n\n", "\n").strip().split("\n")), "__MACOSX/._b.docx": b"x", "~$b.docx": b"x"}
    )
    report = indexed(tmp_path, {"all.zip": zipped({"dir/a.txt": long, "inner.zip": inner, "c.txt": TEXT})})
    assert (sorted(report.added), report.failed) == (["a", "b", "c"], {})
    assert sorted(hit.id for hit in Library(tmp_path / "index").search("fiction")) == ["a", "c"]


def test_of_two_copies_the_one_with_a_citation_is_listed(build):
    long = " ".join((SAMPLE / "draft.txt").read_text("utf-8").split()[30:])
    long += " ".join(reversed(long.split()))
    library = Library(build({"a": long, "reported": f"5 U.S. 88\n\n{long}"}, models=False))
    assert [hit.id for hit in library.search("mould")] == ["reported"]


@pytest.mark.parametrize(
    ("name", "data", "remedy"),
    [
        ("scan.pdf", as_pdf([[]]), "OCR"),
        ("cut.pdf", as_pdf([[(72, 700, "Rent")]])[:60], "cut short"),
        ("old.doc", b"\xd0\xcf\x11\xe0 ", "convert"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("cut.docx", FILES[".docx"][:500], "cut short"),
        ("cut.rtf", FILES[".rtf"][:500], "cut short"),
        ("cut.xml", FILES[".xml"][:500], "cut short"),
        ("cut.zip", zipped({"a.txt": TEXT})[:200], "cut short"),
        ("cut.csv", b'id,text\n1,"Rent is', "cut short"),
        ("entity.xml", b'<!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]><akomaNtoso>&e;</akomaNtoso>', "entities"),
        ("deep.zip", zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.txt": "x"})})})}), "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_remedy(tmp_path, name, data, remedy):
    report = indexed(tmp_path, {name: data, "good.txt": b"Rent."})
    ((source, reason),) = report.failed.items()
    assert name in source and remedy in reason and report.added == ["good"]


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_AS")
def test_files_past_the_limits_are_refused_under_a_memory_cap(tmp_path):
    import resource

    (tmp_path / "in").mkdir()
    for name, member in {"bomb.zip": "a.txt", "bomb.docx": "word/document.xml"}.items():
        with (
            zipfile.ZipFile(tmp_path / "in" / name, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open(member, "w") as stream,
        ):
            stream.writelines([b"a" * 10**6] * 100)
    (tmp_path / "in/bomb.jsonl.bz2").write_bytes(bz2.compress(b"a" * 10**7) * 200)
    with (tmp_path / "in/huge.txt").open("wb") as sparse:
        sparse.truncate(5 * 10**9)
    command = [sys.executable, "-m", "noteup.app", "index", tmp_path / "index", tmp_path / "in"]
    result = subprocess.run(
        command,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)),
    )
    assert (result.returncode, result.stderr.count("Cannot read"), result.stderr.count("Traceback")) == (1, 4, 0), (
        result.stderr
    )


@pytest.mark.real_data
def test_published_files(data):
    pairs = [
        (read_file(path), read_file(data / f"formats/docx/{path.stem}.docx"))
        for path in (data / "formats/akoma-ntoso").iterdir()
    ]
    for xml, word in pairs:
        assert xml.citations == word.citations != () and word.date in (xml.date, None)
        assert len(set(xml.text.split()) & set(word.text.split())) > 0.98 * len(set(xml.text.split()))
    for path in (data / "formats/pdf").glob("scotus-slip*"):
        case = read_file(path)
        assert " v. " in case.title and case.date.year == 2014 and case.judges and "Cite as:" not in case.text
