"""The Whoosh plugins, on a Noteup index and on a user's own."""

import shutil
from random import Random

import numpy as np
import pytest
import whoosh.index
from generators import index_with_history
from whoosh import analysis, fields, qparser, query

from noteup.analyzers import ConceptAnalyzer, LegalAnalyzer, LemmaFilter
from noteup.app.commands.demo import SAMPLE
from noteup.indexer import NoteupError, update_index
from noteup.search import ConnectorsPlugin, ExpansionPlugin, Library, PaperMethod, QueryError, Reranker

DRAFT = (SAMPLE / "draft.txt").read_text("utf-8") + " We rely on section 12 of the Residential Tenancies Act."
CASES = {
    "a": ("Lane v. Café Ltd", "The warranties bind the tenant. The writ of error failed."),
    "b": ("Tenant Union v. Marsh", "A warranty was given. The tenant left the café."),
    "c": ("Marsh v. Pike", "The landlord sued."),
}


def parser_with(parser, *plugins):
    parser.add_plugins(plugins)
    return parser


@pytest.fixture
def own(sample_index):
    with whoosh.index.open_dir(sample_index).searcher() as searcher:
        yield searcher


@pytest.fixture
def users(tmp_path):
    """A searcher on CASES, a segment each, with this analyzer for their bodies."""

    def users(analyzer):
        schema = fields.Schema(
            id=fields.ID(stored=True), name=fields.TEXT(stored=True), body=fields.TEXT(analyzer, stored=True)
        )
        index = whoosh.index.create_in(tmp_path, schema)
        for case_id, (name, body) in CASES.items():
            writer = index.writer()
            writer.add_document(id=case_id, name=name, body=body)
            writer.commit(merge=False)
        return index.searcher()

    return users


def ids(searcher, parser, words):
    return "".join(sorted(hit["id"] for hit in searcher.search(parser.parse(words), limit=None)))


@pytest.mark.parametrize(
    "words",
    ["warranty /s tenant", "warrant /p car", "date:[1990 TO 2005] rent", "part:dissent court", "habitab! NOT mould",
     'cites:"Harlow v. Pike" rent', "catchphrase:habitability OR title:state", '"probable cause" OR atleast3(deposits)'],
)  # fmt: skip
def test_connectors_match_and_score_on_our_index_as_library_does(own, sample_index, words):
    parser = parser_with(qparser.QueryParser("text", own.schema), ConnectorsPlugin())
    found = {hit["id"]: hit.score for hit in own.search(parser.parse(words), limit=None)}
    assert found == pytest.approx({hit.id: hit.score for hit in Library(sample_index).search(words, 99)}) != {}


def test_connectors_across_segments_with_deletions(tmp_path):
    index, _ = index_with_history(Random(0), tmp_path)
    expected = Library(index).search("rent /s tenant OR car", 99)
    with whoosh.index.open_dir(index).searcher() as searcher:
        parsed = parser_with(qparser.QueryParser("text", searcher.schema), ConnectorsPlugin()).parse(
            "rent /s tenant OR car"
        )
        assert {hit["id"]: hit.score for hit in searcher.search(parsed, limit=None)} == pytest.approx(
            {hit.id: hit.score for hit in expected}
        )
        assert [hit.score for hit in searcher.search(parsed, limit=3)] == pytest.approx(
            [hit.score for hit in expected[:3]]
        )


@pytest.mark.parametrize("terms", [False, True])
def test_highlights_mark_the_wanted_words(users, own, terms):
    with users(LegalAnalyzer()) as searcher:
        parser = parser_with(qparser.MultifieldParser(["name", "body"], searcher.schema), ConnectorsPlugin())
        (hit,) = searcher.search(parser.parse("warranty /s ten! AND lane NOT (writ /2 landlord)"), terms=terms)
        assert hit.highlights("body").count("<b") == 2 and ">warranties</b>" in hit.highlights("body")
        assert ">Lane</b>" in hit.highlights("name")
    parser = parser_with(qparser.QueryParser("text", own.schema), ConnectorsPlugin())
    (hit,) = own.search(parser.parse("title:harlow warranty /s tenant"), terms=terms)
    assert ">warranty</b>" in hit.highlights("text") and ">Harlow</b>" in hit.highlights("title")


@pytest.mark.parametrize(
    "filters",
    [
        [],
        [LemmaFilter()],
        [analysis.StemFilter()],
        [analysis.StopFilter(), analysis.StemFilter()],
        [analysis.StopFilter(renumber=False)],
    ],
    ids=["plain", "lemmas", "stems", "stop words and stems", "gaps"],
)
def test_connectors_follow_the_fields_own_filters(users, filters):
    with users(analysis.CompositeAnalyzer(LegalAnalyzer(), *filters)) as searcher:
        plain = qparser.QueryParser("body", searcher.schema)
        parser = parser_with(qparser.QueryParser("body", searcher.schema), ConnectorsPlugin())
        assert ids(searcher, parser, "warranty /s tenant") == "a"
        assert ids(searcher, parser, "warranties /p tenants") == "ab"
        assert ids(searcher, parser, '"writ of error"') == "a"
        assert ids(searcher, parser, "warrant! AND left") == "b"
        assert ids(searcher, parser, "café*") == ids(searcher, plain, "café*") == "b"
        assert ids(searcher, plain, "*p") == ""
        assert not any("¶" in word for typed in ("as", "s", "up") for word in searcher.suggest("body", typed, 99, 3))


def test_what_a_field_cannot_answer_is_an_error_and_not_an_empty_list(users):
    with users(analysis.StandardAnalyzer()) as searcher:
        parser = parser_with(qparser.QueryParser("body", searcher.schema), ConnectorsPlugin())
        for words, problem in [
            ("tenant /s left", "LegalAnalyzer"),
            ("the /2 tenant", "does not index"),
            ("date:1990", "no date"),
        ]:
            with pytest.raises(QueryError, match=problem):
                ids(searcher, parser, words)


def test_connectors_look_in_each_default_field(users, own):
    with users(LegalAnalyzer()) as searcher:
        parser = parser_with(
            qparser.MultifieldParser(["name", "body"], searcher.schema, {"name": 9}), ConnectorsPlugin()
        )
        assert ids(searcher, parser, "marsh AND tenant") == "b"
        assert ids(searcher, parser, "tenant NOT lane") == "b"
        assert ids(searcher, parser, "tenant /s (union OR warranty)") == "ab"
        assert [hit["id"] for hit in searcher.search(parser.parse("pike OR writ"))] == ["c", "a"]
    parser = parser_with(qparser.MultifieldParser(["title", "citation"], own.schema), ConnectorsPlugin())
    assert ids(own, parser, '"18 Thorn. Rep. 101"') == ids(own, parser, "harlow AND pike") == "harlow-v-pike"


@pytest.mark.parametrize("names", [["text"], ["title", "text"], ["text", "concept"]])
def test_expansion_from_our_own_models_in_each_default_field(own, sample_index, names):
    def parser(*plugins):
        if names == ["text"]:
            return parser_with(qparser.QueryParser("text", own.schema, group=qparser.OrGroup), *plugins)
        return parser_with(qparser.MultifieldParser(names, own.schema, group=qparser.OrGroup), *plugins)

    expanding = parser(ExpansionPlugin(sample_index / "models"), ConnectorsPlugin())
    assert len(own.search(expanding.parse("habitability"))) > len(own.search(parser().parse("habitability")))
    assert ids(own, expanding, "text:habitability") == ids(own, parser(), "text:habitability")


def test_plugins_read_the_committed_models_and_the_indexs_thesaurus(sample_index, tmp_path):
    index = shutil.copytree(sample_index, tmp_path / "index")
    (index / "models/concepts_0000000000000000.arrays").write_text("left by a killed writer")
    (index / "thesaurus.txt").write_text("+ automobile ~ car\n+ black mould\n")
    assert "car" in ExpansionPlugin(index / "models").related("automobile")
    assert ExpansionPlugin(index).related("tenant") == ExpansionPlugin(index / "models").related("tenant")
    assert "black mould" in [token.text for token in ConceptAnalyzer(index / "models")("It had black mould.")]
    update_index(tmp_path / "bare", [SAMPLE / "draft.txt"], models=False)
    with pytest.raises(NoteupError, match="no themes model"):
        Reranker(tmp_path / "bare/models")


@pytest.mark.parametrize("method", [PaperMethod(), PaperMethod(1, 0, 0), PaperMethod(0, 1, 0), PaperMethod(0, 0, 1)])
def test_reranking_every_case_scores_as_the_papers_method_does(own, sample_index, method):
    reranked = Reranker(sample_index / "models", method, own=0).rerank(own.search(query.Every(), limit=None), DRAFT)
    expected = {each.id: each.score for each in Library(sample_index).precedents(DRAFT, 99, method=method)}
    assert {hit["id"]: score for hit, score in reranked} == pytest.approx(expected, abs=0.01)
    assert np.std(list(expected.values())) > 0.5


def test_reranking_puts_the_case_with_the_same_section_first(own, sample_index):
    reranker = Reranker(sample_index / "models", PaperMethod(1, 0, 0, threshold=1), own=0)
    assert [hit["id"] for hit, _ in reranker.rerank(own.search(query.Term("text", "tenant"), limit=None), DRAFT)] == [
        "harlow-v-pike"
    ]
    assert reranker.rerank([], DRAFT) == []
    assert (
        reranker.rerank(own.search(query.Term("text", "tenant"), sortedby="date", limit=None), DRAFT)[0][0]["id"]
        == "harlow-v-pike"
    )


def test_the_users_own_fields_are_left_to_whoosh_whatever_they_are_called(tmp_path):
    schema = fields.Schema(
        id=fields.ID(stored=True),
        text=fields.TEXT(LegalAnalyzer()),
        title=fields.TEXT,
        year=fields.NUMERIC,
        court=fields.ID,
        category=fields.KEYWORD,
    )
    index = whoosh.index.create_in(tmp_path, schema)
    with index.writer() as writer:
        writer.add_document(
            id="1", text="The tenant left.", title="Bank of India", year=1990, court="SC", category="Tort"
        )
        writer.add_document(id="2", text="The tenant stayed.", title="Lane", year=1991, court="HC", category="Crime")
    parser = parser_with(qparser.QueryParser("text", schema), ConnectorsPlugin())
    with index.searcher() as searcher:
        for words in (
            "year:1990 AND tenant",
            "tenant NOT year:[1991 TO 1992]",
            "id:1 OR id:3",
            "court:SC",
            "category:Tort",
            "title:(bank of india)",
        ):
            assert ids(searcher, parser, words) == "1", words
        with pytest.raises(QueryError, match="your own year field"):
            parser.parse("year:1990 tenant /s left")


def test_a_limit_changes_neither_the_total_nor_the_best_hits_of_a_compound_query(own):
    parse = parser_with(qparser.QueryParser("text", own.schema), ConnectorsPlugin()).parse
    for compound in (
        query.Or([parse('"tenant"'), parse('"appeal" NOT rent')]),
        query.AndMaybe(parse('"appeal"'), query.Term("text", "tenant")),
        query.And([parse('"appeal"'), query.Not(parse('"warrant"'))]),
    ):
        few, every = own.search(compound, limit=3), own.search(compound, limit=None)
        assert len(few) == len(every) > 10 and [hit.score for hit in few] == [hit.score for hit in every[:3]]
