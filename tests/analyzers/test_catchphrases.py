import shutil
from itertools import combinations

import numpy as np
import pytest
import whoosh.index
from whoosh import fields, qparser

from noteup.analyzers import CatchphraseAnalyzer, Catchphrases
from noteup.analyzers.arrays.pairs import pack
from noteup.analyzers.catchphrases.crf import CRF, LABELS, Sentences, run_crfsuite
from noteup.analyzers.catchphrases.training import tags_for
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.vocabulary import Vocabulary
from noteup.app.commands.demo import SAMPLE
from noteup.indexer import update_index
from noteup.indexer.inputs.gold import split_phrases
from noteup.search import Library

PATHS = sorted((SAMPLE / "cases").iterdir())
TEXTS = [path.read_text("utf-8") for path in PATHS]


def test_gold_phrases_become_tags():
    corpus = Corpus.of(["A duty of care is a duty.", "No duty of care."])
    assert tags_for(corpus, Vocabulary.of(["duty", "duty of care"]), np.array([0, 1])).tolist() == [
        0,
        1,
        2,
        2,
        0,
        0,
        1,
        0,
        0,
        0,
        0,
    ]


def test_marginals_equal_crfsuites(tmp_path):
    corpus, vocabulary = Corpus.of(TEXTS), Vocabulary.of(["duty of care", "tenant", "search warrant"])
    tags = tags_for(corpus, vocabulary, np.array([pack(text, term) for text in range(30) for term in range(3)]))
    training, testing = Sentences(corpus, np.arange(400)), Sentences(corpus, np.arange(400, 700))
    tagger, expected = run_crfsuite(training, tags[training.tokens], tmp_path / "crf", 20), []
    for features in testing.for_crfsuite():
        tagger.set(features)
        expected += [[tagger.marginal(label, place) for label in LABELS] for place in range(len(features))]
    assert np.ptp(expected, axis=0).min() > 0.3
    assert CRF.of_crfsuite(tagger).marginals(testing) == pytest.approx(np.array(expected), abs=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        "Bail, Limitation Act, 1963, Due Process",
        "Bail;Limitation Act, 1963; Due Process;\n",
        "- Bail\n\n- Limitation Act, 1963\n- Due  Process",
        '"Bail","Limitation Act, 1963",\nDue Process.',
    ],
)
def test_gold_files_as_people_write_them(text):
    assert split_phrases(text) == ["Bail", "Limitation Act, 1963", "Due Process"]


def test_by_default_they_say_what_a_case_is_about(sample_index, rows):
    assert "warranty of habitability" in " ".join(
        row["phrase"] for row in rows("catchphrases", sample_index, "Harlow v Pike")
    )
    for phrases in Library(sample_index).catchphrases(k=100).values():
        assert [each.score for each in phrases] == sorted((each.score for each in phrases), reverse=True)
        assert not any(
            f" {one.phrase} " in f" {other.phrase} " or f" {other.phrase} " in f" {one.phrase} "
            for one, other in combinations(phrases[:10], 2)
        )
    assert (
        len(rows("search", sample_index, "rent")[0]["catchphrases"])
        == len(rows("show", sample_index, "harlow-v-pike")[0]["catchphrases"])
        == 5
    )


def test_training_on_gold(sample_index, tmp_path, noteup):
    index, gold = shutil.copytree(sample_index, tmp_path / "index"), tmp_path / "gold"
    gold.mkdir()
    before = Library(index).catchphrases()
    (gold / PATHS[1].name).write_text("zebra")
    result = noteup("train", "catchphrases", index, SAMPLE / "cases", gold)
    assert (
        result.exit_code == 1 and "no gold phrase occurs" in result.stderr and Library(index).catchphrases() == before
    )

    for path in PATHS[1:]:
        (gold / path.name).write_text("Judge; Appeal; zebra")
    (gold / PATHS[1].name).write_text("")
    (gold / "stray.txt").write_text("bail")
    told = noteup("train", "catchphrases", index, SAMPLE / "cases", gold).stderr
    assert all(
        words in told
        for words in (PATHS[0].name, f"{PATHS[1].name}: it is empty", "stray.txt", "28 cases and 84 phrases")
    )
    assert int(told.split("of which ")[1].split()[0]) >= 28

    for number in range(10):
        (tmp_path / f"new{number}.txt").write_text(f"The tenant number {number} claims damages. The appeal fails.")
    assert update_index(index, tmp_path.glob("*.txt")).trained
    assert Library(index).catchphrases(["new0"])["new0"][0].phrase == "Appeal"


def test_the_analyzer_in_a_stock_index(tmp_path):
    Catchphrases.train(TEXTS).save(tmp_path / "models")
    schema = fields.Schema(id=fields.ID(stored=True), catchphrase=fields.TEXT(CatchphraseAnalyzer(tmp_path / "models")))
    with whoosh.index.create_in(tmp_path, schema).writer() as writer:
        for path, text in zip(PATHS, TEXTS, strict=True):
            writer.add_document(id=path.stem, catchphrase=text)
    with whoosh.index.open_dir(tmp_path).searcher() as searcher:
        found = [
            hit["id"] for hit in searcher.search(qparser.QueryParser("catchphrase", schema).parse('"search warrants"'))
        ]
    assert found and all("state" in case_id for case_id in found)


@pytest.mark.parametrize("texts", [["?"], ["Rent."], TEXTS[:1]])
def test_a_tiny_collection(build, rows, texts):
    phrases = [row["phrase"] for row in rows("catchphrases", build({"only": texts[0]}))]
    assert len(phrases) == {"?": 0, "Rent.": 1}.get(texts[0], 5)
