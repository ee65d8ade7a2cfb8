import shutil
from random import Random

import pytest
from generators import WORDS, index_with_history, plain_text

from noteup.indexer import AmbiguousCaseError, NoteupError, remove_cases, update_index
from noteup.indexer.build import batches
from noteup.indexer.commit.writer import Writer
from noteup.search import Library


def ids(index, query):
    return sorted(hit.id for hit in Library(index).search(query, k=100, expand=False))


def test_running_again_adds_replaces_skips_and_names_what_vanished(build, tmp_path):
    index, cases = build({"kept": "rent", "changed": "rent", "gone": "rent lease"}), tmp_path / "cases"
    (cases / "changed.txt").write_text("fine")
    (cases / "new.txt").write_text("rent too")
    (cases / "gone.txt").unlink()
    report = update_index(index, [cases])
    assert (report.added, report.replaced, report.unchanged, list(report.vanished)) == (
        ["new"],
        ["changed"],
        1,
        ["gone"],
    )
    assert ids(index, "rent") == ["gone", "kept", "new"]
    assert ids(index, "fine") == ["changed"]


def test_a_moved_or_copied_folder_doubles_nothing(build, tmp_path):
    index = build({"a": "rent", "b": "rent due"})
    report = update_index(index, [(tmp_path / "cases").rename(tmp_path / "moved")])
    assert (report.moved, report.vanished) == (["a", "b"], {})
    assert update_index(index, [shutil.copytree(tmp_path / "moved", tmp_path / "copy")]).unchanged == 2
    (tmp_path / "moved/a.txt").rename(tmp_path / "moved/c.txt")
    update_index(index, [tmp_path / "moved"])
    assert ids(index, "rent") == ["b", "c"]


def test_another_file_with_the_same_stem_gets_a_longer_id_and_keeps_it(build, tmp_path):
    index, other = build({"lane": "rent"}), tmp_path / "2019" / "lane.txt"
    other.parent.mkdir()
    other.write_text("rent due")
    update_index(index, [other])
    other.write_text("rent paid")
    assert update_index(index, [other.parent]).replaced == ["2019/lane"]
    assert ids(index, "rent") == ["2019/lane", "lane"]


def test_a_file_that_turns_bad_keeps_its_case(build, tmp_path):
    index = build({"a": "rent", "b": "rent due"})
    (tmp_path / "cases/a.txt").write_bytes(b"\0\1\2x")
    (tmp_path / "cases/b.txt").write_bytes(b"")
    report = update_index(index, [tmp_path / "cases"])
    assert (len(report.failed), len(report.skipped)) == (1, 1)
    assert ids(index, "rent") == ["a", "b"]


def test_a_folder_of_other_files_is_never_used_or_wiped(tmp_path):
    (tmp_path / "a.txt").write_text("rent")
    with pytest.raises(NoteupError, match="other files"):
        update_index(tmp_path, [tmp_path])
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_an_index_inside_the_folder_is_not_indexed(tmp_path):
    (tmp_path / "a.txt").write_text("rent")
    update_index(tmp_path / "index", [tmp_path])
    report = update_index(tmp_path / "index", [tmp_path])
    assert (report.unchanged, report.skipped, report.failed) == (1, {}, {})


def test_remove_takes_all_or_none(build):
    index = build({"a": "Lane v. Marsh\n5 U.S. 88\nrent", "b": "Lane v. Marsh\nrent", "c": "Pike v. Crane\nrent"})
    with pytest.raises(AmbiguousCaseError) as caught:
        remove_cases(index, ["c", "Lane v Marsh"])
    assert [case.id for case in caught.value.candidates] == ["a", "b"]
    assert [case.id for case in remove_cases(index, ["5 U. S. 88", "pike vs crane"])] == ["a", "c"]
    remove_cases(index, ["b"])
    assert (Library(index).info().cases, ids(index, "rent")) == (0, [])


def test_a_second_writer_is_told(build):
    index = build({"a": "rent"})
    with Writer(index), pytest.raises(NoteupError, match="Another process"):
        remove_cases(index, ["a"])


def test_many_small_additions_leave_few_segments(build):
    for number in range(20):
        index = build({f"case{number}": "The rent was due."})
    assert Library(index).info().segments <= 3
    assert len(list(index.glob("*.seg"))) == Library(index).info().segments


@pytest.mark.parametrize("seed", range(3))
def test_results_do_not_depend_on_history_or_cores(tmp_path, seed, monkeypatch):
    random = Random(seed)
    index, _ = index_with_history(random, tmp_path)
    monkeypatch.setattr(batches, "BATCH_BYTES", 1000)
    update_index(tmp_path / "fresh", [tmp_path / "cases"], jobs=2, models=False)
    aged, fresh = Library(index), Library(tmp_path / "fresh")
    assert aged.info().segments > fresh.info().segments
    for _ in range(10):
        query, draft = " ".join(random.sample(WORDS, 3)), plain_text(random) + " rent"
        assert [(hit.id, hit.score, hit.snippet.part) for hit in aged.search(query)] == [
            (hit.id, hit.score, hit.snippet.part) for hit in fresh.search(query)
        ]
        assert {each.id: each.score for each in aged.precedents(draft, 99)} == pytest.approx(
            {each.id: each.score for each in fresh.precedents(draft, 99)}, abs=1e-3
        )


def test_removing_most_cases_rewrites_their_segment(build):
    random = Random(0)
    texts = {f"case{number}": plain_text(random) + " Rent." for number in range(10)}
    index = build(texts)
    before = Library(index).info().bytes
    remove_cases(index, list(texts)[::2])
    library = Library(index)
    assert library.info().bytes < before
    assert {hit.id: library.case(hit.id).text for hit in library.search('"rent"')} == dict(list(texts.items())[1::2])
