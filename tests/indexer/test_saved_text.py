"""Text as terminals and spreadsheets leave it."""

import os
import subprocess
import sys

import pytest

from noteup.analyzers.text.decoding import tidy
from noteup.indexer import NoteupError, update_index
from noteup.indexer.inputs.pairs import read_pairs


def test_colour_codes_leave_no_trace():
    assert tidy("the \x1b[1;31mtenant\x1b[0m left") == "the tenant left"


def test_an_id_may_begin_with_a_hash(tmp_path):
    (tmp_path / "queries.tsv").write_text("# my queries\n#12\trent\n13\tlease\n")
    assert read_pairs(tmp_path / "queries.tsv", "query") == [(2, "#12", "rent"), (3, "13", "lease")]


def test_output_is_the_same_in_a_narrow_locale(sample_index):
    command = [sys.executable, "-m", "noteup.app", "search", sample_index, "landlord"]
    narrow, wide = (
        subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": name}) for name in ("latin-1", "utf-8")
    )
    assert narrow == wide and not wide.isascii()


@pytest.mark.parametrize(
    "saved",
    [
        '1\t"due process" notice\n2\t"fair rent"\n3\tbail, murder\n',
        '1,"due process" notice\n2,"fair rent"\n3,"bail, murder"\n',
        '1,"""due process"" notice"\r\n2,"""fair rent"""\r\n3,"bail, murder"\r\n',
        'Query\tID\n"due process" notice\t1\n"fair rent"\t2\n"bail,\tmurder"\t3\n',
        '"id";"query"\n1;"""due process"" notice"\n2;"""fair rent"""\n3;"bail, murder";""\n',
        '"1"\t"""due process"" notice"\n"2"\t"""fair rent"""\n"3"\t"bail, murder"\n',
    ],
)
def test_a_query_keeps_its_own_quotation_marks_and_loses_a_spreadsheets(tmp_path, saved):
    (tmp_path / "queries").write_bytes(saved.encode())
    queries = [query for *_, query in read_pairs(tmp_path / "queries", "query")]
    assert queries == ['"due process" notice', '"fair rent"', "bail, murder"]


def test_quotation_marks_that_could_be_either_are_refused(tmp_path):
    (tmp_path / "pairs").write_text('1,"due process"\n2,"fair rent"\n')
    assert read_pairs(tmp_path / "pairs", "category")[0] == (1, "1", "due process")
    with pytest.raises(NoteupError, match="every query is in quotation marks"):
        read_pairs(tmp_path / "pairs", "query")


def test_a_list_saved_as_json_lines_is_read_and_a_bare_header_is_noticed(tmp_path):
    (tmp_path / "list.jsonl").write_text('[\n{"id": "x", "text": "Rent is due."},\n{"id": "y", "text": "Bail."}\n]')
    (tmp_path / "bare.csv").write_text("id,text\n")
    report = update_index(tmp_path / "index", [tmp_path / "list.jsonl", tmp_path / "bare.csv"], models=False)
    assert report.added == ["x", "y"]
    assert report.skipped == {str(tmp_path / "bare.csv"): "it is a table or list with no rows"}
