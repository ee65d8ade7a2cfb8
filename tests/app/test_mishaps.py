"""A want of memory, a closed stream or a missing main guard gets one clear sentence, and loses nothing."""

import os
import shutil
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from noteup.analyzers.arrays import file as arrayfile
from noteup.app.commands.demo import SAMPLE
from noteup.app.web import create_app
from noteup.indexer import remove_cases, update_index
from noteup.indexer.readers import plain
from noteup.indexer.segment import links
from noteup.search import Library

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses the shell's redirections")


@pytest.mark.parametrize(("module", "name"), [(plain, "decode"), (links, "_aliases")], ids=["reading", "analysing"])
@pytest.mark.parametrize("error", [MemoryError, RecursionError])
def test_one_file_that_fails_does_not_take_its_batch_along(noteup, tmp_path, monkeypatch, module, name, error):
    real = getattr(module, name)

    def fail_on_one(argument):
        if "JUSTICE OKAFOR" in str(argument) and "[1998] THSC 3; 18" in str(argument):
            raise error
        return real(argument)

    monkeypatch.setattr(module, name, fail_on_one)
    result = noteup("index", tmp_path / "index", SAMPLE / "cases", "--no-models", "--jobs", 1)
    assert result.exit_code == 1 and result.stderr.count("Cannot read") == 1 and "harlow-v-pike" in result.stderr
    assert ("not enough memory" in result.stderr) == (error is MemoryError)
    assert Library(tmp_path / "index").info().cases == 29


def test_a_script_without_a_main_guard_is_told_so(tmp_path):
    (tmp_path / "script.py").write_text(f"""import multiprocessing
from noteup.indexer import update_index
multiprocessing.set_start_method("spawn", force=True)
update_index("index", [{str(SAMPLE / "cases")!r}], jobs=2)""")
    told = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True).stderr
    assert '`if __name__ == "__main__":`' in told and "Another process" not in told


@posix_only
@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("search $INDEX rent >&-", 1, "Standard output is closed."),
        ("search $INDEX rent --format csv >&-", 1, "Standard output is closed."),
        ("concepts export $INDEX >&-", 1, "Standard output is closed."),
        ("precedents $INDEX - <&-", 1, "Standard input is closed."),
        ("info $INDEX --format jsonl >/dev/full", 1, "no space left"),
        ("verify $INDEX >&-", 0, "Every file matches"),
        ("upgrade $INDEX 2>&-", 0, ""),
    ],
)
def test_closed_and_full_streams(sample_index, tmp_path, words, status, told):
    if "/dev/full" in words and sys.platform != "linux":
        pytest.skip("only Linux has /dev/full")
    variables = os.environ | {"PYTHON": sys.executable, "INDEX": str(shutil.copytree(sample_index, tmp_path / "index"))}
    result = subprocess.run(
        f'"$PYTHON" -m noteup.app {words}', shell=True, env=variables, capture_output=True, text=True
    )
    assert result.returncode == status and told in result.stderr
    assert "Traceback" not in result.stderr and "Exception" not in result.stderr


@posix_only
def test_a_sync_reaches_the_platter_where_the_system_offers_that(tmp_path, monkeypatch):
    import fcntl

    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))
    arrayfile.sync(tmp_path)
    assert asked == [51]


def test_a_reader_needs_no_file_that_a_writer_has_since_deleted(sample_index, tmp_path, monkeypatch):
    index = shutil.copytree(sample_index, tmp_path / "index")
    old, size = Library(index), Library(index).info().bytes
    with TestClient(create_app(index), base_url="http://localhost") as client:
        monkeypatch.setattr(Library, "refreshed", lambda library: library)  # as when the commit comes mid-request
        remove_cases(index, [path.stem for path in sorted((SAMPLE / "cases").iterdir())[10:]])
        assert update_index(index, [], jobs=1).trained
        for path in ("/", "/?q=rent", "/case/harlow-v-pike", "/concepts", "/api/cited-by/harlow-v-pike"):
            assert client.get(path).status_code == 200
    assert (old.info().bytes, "30 cases" in old.coverage()) == (size, True)
    assert old.thesaurus.related("landlord", by="paragraph")
