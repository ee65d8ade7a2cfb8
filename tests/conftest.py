import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from noteup.app import main
from noteup.app.commands.demo import SAMPLE
from noteup.indexer import update_index


@pytest.fixture(scope="session")
def sample_index(tmp_path_factory):
    """Shared, so never to be changed."""
    index = tmp_path_factory.mktemp("sample") / "index"
    update_index(index, [SAMPLE / "cases"])
    return index


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("NOTEUP_DATA"):
        pytest.skip("NOTEUP_DATA does not name a folder of real judgments")
    return Path(os.environ["NOTEUP_DATA"])


@pytest.fixture
def build(tmp_path):
    """Writes {id: text} as files, indexes them, and returns the index folder."""

    def build(texts, models=True):
        folder = tmp_path / "cases"
        folder.mkdir(exist_ok=True)
        for name, text in texts.items():
            (folder / f"{name}.txt").write_text(text, "utf-8")
        update_index(tmp_path / "index", [folder], models=models)
        return tmp_path / "index"

    return build


@pytest.fixture
def noteup():
    """Runs a command. An exception that would have been a traceback fails the test."""

    def run(*words, stdin=None):
        return CliRunner().invoke(main, list(map(str, words)), input=stdin, catch_exceptions=False)

    return run


@pytest.fixture
def rows(noteup):
    def run(*words, **options):
        result = noteup(*words, "--format", "json", **options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run
