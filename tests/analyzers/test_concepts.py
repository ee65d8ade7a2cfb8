import pickle
import re
import shutil
from itertools import pairwise
from random import Random

import numpy as np
import pytest
import rdflib
import whoosh.index
from generators import WORDS, plain_text
from nltk.metrics import BigramAssocMeasures
from whoosh import fields, qparser

from noteup.analyzers import ConceptAnalyzer, Concepts, LegalAnalyzer
from noteup.analyzers.concepts import correlations
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.mining.vocabulary import Vocabulary
from noteup.app.commands.demo import SAMPLE
from noteup.indexer import update_index
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search import ExpansionPlugin, Library

FILLER = "We think that nobody who was there could have been so very sure about what they then saw or heard. " * 6
TEXTS = [path.read_text("utf-8") for path in sorted((SAMPLE / "cases").iterdir())]


def mined(*texts):
    return [phrase.term for phrase in Concepts.train([f"{text} {FILLER}" for text in texts] * 8).phrases()]


@pytest.mark.parametrize(
    "phrase",
    [
        "search warrant",
        "income tax refund",
        "writ of error",
        "burden of proof of guilt",
        "adverse possession",
        "federal income tax",
        "equal protection of laws",
        "trial by special jury",
        "Sherman Act",
    ],
)
def test_every_shape_is_mined_as_written(phrase):
    assert max(mined(f"They argued that the {phrase} was void."), key=len) == phrase


@pytest.mark.parametrize(
    "text",
    [
        "They made a search. Warrant was none.",
        "They made a search, warrant or not.",
        "It was Justice Brandeis who spoke for Uttar Pradesh.",
        "The learned counsel in the present case spoke.",
        "A search warrant must be shown to whoever asks to see it, or it is void.\n\nPER CURIAM.\n\n",
    ],
)
def test_what_is_no_phrase(text):
    assert mined(text) == []


def test_finding_terms_against_brute_force():
    random = Random(0)
    words = [word for word in WORDS if not word.endswith("s")]
    labels = sorted({" ".join(random.choices(words, k=random.randint(1, 3))) for _ in range(150)})
    corpus = Corpus.of([plain_text(random) for _ in range(40)])
    spelled = [corpus.words[term].removesuffix("s") for term in corpus.terms]
    expected = {
        (labels.index(label), first)
        for start, end in pairwise(corpus.sentence_bounds)
        for first in range(start, end)
        for last in range(first + 1, end + 1)
        if (label := " ".join(spelled[first:last])) in labels
    }
    found = Vocabulary.of(labels).find(corpus)
    assert set(zip(found.terms, found.tokens, strict=True)) == expected


@pytest.mark.parametrize("context", ["sentence", "paragraph", "case", "window"])
def test_related_terms_against_plain_counting(context, monkeypatch):
    monkeypatch.setattr(correlations, "_PAIRS_AT_ONCE", 500)
    corpus = Corpus.of(TEXTS)
    concepts = Concepts.train(corpus)
    found, labels = concepts.find(corpus), concepts.vocabulary.labels
    bounds = correlations.context_bounds(corpus, context, 20)
    with_subject, with_term = set(), {}
    for term, token, outermost in zip(found.terms, found.tokens, found.outermost(), strict=True):
        if corpus.in_opinion[token]:
            event = corpus.texts[token], np.searchsorted(bounds, token, "right")
            with_subject |= {event} if labels[term] == "landlord" else set()
            with_term.setdefault(labels[term], set()).update([event] * int(outermost))
    events, expected = len(with_subject.union(*with_term.values())), {}
    for label, seen in with_term.items():
        both = seen & with_subject
        if (
            label != "landlord"
            and len({case for case, _ in both}) >= 2
            and len(both) * events > len(seen) * len(with_subject)
        ):
            ratio = BigramAssocMeasures.likelihood_ratio(len(both), (len(with_subject), len(seen)), events)
            expected |= {label: ratio} if ratio > 10.83 else {}
    assert expected
    assert {each.term: each.llr for each in concepts.related_in(corpus, "landlords", context, 20, 99)} == pytest.approx(
        expected, abs=0.01
    )
    if context == "sentence":
        assert {each.term: each.llr for each in concepts.related("landlords")} == pytest.approx(expected, abs=0.01)


def test_expansion_adds_explains_and_can_be_refused(sample_index, noteup):
    library = Library(sample_index)
    plain, expanded = library.search("habitability", 30, expand=False), library.search("habitability", 30)
    assert not plain.added and expanded.total > plain.total and expanded[0].id == plain[0].id
    assert all(hit.snippet.highlights for hit in expanded)
    term = expanded.added[0].term
    assert library.search("habitability", drop=[term.upper()]).added == expanded.added[1:]
    assert library.search('"habitability"').total == plain.total
    assert "(goes with “" in noteup("search", sample_index, "landlord").stderr


def test_another_spelling_is_found(build):
    index = build({f"case{number}": f"The anti-trust suit {number} failed." for number in range(3)})
    hits = Library(index).search("antitrust")
    assert (hits.total, hits.added[0].term) == (3, "anti-trust")


def test_the_users_corrections_apply_at_once_and_survive_retraining(sample_index, tmp_path, rows, noteup):
    index = shutil.copytree(sample_index, tmp_path / "index")
    (index / "thesaurus.txt").write_text(
        "- search warrants\n+ black mould\n+ automobile ~ car  # US\n- landlord ~ tenant\n"
    )
    for retrain in (False, True):
        if retrain:
            for number in range(10):
                (tmp_path / f"new{number}.txt").write_text(f"A search warrant number {number} found black mould.")
            assert update_index(index, tmp_path.glob("*.txt")).trained
            assert len(Snapshot.open(index).cases_with("concept", "black mould")) > 10
        phrases = [row["term"] for row in rows("concepts", "phrases", index, "-k", 999)]
        assert "black mould" in phrases and "search warrant" not in phrases
        assert "tenant" not in [row["term"] for row in rows("concepts", "related", index, "landlord")]
        assert "«car" in noteup("search", index, "automobile").stdout
    (index / "thesaurus.txt").write_text("\nbail\n")
    assert "thesaurus.txt, line 2" in noteup("search", index, "rent").stderr


def test_a_case_added_later_gets_concepts_without_retraining(sample_index, tmp_path):
    index = shutil.copytree(sample_index, tmp_path / "index")
    (tmp_path / "new.txt").write_text("Both search warrants were void.")
    assert not update_index(index, [tmp_path / "new.txt"]).trained
    snapshot = Snapshot.open(index)
    assert "new" in map(snapshot.id, snapshot.cases_with("concept", "search warrant"))


@pytest.mark.parametrize("texts", [["Rent."], ["?"], TEXTS[:1], TEXTS[:3]])
def test_a_tiny_collection_works_and_says_so(build, noteup, texts):
    index = build({f"case{number}": text for number, text in enumerate(texts)})
    for words in (
        ["phrases", index],
        ["related", index, "rent"],
        ["related", index, "rent", "--window", 5],
        ["export", index],
    ):
        result = noteup("concepts", *words)
        assert result.exit_code == 0 and "too little to learn from" in result.stderr
    assert noteup("search", index, "rent court").exit_code == 0


def test_skos(noteup, sample_index):
    graph = rdflib.Graph().parse(data=noteup("concepts", "export", sample_index).stdout, format="turtle")
    labels = {node: str(label) for node, label in graph.subject_objects(rdflib.SKOS.prefLabel)}
    assert "probable cause" in labels.values()
    assert ("landlord", "tenant") in {
        (labels[one], labels[other]) for one, other in graph.subject_objects(rdflib.SKOS.related)
    }


def test_categories(sample_index, tmp_path, noteup, rows):
    index, labels = shutil.copytree(sample_index, tmp_path / "index"), tmp_path / "labels.tsv"
    paths = sorted((SAMPLE / "cases").iterdir())
    labels.write_text(
        "".join(f"{path.stem}\t{'Crime' if 'state' in path.stem.split('-') else 'Civil'}\n" for path in paths[2:])
    )
    assert noteup("train", "categories", index, labels).exit_code == 0
    assert any(row["category"] == "Crime" and "search" in row["term"] for row in rows("concepts", "signatures", index))
    snapshot = Snapshot.open(index)
    assert len(snapshot.cases_with("category", "crime") + snapshot.cases_with("category", "civil")) == 30

    for bad, message in [("nobody\tCrime\n", "line 1: no case"), ("\nharlow-v-pike\n", "line 2: expected")]:
        labels.write_text(bad)
        result = noteup("train", "categories", index, labels)
        assert result.exit_code == 1 and message in result.stderr
    draft = "Officers searched the car without a search warrant or probable cause, and the evidence was excluded."
    assert rows("categorize", index, "-", stdin=draft)[0]["category"] == "Crime"


def test_the_plugin_in_a_stock_index_that_is_then_moved(tmp_path):
    Concepts.train(TEXTS).save(tmp_path / "ix/models")
    schema = fields.Schema(
        text=fields.TEXT(LegalAnalyzer()), concept=fields.TEXT(ConceptAnalyzer(tmp_path / "ix/models"))
    )
    with whoosh.index.create_in(tmp_path / "ix", schema).writer() as writer:
        for text in TEXTS:
            writer.add_document(text=text, concept=text)
    assert len(pickle.dumps(schema["concept"].analyzer)) < 500

    moved = (tmp_path / "ix").rename(tmp_path / "moved")
    with whoosh.index.open_dir(moved).searcher() as searcher:
        parser = qparser.QueryParser("text", searcher.schema, group=qparser.OrGroup)
        plain = len(searcher.search(parser.parse("habitability")))
        parser.add_plugin(ExpansionPlugin(moved / "models"))
        assert (
            len(searcher.search(parser.parse("habitability")))
            > plain
            == len(searcher.search(parser.parse('"habitability"')))
        )
        assert len(searcher.search(parser.parse('concept:"search warrants"'))) == sum(
            bool(re.search("(?i)search warrant", text)) for text in TEXTS
        )
        assert len(searcher.search(parser.parse('concept:"no such phrase"'))) == 0
