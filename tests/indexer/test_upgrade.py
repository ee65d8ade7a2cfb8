"""An index follows the code, and is repaired from what it stores."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from generators import make_stale

from noteup.app.commands.demo import SAMPLE
from noteup.indexer import (
    NoteupError,
    remove_cases,
    train_catchphrases,
    train_categories,
    update_index,
    upgrade_index,
    verify_index,
)
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search import Library

PATHS = sorted((SAMPLE / "cases").iterdir())
DRAFT = (SAMPLE / "draft.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """An index with all that a user can put into one, whose source files are gone."""
    folder = tmp_path_factory.mktemp("trained")
    cases, index = shutil.copytree(SAMPLE / "cases", folder / "cases"), folder / "index"
    (cases / "table.csv").write_text("id,title,citation,text\n7,Lane v. Marsh,5 U.S. 88,Pike v. Crane\n")
    update_index(index, [cases], jobs=1)
    remove_cases(index, ["aldous-v-crane"])
    (folder / "labels.tsv").write_text("harlow-v-pike\tCrime\ndemir-v-state\tCrime\nosei-v-garrick-holdings\tHomes\n")
    train_categories(index, folder / "labels.tsv", jobs=1)
    (folder / "gold").mkdir()
    for path in PATHS[:8]:
        (folder / "gold" / path.name).write_text("Appeal")
    train_catchphrases(index, cases, folder / "gold", jobs=1)
    shutil.rmtree(cases)
    return index


@pytest.fixture
def index(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "index")


def what_the_user_gave(index):
    library = Library(index)
    cases = [library.case(name) for name in library.catchphrases()]
    labels = library.case("harlow-v-pike").category, library.case("osei-v-garrick-holdings").category
    return (
        [(case.id, case.title, case.citations, case.text) for case in cases],
        labels,
        Snapshot.open(index).models.catchphrases.is_gold,
    )


def zero_a_block(path, keep_time=False):
    data, times = bytearray(path.read_bytes()), path.stat()
    data[len(data) // 5 : len(data) // 5 + 64] = b"\x01" * 64
    path.write_bytes(data)
    if keep_time:
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


def test_stale_rules_are_told_in_one_line_and_mended_without_the_sources(index, trained, noteup):
    make_stale(index)
    result = noteup("search", index, "title:harlow")
    assert "Harlow v. Pike" in result.stdout and result.stderr.count("`noteup upgrade ") == 1
    assert noteup("upgrade", index).stderr == "30 rebuilt; the index holds 30 cases.\n"
    assert what_the_user_gave(index) == what_the_user_gave(trained) and not Library(index).notice
    assert noteup("upgrade", index).stderr == "Up to date; the index holds 30 cases.\n"


def test_an_upgraded_index_ranks_as_a_fresh_one_and_gains_no_models_that_it_never_had(sample_index, tmp_path):
    index = shutil.copytree(sample_index, tmp_path / "index")
    update_index(tmp_path / "bare", [SAMPLE / "cases"], models=False)
    for each in (index, tmp_path / "bare"):
        make_stale(each)
        assert len(upgrade_index(each).rebuilt) == 30
    assert Library(index).precedents(DRAFT, 30).items == Library(sample_index).precedents(DRAFT, 30).items
    assert not Snapshot.open(tmp_path / "bare").models.files


@pytest.mark.parametrize(
    "pattern",
    ["*.seg", "*.concepts", "*.themes", "models/concepts*", "models/categ*", "models/catch*", "models/labels*"],
)
@pytest.mark.parametrize("damage", [Path.unlink, zero_a_block])
def test_index_repairs_any_derived_file(index, trained, pattern, damage):
    path = max(index.glob(pattern), key=lambda each: each.stat().st_size)
    damage(path)
    with pytest.raises(NoteupError, match="noteup upgrade"):
        remove_cases(index, ["harlow-v-pike"])
    report = update_index(index, [], jobs=1)
    if pattern == "models/labels*":  # the larger holds the gold cases, which nothing can replace
        assert report.repaired == [] and len(report.lost) == 1 and "your gold cases is lost" in report.lost[0]
    else:
        assert (report.repaired, report.lost) == ([str(path)], [])
    assert verify_index(index) == {}
    assert what_the_user_gave(index) == what_the_user_gave(trained) and not Library(index).notice


def test_searching_does_without_a_deleted_model_and_says_so(index, noteup):
    next(index.glob("models/concepts*")).unlink()
    result = noteup("search", index, "habitability")
    assert result.exit_code == 0 and "Harlow v. Pike" in result.stdout and "`noteup upgrade " in result.stderr


@pytest.mark.parametrize("outline_too", [False, True])
def test_a_damaged_text_is_named_and_the_rest_are_saved(index, trained, noteup, outline_too):
    (path,) = index.glob("*.cases")
    zero_a_block(path)
    if outline_too:
        path.write_bytes(bytes(64) + path.read_bytes()[64:])
    result = noteup("upgrade", index)
    lost = set(what_the_user_gave(trained)[0]) - set(what_the_user_gave(index)[0])
    assert len(lost) in (1, 2)  # the block may lie across two texts
    assert result.exit_code == 1 and all(f"{each[0]} ({each[1]})" in result.stderr for each in lost)
    assert Library(index).info().cases == 30 - len(lost) and verify_index(index) == {}


def test_with_both_files_damaged_a_removed_case_stays_removed(index, trained):
    zero_a_block(next(index.glob("*.cases")))
    next(index.glob("*.seg")).unlink()
    report = upgrade_index(index)
    kept, given = set(what_the_user_gave(index)[0]), set(what_the_user_gave(trained)[0])
    assert kept < given and f"of {len(given - kept)} case" in report.lost[0]


def test_lost_texts_are_read_again_from_sources_that_still_have_them(build, tmp_path):
    index = build({"same": "Rent.", "changed": "Tax."}, models=False)
    (tmp_path / "cases/rows.jsonl").write_text('{"id": "row", "text": "Bail."}')
    update_index(index, [tmp_path / "cases"], models=False)
    (tmp_path / "cases/changed.txt").write_text("Another case.")
    for path in index.glob("*.cases"):
        path.unlink()
    report = upgrade_index(index)
    assert sorted(report.rebuilt) == ["row", "same"] and len(report.lost) == 1 and "changed" in report.lost[0]


@pytest.mark.parametrize("pattern", ["*.seg", "*.cases"])
def test_a_merge_does_not_hide_damage_that_left_no_trace_in_the_files_time(build, pattern):
    texts = {path.stem: path.read_text("utf-8") for path in PATHS}
    index = build(dict(list(texts.items())[:14]), models=False)
    zero_a_block(next(index.glob(pattern)), keep_time=True)
    report = update_index(index, [index.parent / "cases", *PATHS[14:]], models=False)
    assert (len(report.repaired), len(report.added), report.unchanged, verify_index(index)) == (1, 16, 14, {})
    library = Library(index)
    assert {name: library.case(name).text for name in texts} == {name: text.strip() for name, text in texts.items()}
    assert library.search('"the"').total == 30


def test_a_real_change_of_tokeniser_caption_rule_and_reader_reaches_the_index(tmp_path):
    """The index is built by an altered copy of Noteup, and then used by this one."""
    for package in ("analyzers", "indexer", "search", "app"):
        shutil.copytree(Path(__file__).parents[2] / package, tmp_path / "noteup" / package)
    for name, old, new in [
        ("analyzers/text/word_spans.py", "keep[_star_pages(chars, starts)] = False", "pass"),
        ("indexer/captions/heading.py", "title=clean_title(title)", "title=case.title"),
        ("indexer/readers/plain.py", "tidy(decode(data))", "tidy(decode(data)).replace('Decided', 'Misread')"),
    ]:
        source = (tmp_path / "noteup" / name).read_text("utf-8")
        assert old in source
        (tmp_path / "noteup" / name).write_text(source.replace(old, new), "utf-8")
    cases, index = shutil.copytree(SAMPLE / "cases", tmp_path / "cases"), tmp_path / "index"
    subprocess.run([sys.executable, "-m", "noteup.app", "index", index, cases, "--no-models"], cwd=tmp_path, check=True)

    stale = Library(index)
    assert "noteup upgrade" in stale.notice and not stale.case("harlow-v-pike").title
    for hit in stale.search("habitability", 30):
        assert "habitab" in hit.snippet.text.lower() and stale.reading(hit.id, "habitability").blocks
        assert all("habitab" in piece.lower() for piece, is_marked in hit.snippet.pieces() if is_marked)
    assert all(each.evidence.passage.text for each in stale.precedents(DRAFT, 30)) and stale.check_draft(DRAFT)

    (cases / "harlow-v-pike.txt").rename(tmp_path / "harlow-v-pike.txt")
    assert len(upgrade_index(index).rebuilt) == 30
    library = Library(index)
    assert [hit.case.title for hit in library.search('"misread"')] == ["Harlow v. Pike"] and not library.notice
    update_index(index, [tmp_path / "harlow-v-pike.txt"], models=False)
    assert Library(index).search('"misread"').total == 0
