"""What a release stored still opens and answers. `stored/README.md` says what each fixture holds."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import whoosh.index
import zstandard
from generators import long_text
from whoosh.qparser import QueryParser

from noteup.analyzers import Themes, Tokens, saved
from noteup.analyzers.arrays.ragged import Ragged
from noteup.app.commands.demo import SAMPLE
from noteup.indexer import NoteupError, upgrade_index
from noteup.indexer.commit import format_1
from noteup.search import ConnectorsPlugin, ExpansionPlugin, Library

STORED = Path(__file__).parent / "stored"
WARRANT_CASES = ["demir-v-state", "lane-v-marsh", "quennell-v-state", "state-v-yelland"]


@pytest.fixture
def stored(tmp_path):
    return lambda name: shutil.copytree(STORED / name, tmp_path / name)


def found(folder, query, *plugins):
    with whoosh.index.open_dir(folder).searcher() as searcher:
        parser = QueryParser("text", searcher.schema)
        parser.add_plugins(plugins)
        return sorted(hit["id"] for hit in searcher.search(parser.parse(query), limit=None))


@pytest.mark.parametrize(("name", "cases"), [("format-1", 5), ("format-1-trained", 8)])
@pytest.mark.parametrize("command", ["upgrade", "index"])
def test_an_index_of_format_1_asks_to_be_upgraded_and_then_opens_whole(stored, noteup, tmp_path, name, cases, command):
    index = stored(name)
    assert noteup("verify", index).exit_code == 0
    for words in (["search", index, "rent"], ["remove", index, "harlow-v-pike"]):
        refused = noteup(*words)
        assert (refused.exit_code, refused.stderr.count("\n")) == (1, 1) and "`noteup upgrade " in refused.stderr
    with pytest.raises(NoteupError, match="noteup upgrade"):
        found(index, "rent")

    (tmp_path / "empty").mkdir()
    assert noteup(command, index, *([tmp_path / "empty"] if command == "index" else [])).exit_code == 0
    library = Library(index)
    assert (library.info().cases, library.info().format, library.notice) == (cases, 2, "")
    assert library.case("[1998] THSC 3").text == (SAMPLE / "cases/harlow-v-pike.txt").read_text("utf-8").strip()
    assert found(index, "habitability title:harlow") == ["harlow-v-pike"]
    assert library.precedents((SAMPLE / "draft.txt").read_text("utf-8"))[0].id == "harlow-v-pike"
    assert noteup("verify", index).exit_code == 0 and not upgrade_index(index).rebuilt


def test_what_the_user_put_into_format_1_survives(stored):
    index = stored("format-1-trained")
    upgrade_index(index)
    library = Library(index)
    lane = library.case("7")
    assert (lane.title, lane.court, str(lane.date), lane.citations, lane.judges, lane.docket) == (
        "Lane v. Marsh", "Harbour Court", "2001-05-04", ("5 U.S. 88",), ("Ames",), "C-12"
    )  # fmt: skip
    assert library.case("2019/harlow-v-pike").title == "Harlow v. Pike (No 2)"
    assert "dunmore-v-szabo" not in library.catchphrases()
    assert (library.case("8").category, library.case("harlow-v-pike").category) == ("Crime", "Housing")
    assert library.case("demir-v-state").catchphrases[:2] == ("Court", "Appeal")
    phrases = [each.term for each in library.thesaurus.phrases()]
    assert "harbour costs" in phrases and "probable cause" not in phrases


def test_a_damaged_text_in_format_1_is_named_and_the_rest_are_saved(stored):
    index = stored("format-1")
    (path,) = index.glob("*.seg")
    data = bytearray(path.read_bytes())
    start = data.index(b"\x28\xb5\x2f\xfd") + 100
    data[start : start + 50] = bytes(50)
    path.write_bytes(data)
    report = upgrade_index(index)
    assert report.cases == 4 and len(report.lost) == 1 and "dunmore-v-szabo" in report.lost[0]


def test_of_two_texts_in_format_1_whose_files_are_gone_the_one_indexed_later_is_listed(stored, monkeypatch):
    index = stored("format-1")
    store = format_1.Store.open(next(index.glob("*.seg")))
    texts = [zstandard.compress(f"{long_text(0)} Damages of {number}.".encode()) for number in range(5)]
    monkeypatch.setattr(format_1.Store, "open", lambda _: replace(store, texts=Ragged.of_bytes(texts)))
    assert [(each.listed, each.is_newer) for each in upgrade_index(index, jobs=1).copies] == [(store.ids[4], False)] * 4
    assert [hit.id for hit in Library(index).search("damages")] == [store.ids[4]]


def test_a_saved_model_of_a_later_version_is_refused(stored, monkeypatch):
    folder = stored("plugin-1") / "models"
    themes = Themes.load(folder)
    with monkeypatch.context() as patch:
        patch.setattr(saved, "VERSION", saved.VERSION + 1)
        themes.save(folder)
    with pytest.raises(NoteupError, match="later Noteup"):
        Themes.load(folder)


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("habitability", ["dunmore-v-szabo", "harlow-v-pike", "osei-v-garrick-holdings"]),
        ("words:cafe", ["lane-v-marsh"]),
        ("lemmas:warrants", WARRANT_CASES),
        ('concept:"search warrants"', WARRANT_CASES),
        ('catchphrase:"search warrants"', WARRANT_CASES),
        ('statute:"28 U.S.C. § 1292"', ["lane-v-marsh"]),
        ('cites:"259 U. S. 188"', ["lane-v-marsh"]),
    ],
)
def test_a_users_whoosh_index_answers_through_each_analyzer(stored, query, ids):
    assert found(stored("plugin-1"), query) == ids


def test_a_users_whoosh_index_takes_new_cases_beside_the_old(stored):
    folder = stored("plugin-1")
    index, text = whoosh.index.open_dir(folder), "The warranty binds the tenant. The search warrant was void."
    with index.writer() as writer:
        writer.add_document(id="new", **{name: text for name in index.schema.names() if name != "id"})
    assert found(folder, "warranty /s tenant", ConnectorsPlugin()) == ["harlow-v-pike", "new"]
    assert found(folder, "tenant /s void", ConnectorsPlugin()) == ["osei-v-garrick-holdings"]
    for field in ("concept", "catchphrase"):
        assert found(folder, f'{field}:"search warrant"') == sorted([*WARRANT_CASES, "new"])


def test_a_users_saved_models_load(stored):
    folder = stored("plugin-1")
    assert ExpansionPlugin(folder / "models").related("warrant") == {"search warrant": pytest.approx(0.3)}
    with whoosh.index.open_dir(folder).searcher() as searcher:
        text = searcher.document(id="harlow-v-pike")["text"]
    _, (vector,) = Themes.load(folder / "models").infer(Tokens(text))
    assert vector[:3].tolist() == pytest.approx([-0.03584, -0.00637, 0.04733], abs=1e-4)
