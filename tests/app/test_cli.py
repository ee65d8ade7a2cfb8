import csv
import io
import json

import pytest

from noteup.app.commands.demo import SAMPLE

DRAFT = SAMPLE / "draft.txt"


def test_demo(noteup):
    result = noteup("demo")
    assert result.exit_code == 0
    assert "fiction" in result.stderr and "Harlow v. Pike" in result.stdout and "Why:" in result.stdout


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        (["search", "rent"], {"id", "title", "score", "snippet"}),
        (["precedents", DRAFT], {"draft", "id", "title", "score", "passage", "why"}),
        (["show", "[1998] THSC 3"], {"id", "title", "court", "date", "citations", "text"}),
        (["info"], {"cases"}),
    ],
)
def test_every_format_has_the_same_rows(noteup, rows, sample_index, command, keys):
    words = [command[0], sample_index, *command[1:]]
    expected = rows(*words)
    assert expected and all(keys <= row.keys() for row in expected)
    assert [json.loads(line) for line in noteup(*words, "--format", "jsonl").stdout.splitlines()] == expected
    table = list(csv.DictReader(io.StringIO(noteup(*words, "--format", "csv").stdout)))
    assert len(table) == len(expected) and keys <= table[0].keys()
    assert str(expected[0].get("id", 30)) in noteup(*words).stdout


def test_trec_runs(noteup, sample_index, tmp_path):
    (tmp_path / "queries.tsv").write_text("q1\thabitability\n\nq 2\twarrant\n")
    lines = noteup("search", sample_index, "--queries", tmp_path / "queries.tsv", "-k", 2, "--format", "trec").stdout
    assert [line.split()[:4:3] for line in lines.splitlines()] == [["q1", "1"], ["q1", "2"], ["q_2", "1"], ["q_2", "2"]]
    lines = noteup("precedents", sample_index, DRAFT, "-k", 20, "--format", "trec").stdout.splitlines()
    assert len(lines) == 20 and lines[0].startswith("draft Q0 ")


def test_a_draft_on_standard_input(rows, sample_index):
    assert [row["id"] for row in rows("precedents", sample_index, "-", stdin=DRAFT.read_bytes())] == [
        row["id"] for row in rows("precedents", sample_index, DRAFT)
    ]


def test_a_bare_year_covers_the_whole_year(rows, sample_index):
    assert {row["date"][:4] for row in rows("search", sample_index, "fiction", "--after", 1998, "--before", 1998)} == {
        "1998"
    }


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["search", "MISSING", "rent"], 1, "no index"),
        (["remove", "MISSING", "a"], 1, "no index"),
        (["index", "MISSING", "MISSING"], 1, "no file or folder"),
        (["search", "INDEX", ""], 2, "empty"),
        (["show", "INDEX", "nobody"], 1, "No case"),
        (["precedents", "INDEX", "MISSING"], 1, "no file or folder"),
        (["precedents", "INDEX", "-"], 1, "no word"),
    ],
)
def test_errors_are_one_sentence(noteup, sample_index, tmp_path, words, status, message):
    places = {"INDEX": sample_index, "MISSING": tmp_path / "missing"}
    result = noteup(*(places.get(word, word) for word in words), stdin="xqzv")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr
    assert not (tmp_path / "missing").exists()


def test_a_bad_file_fails_but_the_rest_are_indexed(noteup, rows, tmp_path):
    for name, data in {"good.txt": b"rent", "empty.txt": b"", "bad.json": b"{"}.items():
        (tmp_path / name).write_bytes(data)
    result = noteup("index", tmp_path / "index", tmp_path)
    assert (
        result.exit_code == 1
        and "bad.json: it is cut short, or is not valid JSON" in result.stderr
        and "empty.txt" in result.stderr
    )
    assert rows("info", tmp_path / "index")[0]["cases"] == 1


def test_case_text_stays_text(noteup, build):
    index = build({"=cmd\x1b[2J": "@SUM(A1) rent \x1b[31m due"})
    assert "\x1b" not in noteup("search", index, "rent").stdout
    (row,) = csv.DictReader(io.StringIO(noteup("search", index, "rent", "--format", "csv").stdout))
    assert row["id"].startswith("'=")
