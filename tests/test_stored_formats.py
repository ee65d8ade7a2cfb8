"""An index of each format version, built from part of the sample, still opens and answers."""

import shutil
from pathlib import Path

from click.testing import CliRunner

from noteup.app.cli import main
from noteup.indexer.manifest import FORMAT

STORED = Path(__file__).parent / "stored"


def test_every_format_version_opens_whole(tmp_path):
    for version in range(1, FORMAT + 1):
        index = str(shutil.copytree(STORED / f"format-{version}", tmp_path / str(version)))
        assert CliRunner().invoke(main, ["verify", index]).exit_code == 0
        assert "Harlow v. Pike" in CliRunner().invoke(main, ["search", index, "title:harlow"]).output
