"""Text as terminals and spreadsheets leave it."""

import os
import subprocess
import sys

from noteup.analyzers.decoding import tidy
from noteup.indexer.readers.pairs import read_pairs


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
