"""No case is lost, hidden or stale, however its files are moved and edited."""

import json
import os
import shutil
import zipfile

import pytest
from generators import long_text

from noteup.indexer import update_index
from noteup.search import Library

REASONS = long_text(0)
LANE = f"Lane v. Marsh\n5 U.S. 88\n\n{REASONS} The damages are 50,000 dollars."
CORRECTED = LANE.replace("50,000", "5,000")


@pytest.fixture
def save(tmp_path):
    def save(name, text, age=0):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        os.utime(path, (path.stat().st_mtime - age,) * 2)
        return path

    return save


@pytest.fixture
def update(tmp_path):
    return lambda *paths: update_index(tmp_path / "index", paths or [tmp_path / "in"], models=False, jobs=1)


@pytest.fixture
def held(tmp_path):
    def held():
        snapshot = Library(tmp_path / "index")._snapshot
        return {snapshot.id(number): snapshot.text(number) for number in snapshot.live.nonzero()[0].tolist()}

    return held


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


@pytest.mark.parametrize(
    "differences",
    [
        {"title": "Reed v. Marsh"},
        {"title": "Marsh v. Lane"},
        {"title": "Lane v. Marsh (No 2)"},
        {"citation": "5 U.S. 99; [1990] THSC 1"},
        {"docket": "No. 13"},
        {"date": "1990-01-03"},
    ],
)
def test_companion_cases_are_never_folded(save, update, tmp_path, differences):
    lane = {"title": "Lane v. Marsh", "citation": "5 U.S. 88; [1990] THSC 1", "docket": "12", "date": "1990-01-02"}
    rows = [
        {"id": "a", **lane, "text": f"{REASONS} Affirmed."},
        {"id": "b", **lane, **differences, "text": f"{REASONS} Reversed."},
    ]
    save("rows.jsonl", lines(*rows, {"id": "bare", "text": REASONS}))
    update()
    hits = Library(tmp_path / "index").search("rent")
    assert sorted(hit.id for hit in hits) == ["a", "b"] and sorted(hit.case.copies for hit in hits) == [(), ("bare",)]


def test_a_named_copy_comes_first_and_says_what_it_stands_for(save, update, tmp_path, rows):
    save(
        "rows.jsonl",
        lines(
            {"id": "a", "citation": "5 U.S. 88", "text": f"Lane {REASONS}"},
            {"id": "b", "title": "Lane v. Marsh", "text": f"Lane {REASONS}"},
        ),
    )
    update()
    for query, listed, folded in [("rent", "a", "b"), ("Lane v. Marsh", "b", "a")]:
        assert [(row["id"], row["copies"]) for row in rows("search", tmp_path / "index", query)] == [(listed, [folded])]


@pytest.mark.parametrize("text", [LANE, "The tenant must pay damages of 50,000 dollars to the landlord."])
def test_a_correction_in_a_renamed_folder_replaces_the_old_text(save, update, held, tmp_path, text):
    save("s/lane.txt", text)
    update()
    (tmp_path / "in/s").rename(tmp_path / "in/t")
    save("t/lane.txt", text.replace("50,000", "5,000"))
    report = update(tmp_path / "in/t")
    assert (report.replaced, report.added, held()) == (["lane"], [], {"lane": text.replace("50,000", "5,000")})


def test_another_case_of_the_same_name_does_not_replace_one_that_vanished(save, update, held):
    path = save("s/lane.txt", LANE)
    update()
    path.unlink()
    save("t/lane.txt", "Another matter.")
    assert list(update().vanished) == ["lane"]
    save("s/lane.txt", "A third matter altogether.")
    assert list(update().vanished) == ["lane"] and len(held()) == 3


@pytest.mark.parametrize(
    ("name", "age", "together"), [("lane-2", 0, False), ("lane-2", 0, True), ("lane-amended", 99, True)]
)
def test_a_correction_beside_the_old_text_wins_and_index_says_so(save, update, noteup, tmp_path, name, age, together):
    save("lane.txt", LANE, age=9)
    if not together:
        update()
    save(f"{name}.txt", CORRECTED, age)
    assert f"{name} is a newer text of lane" in noteup("index", tmp_path / "index", tmp_path / "in").stderr
    library = Library(tmp_path / "index")
    for query in ("damages", "Lane v. Marsh", "5 U.S. 88"):
        assert [(hit.id, hit.case.copies) for hit in library.search(query)] == [(name, ("lane",))]
    assert (
        f"A newer text of this judgment is indexed as {name}" in noteup("search", tmp_path / "index", '"50,000"').stdout
    )


def test_an_old_copy_that_comes_later_does_not_win(save, update, tmp_path):
    save("lane-2.txt", CORRECTED)
    update()
    save("lane.txt", LANE, age=999)
    assert update().copies == [("lane-2", "lane", True)]


@pytest.mark.parametrize("elsewhere", ["a", "z"])
def test_a_case_moved_away_keeps_its_id_when_another_takes_its_path(save, update, held, elsewhere):
    save("new/judgment.txt", LANE)
    update()
    save(f"{elsewhere}/judgment.txt", LANE)
    save("new/judgment.txt", "Reed v. Holt\n\nBail.")
    report = update()
    assert (report.moved, report.added, report.doubts) == (["judgment"], ["new/judgment"], {})
    assert held() == {"judgment": LANE, "new/judgment": "Reed v. Holt\n\nBail."}


def test_a_backup_does_not_take_the_id_of_the_file_that_was_then_edited(save, update, held):
    save("lane.txt", LANE)
    update()
    save("backup/lane.txt", LANE, age=9)
    save("lane.txt", CORRECTED)
    assert update().copies == [("lane", "backup/lane", True)] and held()["lane"] == CORRECTED


def test_overwriting_a_file_with_another_case_is_pointed_out(save, update):
    save("judgment.txt", LANE)
    update()
    path = save("judgment.txt", "Reed v. Holt\n\nBail.")
    assert update().doubts == {str(path): "it replaces Lane v. Marsh, which looks like another case"}


def test_swapped_files_and_one_moved_onto_another(save, update, held, tmp_path):
    save("a.txt", "Rent."), save("b.txt", "Tax."), update()
    save("a.txt", "Tax."), save("b.txt", "Rent."), update()
    assert held() == {"a": "Tax.", "b": "Rent."}
    (tmp_path / "in/a.txt").replace(tmp_path / "in/b.txt")
    assert update().vanished == {} and held() == {"b": "Tax."}


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ({"judgment": "Affirmed", "opinion": REASONS}, REASONS),
        ({"text": "See opinion", "body": REASONS, "content": REASONS.upper()}, REASONS),
        ({"judgment": long_text(1, 60), "opinion": REASONS}, f"{REASONS}\n\n{long_text(1, 60)}"),
        ({"html": "<p>Affirmed</p>", "plain_text": REASONS}, REASONS),
    ],
    ids=["a label", "the same twice", "an order too", "a stub of markup"],
)
def test_every_column_that_holds_a_judgment_is_read(save, update, held, row, text):
    save("rows.csv", f"id,{','.join(row)}\n1,{','.join(row.values())}\n")
    update()
    assert held() == {"1": text}


def test_rows_without_ids_keep_theirs_when_others_come_and_go(save, update, held):
    save("t.csv", "text\nRent is due.\nTax is owed.\nBail was refused by the court below.\n")
    update()
    save("t.csv", "text\nTax is owed.\nBail was refused by the court below again.\nCosts follow.\n")
    report = update()
    assert (report.unchanged, report.replaced, len(report.added), list(report.vanished)) == (1, ["t-3"], 1, ["t-1"])
    assert [held()[f"t-{number}"][:4] for number in (1, 2, 3)] == ["Rent", "Tax ", "Bail"] and len(held()) == 4
    assert update().unchanged == 3


def test_repeated_ids_drop_nothing(save, update, held):
    save("t.csv", "id,text\n7,Rent.\n7,Tax.\n7-2,Bail.\n7~2,Costs.\n")
    assert len(update().added) == 4 and (held()["7"], held()["7-2"]) == ("Rent.", "Bail.")
    save("t.csv", "id,text\n7,Tax.\n7-2,Bail.\n7~2,Costs.\n")
    assert list(update().vanished) == ["7"] and len(held()) == 4


def test_a_row_or_a_member_that_moves_has_not_vanished(save, update, tmp_path):
    def pack(name):
        with zipfile.ZipFile(tmp_path / "in/all.zip", "w") as archive:
            archive.writestr(name, "Costs.")

    save("a.csv", "id,text\n1,Rent.\n2,Tax.\n"), pack("x/lane.txt"), update()
    save("a.csv", "id,text\n1,Rent.\n"), save("b.csv", "id,text\n2,Tax.\n"), pack("y/lane.txt")
    report = update()
    assert (sorted(report.moved), report.vanished) == (["2", "lane"], {})
    shutil.copy(tmp_path / "in/b.csv", tmp_path / "in/c.csv")
    assert (update().unchanged, update().vanished) == (4, {})


def test_overwriting_a_file_that_has_no_caption_with_an_unlike_text_is_pointed_out(save, update):
    save("judgment.txt", REASONS), update()
    save("judgment.txt", f"{REASONS} Costs follow.")
    assert update().doubts == {}
    path = save("judgment.txt", "The driver was negligent.")
    assert update().doubts == {str(path): "it replaces a text that has little in common with it"}


def listed(tmp_path):
    return [hit.id for hit in Library(tmp_path / "index").search("damages")]


@pytest.mark.parametrize("same_run", [False, True])
def test_a_later_backup_of_a_replaced_text_does_not_win(save, update, tmp_path, same_run):
    save("lane.txt", LANE, age=99), update()
    save("lane.txt", CORRECTED, age=9)
    if not same_run:
        update()
    save("backup/lane.txt", LANE)
    assert update().copies == [("lane", "backup/lane", True)] and listed(tmp_path) == ["lane"]


@pytest.mark.parametrize(("name", "text"), [("lane.txt", f"{LANE}\n"), ("copy.txt", LANE)], ids=["saved", "copied"])
def test_an_old_text_is_no_newer_for_being_written_again(save, update, tmp_path, name, text):
    save("lane.txt", LANE, age=99), update()
    save("lane-2.txt", CORRECTED, age=9), update()
    save(name, text), update()
    assert listed(tmp_path) == ["lane-2"]


def test_a_text_named_as_a_correction_wins_over_one_that_comes_later(save, update):
    save("lane amended.txt", CORRECTED, age=9), update()
    save("lane.txt", LANE)
    assert update().copies == [("lane amended", "lane", True)]


def test_another_format_is_not_called_a_newer_text(save, update):
    save("lane.txt", LANE, age=9), update()
    save("page.html", "".join(f"<p>{line}</p>" for line in [*LANE.splitlines(), "Page 1"]))
    assert [each.is_newer for each in update().copies] == [False]


@pytest.mark.parametrize("title", ["Lane Ah Kow v. Marsh", "Lane v. Marsh and another"])
@pytest.mark.parametrize(("shared", "hits"), [({}, 2), ({"citation": "5 U.S. 88"}, 1), ({"docket": "12"}, 1)])
def test_an_abridged_title_is_folded_only_on_more_evidence(save, update, tmp_path, title, shared, hits):
    save("t.jsonl", lines(*({"title": each, "text": REASONS, **shared} for each in ("Lane v. Marsh", title))))
    update()
    assert len(Library(tmp_path / "index").search("rent")) == hits


def test_a_case_whose_path_holds_another_is_told_truly(save, update, noteup, tmp_path):
    path = save("lane.txt", LANE)
    update(), path.unlink(), update(), save("lane.txt", "Another matter.")
    assert f"The case lane is no longer in {path};" in noteup("index", tmp_path / "index", tmp_path / "in").stderr


def test_remove_says_that_a_case_comes_back_with_its_file(save, update, noteup, tmp_path):
    save("lane.txt", LANE), update()
    assert "adds it again" in noteup("remove", tmp_path / "index", "lane").stderr and update().added == ["lane"]
