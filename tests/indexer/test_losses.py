"""What cannot be repaired is told truly, and nothing more is lost on the way."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from generators import make_stale

from noteup.app.commands.demo import SAMPLE
from noteup.indexer import train_categories, update_index, upgrade_index
from noteup.search import Library

STORED = Path(__file__).parents[1] / "stored"


def delete(index, *patterns):
    for path in [path for pattern in patterns for path in index.glob(pattern)]:
        path.unlink()


@pytest.mark.parametrize("models", [False, True])
def test_without_its_table_of_contents_an_index_is_refused_and_left_alone(build, noteup, tmp_path, models):
    index = build({"a": "Rent."}, models=models)
    delete(index, "*.toc")
    before = set(index.rglob("*"))
    for words in (
        ["search", index, "rent"],
        ["verify", index],
        ["upgrade", index],
        ["index", index, tmp_path / "cases"],
    ):
        result = noteup(*words)
        assert result.exit_code == 1 and "table of contents" in result.stderr
    assert set(index.rglob("*")) == before


def test_a_first_build_that_died_before_its_commit_is_built_again(tmp_path, noteup):
    dying = """import os, sys
from noteup.indexer import update_index
from noteup.indexer.commit.writer import Writer
Writer.commit = lambda *_, **__: os._exit(1)
update_index(sys.argv[1], sys.argv[2:], models=False, jobs=1)"""
    index = tmp_path / "index"
    subprocess.run([sys.executable, "-c", dying, index, SAMPLE / "cases"], check=False)
    assert list(index.glob("*.cases")) and "no index" in noteup("search", index, "rent").stderr
    assert update_index(index, [SAMPLE / "cases"], models=False, jobs=1).cases == 30


def test_a_label_follows_its_case_to_a_new_id(tmp_path):
    cases, index = shutil.copytree(SAMPLE / "cases", tmp_path / "cases"), tmp_path / "index"
    update_index(index, [cases], models=False, jobs=1)
    labels = {path.stem: "Crime" if "state" in path.stem else "Civil" for path in cases.iterdir()}
    labels["harlow-v-pike"] = "Crime"
    (tmp_path / "labels.tsv").write_text("".join(f"{name}\t{label}\n" for name, label in labels.items()))
    train_categories(index, tmp_path / "labels.tsv", jobs=1)
    (cases / "harlow-v-pike.txt").rename(cases / "renamed.txt")
    update_index(index, [cases], models=False, jobs=1)
    assert Library(index).case("renamed").category == "Crime"
    make_stale(index)
    upgrade_index(index, jobs=1)
    assert Library(index)._snapshot.models.categories.given_labels["renamed"] == "Crime"


@pytest.mark.parametrize("upgraded_first", [False, True])
def test_the_loss_of_a_gold_model_from_format_1_is_told(tmp_path, upgraded_first):
    index = shutil.copytree(STORED / "format-1-trained", tmp_path / "index")
    if upgraded_first:
        upgrade_index(index, jobs=1)
    delete(index, "models/catchphrases*")
    report = upgrade_index(index, jobs=1)
    assert report.repaired == [] and len(report.lost) == 1 and "`noteup train catchphrases`" in report.lost[0]


def test_an_opinion_whose_cluster_is_in_another_file_is_repaired(tmp_path):
    cases, index = tmp_path / "cases", tmp_path / "index"
    cases.mkdir()
    (cases / "opinion.json").write_text(json.dumps({"cluster_id": 5, "plain_text": "The rent was due."}))
    (cases / "cluster.json").write_text(json.dumps({"id": 5, "case_name": "Lane v. Marsh", "date_filed": "1990-01-02"}))
    update_index(index, [cases], models=False, jobs=1)
    before = Library(index).case("opinion")
    delete(index, "*.cases")
    assert upgrade_index(index, jobs=1).lost == [] and Library(index).case("Lane v. Marsh") == before


def test_a_lost_case_that_the_same_run_adds_again_is_no_loss(build, tmp_path):
    index = build({"edited": "Rent.", "moved": "Tax.", "gone": "Bail."}, models=False)
    delete(index, "*.cases")
    (tmp_path / "cases/edited.txt").write_text("Rent is due.")
    (tmp_path / "cases/moved.txt").rename(tmp_path / "cases/there.txt")
    (tmp_path / "cases/gone.txt").unlink()
    report = update_index(index, [tmp_path / "cases"], models=False)
    assert report.cases == 2 and len(report.lost) == 1 and "text of gone" in report.lost[0]


def test_an_upgrade_that_saved_nothing_is_not_up_to_date(build, noteup, tmp_path):
    index = build({"a": "Rent."}, models=False)
    delete(index, "*.cases")
    shutil.rmtree(tmp_path / "cases")
    assert noteup("upgrade", index).stderr.endswith("Nothing rebuilt; the index holds 0 cases.\n")
