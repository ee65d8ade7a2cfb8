"""A row is known by its text, however its table is sorted, widened or numbered."""

import json

import pytest
from generators import long_text

from noteup.indexer import update_index
from noteup.search import Library

A, B, C, D = TEXTS = [long_text(seed, 40) for seed in range(4)]


@pytest.fixture
def update(tmp_path):
    def update(rows):
        (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
        report = update_index(tmp_path / "index", [tmp_path / "t.jsonl"], models=False, jobs=1)
        again = update_index(tmp_path / "index", [tmp_path / "t.jsonl"], models=False, jobs=1)
        snapshot = Library(tmp_path / "index")._snapshot
        held = {snapshot.id(number): snapshot.text(number) for number in snapshot.live.nonzero()[0].tolist()}
        assert (again.unchanged, again.vanished, again.cases) == (len(rows), report.vanished, len(held))
        return held, list(report.vanished)

    return update


def numbered(*texts):
    return [{"id": number, "text": text} for number, text in enumerate(texts, 1)]


def test_an_unrelated_row_does_not_replace_the_one_that_stood_there(update):
    update([{"text": A}, {"text": B}])
    assert update([{"text": A}, {"text": C}]) == ({"t-1": A, "t-2": B, "t.jsonl/t-2": C}, ["t-2"])


@pytest.mark.parametrize(
    ("texts", "held", "vanished"),
    [
        ([D, A, B, C], {"1": D, "2": A, "3": B, "4": C}, []),
        ([C, A, B], {"1": C, "2": A, "3": B}, []),
        ([B, C], {"1": A, "t.jsonl/1": B, "2": C}, ["1"]),
        ([D, C], {"1": A, "t.jsonl/1": D, "2": B, "t.jsonl/2": C}, ["1", "2"]),
        ([f"{A} Costs.", C, B], {"1": f"{A} Costs.", "2": C, "3": B}, []),
    ],
    ids=["one put first", "sorted", "one deleted", "deleted and added", "sorted and corrected"],
)
def test_renumbering_loses_and_doubles_nothing(update, texts, held, vanished):
    update(numbered(A, B, C))
    assert update(numbered(*texts)) == (held, vanished)


def test_a_repeated_id_does_not_say_which_case_a_row_corrects(update):
    update([{"id": 7, "text": text} for text in (A, B, C)])
    rows = [{"id": 7, "text": text} for text in (f"{B} Costs.", C)]
    assert update(rows) == ({"7": A, "7~2": f"{B} Costs.", "7~3": C}, ["7"])


@pytest.mark.parametrize("are_alike", [False, True])
def test_a_long_table_is_sorted_and_given_a_column(update, are_alike):
    rows = [{"title": f"Lane v. Marsh (No {n})", "text": A if are_alike else long_text(n, 40)} for n in range(50)]
    before = update(rows)
    assert update([row | {"note": "read"} for row in reversed(rows)]) == before


def test_a_table_is_given_ids(update):
    update([{"text": A}, {"text": B}])
    assert update(numbered(A, B)) == ({"1": A, "2": B}, [])
