"""What a release stored still opens and answers. `stored/README.md` says what each fixture holds."""

import shutil
from pathlib import Path

import pytest
import whoosh.index
from whoosh.qparser import QueryParser

from noteup.analyzers import Themes, Tokens
from noteup.search import ConnectorsPlugin, ExpansionPlugin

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


@pytest.mark.parametrize("name", ["format-1", "format-1-trained"])
def test_an_index_of_format_1_opens_whole(stored, noteup, name):
    index = stored(name)
    assert noteup("verify", index).exit_code == 0
    assert "Harlow v. Pike" in noteup("search", index, "title:harlow").stdout
    assert found(index, "habitability title:harlow") == ["harlow-v-pike"]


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
