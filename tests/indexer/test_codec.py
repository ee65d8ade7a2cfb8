from collections import defaultdict
from random import Random

import pytest
import whoosh.index
from generators import awkward_text, index_with_history
from whoosh import fields, query
from whoosh.qparser import OrGroup, QueryParser

from noteup.analyzers import LegalTokenizer
from noteup.indexer import update_index
from noteup.indexer.build import batches
from noteup.search import Library


def postings_of(reader):
    found = defaultdict(dict)
    for term in reader.lexicon("text"):
        for docnum, positions in reader.postings("text", term).items_as("positions"):
            found[reader.stored_fields(docnum)["id"]][term.decode()] = positions
    return found


def test_the_bulk_build_and_merge_equal_the_analyzers_stream(build, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 1500)
    random = Random(0)
    index = build({f"case{number}": "x " + awkward_text(random) for number in range(60)})
    with whoosh.index.open_dir(index).reader() as reader:
        expected = defaultdict(lambda: defaultdict(list))
        for stored in reader.all_stored_fields():
            for token in reader.schema["text"].analyzer(stored["text"], positions=True):
                expected[stored["id"]][token.text].append(token.pos)
        assert len(expected) == 60
        assert postings_of(reader) == expected


@pytest.mark.parametrize("seed", range(3))
def test_stock_whoosh_finds_what_it_finds_in_its_own_index(tmp_path, seed):
    index, texts = index_with_history(Random(seed), tmp_path)
    stock = whoosh.index.create_in(
        tmp_path, fields.Schema(id=fields.ID(stored=True), text=fields.TEXT(LegalTokenizer()))
    )
    with stock.writer() as writer:
        for name, text in texts.items():
            writer.add_document(id=name, text=text)
    parser = QueryParser("text", stock.schema)
    queries = [*map(parser.parse, ["rent", "rent car", '"the lease"', "dep*", "car OR held", "absent"]), query.Every()]
    with whoosh.index.open_dir(index).searcher() as ours, stock.searcher() as theirs:
        assert not ours.is_atomic() and ours.reader().has_deletions()
        for each in queries:
            assert {hit["id"] for hit in ours.search(each, limit=None)} == {
                hit["id"] for hit in theirs.search(each, limit=None)
            }
        any_word = QueryParser("text", ours.schema, group=OrGroup).parse("rent car notice")
        assert [hit.score for hit in ours.search(any_word, limit=5)] == [
            hit.score for hit in ours.search(any_word, limit=None)
        ][:5]


def test_stock_whoosh_features(sample_index):
    with whoosh.index.open_dir(sample_index).searcher() as searcher:
        assert len(searcher.search(QueryParser("text", searcher.schema).parse('concept:"Probable cause"'))) > 1
        assert searcher.document(id="harlow-v-pike")["title"] == "Harlow v. Pike"
        assert searcher.suggest("text", "habitabilty")[0] == "habitability"
        hits = searcher.search(query.Term("text", "habitability"), sortedby="date", limit=None)
        assert [hit["date"] for hit in hits] == sorted(hit["date"] for hit in hits)
        assert "habitability</b>" in hits[0].highlights("text")


@pytest.mark.parametrize(
    "change", [lambda writer: writer.add_document(id="b", text="car"), lambda writer: writer.delete_by_term("id", "a")]
)
def test_a_stock_writer_is_stopped_before_it_commits(build, tmp_path, change):
    index = build({"a": "The rent was due."})
    writer = whoosh.index.open_dir(index).writer()
    with pytest.raises(whoosh.index.IndexError, match="noteup index"):
        change(writer)
        writer.commit(optimize=True)
    writer.cancel()
    assert [hit.id for hit in Library(index).search("rent car")] == ["a"]
    assert update_index(index, [tmp_path / "cases"]).unchanged == 1
