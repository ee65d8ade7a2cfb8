import shutil
from collections import defaultdict
from random import Random

import pytest
import whoosh.index
from generators import awkward_text, index_with_history
from whoosh import fields, query
from whoosh.qparser import OrGroup, QueryParser

from noteup.analyzers import LegalTokenizer
from noteup.app.commands.demo import SAMPLE
from noteup.indexer import train_categories, update_index
from noteup.indexer.build import batches
from noteup.indexer.fields import FIELD_SPECS
from noteup.search import Library

STATUTES = "The café appealed under 28 U.S.C. § 1292(b) and section 302 of the Indian Penal Code."
PARALLEL = "Reed v. Holt\n7 U.S. 9\n\nWe follow 18 Thorn. Rep. 101. This is 7 U.S. 9, and no other case."


@pytest.fixture(scope="module")
def varied_index(tmp_path_factory):
    """Every field has something in it, and there are two segments, one of them merged from many batches."""
    folder, random = tmp_path_factory.mktemp("varied"), Random(0)
    cases = shutil.copytree(SAMPLE / "cases", folder / "cases")
    for name, text in {"statutes": STATUTES, **{f"odd{n}": "x " + awkward_text(random) for n in range(40)}}.items():
        (cases / f"{name}.txt").write_text(text, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batches, "BATCH_BYTES", 5000)
        update_index(folder / "index", [cases], jobs=1)
    (cases / "parallel.txt").write_text(PARALLEL)
    update_index(folder / "index", [cases], jobs=1)
    (folder / "labels.tsv").write_text("harlow-v-pike\tRented homes\ndemir-v-state\tCrime\n")
    train_categories(folder / "index", folder / "labels.tsv", jobs=1)
    return folder / "index"


@pytest.mark.parametrize("name", FIELD_SPECS)
def test_the_build_indexes_what_the_schemas_analyzer_streams(varied_index, name):
    with whoosh.index.open_dir(varied_index).reader() as reader:
        field, indexed, streamed = reader.schema[name], defaultdict(list), defaultdict(list)
        for term in reader.lexicon(name):
            postings = reader.postings(name, term)
            while postings.is_active():
                places = postings.value_as("positions") if field.supports("positions") else [0] * int(postings.weight())
                indexed[postings.id(), term.decode()] = places
                postings.next()
        for number, stored in reader.iter_docs():
            for token in field.analyzer(stored.get(name, stored["text"]), positions=True, mode="index"):
                streamed[number, token.text].append(token.pos if field.supports("positions") else 0)
    assert len(indexed) > 20 and indexed == streamed


@pytest.mark.parametrize(
    "words",
    [
        'concept:"search warrants"',
        "catchphrase:habitability",
        'catchphrase:"search warrants"',
        "concept:search*",
        'statute:"28 U.S.C. § 1292"',
        'statute:"section 302 ipc"',
        'statute:"Residential Tenancies Act"',
        'statute:"section 40"',
        'cites:"[1998] THSC 3"',
        'cites:"Harlow v. Pike"',
        'citation:"18 thorn. rep. 101"',
        'category:"rented home"',
        "judge:okafor AND title:pike",
        "date:1998",
        "date:[1990 TO 1998] AND date:[1995 TO 1998]",
        "date:[2015-09 TO *]",
        "café*",
    ],
)
def test_whooshs_own_parser_finds_what_library_finds(varied_index, words):
    with whoosh.index.open_dir(varied_index).searcher() as searcher:
        assert not searcher.is_atomic()
        found = {hit["id"] for hit in searcher.search(QueryParser("text", searcher.schema).parse(words), limit=None)}
    assert found == {hit.id for hit in Library(varied_index).search(words, 999)} != set()


def test_a_case_is_cited_under_any_of_its_citations_and_never_by_itself(varied_index):
    library = Library(varied_index)
    assert "parallel" in [hit.id for hit in library.search('cites:"[1998] THSC 3"', 99)]
    assert library.search('cites:"7 U.S. 9"').total == library.times_cited("parallel") == 0
    assert library.case("statutes").statutes == ("28 U.S.C. § 1292(b)", "Indian Penal Code § 302")


def test_grouping_by_court(varied_index):
    with whoosh.index.open_dir(varied_index).searcher() as searcher:
        groups = searcher.search(query.Term("text", "fiction"), groupedby="court").groups()
    counts = Library(varied_index).search('"fiction"').counts("court")
    assert {court: len(hits) for court, hits in groups.items()} == dict(counts) and len(counts) > 1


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
