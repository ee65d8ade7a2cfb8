"""Each row is a kind of fault that users of legal search tools report: a query, what it finds and what it must not."""

from datetime import datetime

import pytest
import whoosh.index
from whoosh import fields, qparser

from noteup.analyzers import CitationAnalyzer, LegalAnalyzer, StatuteAnalyzer
from noteup.indexer import update_index
from noteup.search import ConnectorsPlugin, Library, QueryError

ROWS = [
    ('"no evidence"', ["There was no evidence."], ["There was evidence."]),
    ('"Order 7"', ["It is in Order 7."], ["It is in Order 71.", "It is in Order 8."]),
    ('"case by case"', ["We go case by case."], ["By this case we go."]),
    ("lessee", ["The lessee's goods.", "Two lessees."], ["The lease."]),
    ('"premises"', ["On the premises."], ["On that premise."]),
    ("“bona fide” D’Souza", ["Mr D'Souza was BONA\nFIDE."], ["Mr Souza was bona fide."]),
    ('"fiduciary"', ["A ﬁduciary.", "A fidu-\nciary."], ["A fiddle."]),
    ('"self-defence"', ["In self-\ndefence.", "In self defence."], ["In defence."]),
    ('"eminent domain"', ["By eminent [*77] domain."], ["An eminent man's domain."]),
    ('"Pike vs Crane"', ["As to Pike v. Crane we agree.", "As to Pike versus Crane we agree."], ["Pike met Crane."]),
    ("18 U. S. C. § 242 AND claim", ["A claim under 18 USC 242."], ["A claim under 18 U.S.C. § 241, at 242."]),
    ('"(1990) 2 SCC 71"', ["As in 1990 (2) S.C.C. 71 here."], ["As in (1990) 3 SCC 71 here."]),
    ('"CrPC"', ["Under the Cr. P. C. only.", "Under the Cr.P.C."], ["Under the C.P.C."]),
    ("23(b)", ["Under Rule 23(b)(3).", "Under Rule 23 (b)."], ["Under Rule 23(a).", "Under Rule 23."]),
    ("23", ["Under Rule 23(b)(3)."], ["Under Rule 230."]),
    ('"304b"', ["Under s. 304-B."], ["Under s. 304."]),
    ('"1:20-cr-007"', ["Docket 1:20-CR-7-XY."], ["Docket 1:7-cr-20."]),
    (
        'statute:"18 USC 242"',
        ["Under section 242 of Title 18.", "Under 18 U.S.C. §§ 241 and 242(a)."],
        ["Under 28 U.S.C. § 242."],
    ),
    ("statute:section 420 ipc", ["Charged u/s 406/420 I.P.C."], ["Under section 420 of the Companies Act."]),
    ('statute:"Art. 32"', ["Under Articles 21 and 32 of the Constitution."], ["Under Article 320, at page 32."]),
    ('cites:"12 U.S. 34"', ["Applied in 12 *9 U. S. 34, 36."], ["See 9 U.S. 12, 34 S. Ct. 5."]),
    ('cites:"[2001] 2 AC 10"', ["Applied: [2001] 2 A.C. 10 at [5]."], ["Applied: [2001] 1 AC 10."]),
    ("notice /s rent", ["Notice under s. 21 from Mr. J. Lane cited the rent."], ["Notice came. Rent fell."]),
    ("notice +p rent", ["Notice came. Rent fell."], ["Rent fell. Notice came.", "Notice came.\n\nRent fell."]),
    ("rent /2 rent", ["Rent upon rent."], ["Rent is due."]),
    ('"good faith" w/2 (buyer OR purchas!)', ["A purchaser in good faith."], ["A good buyer with faith."]),
    ("one pre/2 two pre/2 three", ["One two three."], ["One three two."]),
    ("(rent AND tax) /s due", ["Rent is due. Tax is due."], ["Rent is due. Tax is paid."]),
    (
        "van OR lorry /s stop & police % dog",
        ["Police came. They stopped the van."],
        ["Police stopped the van. A dog barked.", "Police saw a van. It stopped."],
    ),
    ("m?n /1 *ful", ["Careful men."], ["Careful mean."]),
    ('atleast2("due care")', ["Due care, and due care."], ["Due care, and care."]),
    ("can the police stop a van?", ["A van."], ["A bus."]),
    ("what a case of fraud!", ["A fraud."], ["A fraudster."]),
    ("12% and/or Lane & Co. (1990)", ["At 12%.", "It was Lane."], ["It was Pike."]),
    ("Woods v. Banks", ["Mr Woods sued."], ["The wood on the bank."]),
]


@pytest.fixture(scope="module")
def texts():
    return {
        f"{row}-{place}": text
        for row, (_, found, missed) in enumerate(ROWS)
        for place, text in enumerate(found + missed)
    }


@pytest.fixture(scope="module")
def library(texts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("queries")
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    update_index(folder / "index", [folder], models=False)
    return Library(folder / "index")


@pytest.fixture(scope="module")
def stock(texts, tmp_path_factory):
    schema = fields.Schema(
        id=fields.ID(stored=True),
        body=fields.TEXT(LegalAnalyzer()),
        statute=fields.TEXT(StatuteAnalyzer()),
        cites=fields.TEXT(CitationAnalyzer()),
        date=fields.DATETIME,
    )
    index = whoosh.index.create_in(tmp_path_factory.mktemp("stock"), schema)
    for half in (0, 1):
        writer = index.writer()
        for name, text in list(texts.items())[half::2]:
            writer.add_document(id=name, body=text, statute=text, cites=text, date=datetime(1990 + half, 5, 1))
        writer.commit(merge=False)
    parser = qparser.QueryParser("body", schema)
    parser.add_plugin(ConnectorsPlugin())
    with index.searcher() as searcher:
        yield lambda query: {hit["id"] for hit in searcher.search(parser.parse(query), limit=None)}


@pytest.mark.parametrize("row", range(len(ROWS)), ids=[row[0] for row in ROWS])
def test_rows(library, stock, row):
    query, found, _ = ROWS[row]
    hits = library.search(query, 999)
    assert {hit.id for hit in hits if hit.id.startswith(f"{row}-")} == {f"{row}-{place}" for place in range(len(found))}
    if not hits.reading.startswith("any of"):
        assert stock(query) == {hit.id for hit in hits}


def test_the_plugin_leaves_plain_words_to_whoosh_and_reads_its_dates(stock):
    assert stock("eminent domain") == stock("eminent AND domain") != set()
    assert (
        stock("eminent date:1990") | stock("eminent date:[1991 TO *]") == stock("eminent") != stock("eminent date:1990")
    )


@pytest.mark.parametrize(
    ("query", "place", "advice"),
    [
        ('rent "due', 5, "not closed"),
        ("(rent OR tax", 0, "not closed"),
        ("rent OR tax)", 11, "closes nothing"),
        ("rent AND", 8, "missing"),
        ("NOT rent", 0, "missing"),
        ("rent OR NOT tax", 8, "missing"),
        ("rent /x tax", 5, "not a connector"),
        ("rent NEAR/5 tax", 5, "not a connector"),
        ("rent -tax", 5, "not a connector"),
        ('"rent due"~3', 10, "not a connector"),
        ("rent /0 tax", 5, "distance"),
        ("party:Lane", 0, "fields are"),
        ("title:Lane /s rent", 11, "Only words"),
        ("part:verdict rent", 5, "parts are"),
        ("date:[1999 TO 1990]", 0, "backwards"),
        ("date:01/02/2000", 0, "date:1998"),
        ("atleast(rent)", 0, "atleast3"),
        ("(" * 51 + "a OR b" + ")" * 51, 50, "50 deep"),
    ],
)
def test_errors_point_at_the_place(library, query, place, advice):
    with pytest.raises(QueryError, match=advice) as caught:
        library.search(query)
    assert caught.value.place == place


def test_a_bad_query_exits_with_2_and_too_broad_a_wildcard_is_refused(noteup, sample_index, monkeypatch):
    result = noteup("search", sample_index, "rent /x tax")
    assert (result.exit_code, result.stderr.splitlines()[1:]) == (2, ["  rent /x tax", "       ^"])
    monkeypatch.setattr("noteup.search.query.views.MAX_WILDCARD_WORDS", 20)
    assert "more than 20 different words" in noteup("search", sample_index, "a!").stderr


def test_the_reading_shows_the_precedence(library):
    assert (
        library.search("car OR truck /s warrant stop NOT dog").reading
        == "((((car OR truck) /s warrant) AND stop) NOT dog)"
    )


@pytest.mark.parametrize(
    "query",
    [
        "18 Thorn. Rep. 101",
        "18 thorn. rep. 103",
        '"[1998] THSC 3"',
        "harlow vs pike",
        "Harlow v. Pike, 18 Thorn. Rep. 101, 103 (1998)",
    ],
)
def test_a_citation_or_name_puts_its_case_first(sample_index, query):
    assert Library(sample_index).search(query)[0].id == "harlow-v-pike"


def test_fields_of_the_sample(sample_index):
    def ids(query):
        return {hit.id for hit in library.search(query, 99)}

    library = Library(sample_index)
    assert ids("title:Harlow") == ids('citation:"18 Thorn. Rep. 101"') == {"harlow-v-pike"}
    assert len(ids('court:"Court of Appeal"')) == 6
    assert (
        ids('cites:"[1998] THSC 3"')
        == ids('cites:"Harlow v. Pike"')
        == {each.case.id for each in library.cited_by("harlow-v-pike")}
    )
    assert ids('concept:"search warrants"') == ids("search +1 warrant")
    assert ids('part:dissent "should be overruled"') == {"state-v-abara"}
    assert ids('part:majority "should be overruled"') == ids('"should be overruled" NOT part:dissent') == set()
    assert len(ids("part:dissent")) == 4


def test_only_what_matched_is_highlighted(build):
    (hit,) = Library(
        build({"a": "A car passed. The warrant named a car, not a van. A warrant lapsed."}, models=False)
    ).search("(warrant /s car) OR (van AND bus)")
    assert (
        "".join(f"[{piece}]" if marked else piece for piece, marked in hit.snippet.pieces())
        == "A car passed. The [warrant] named a [car], not a van. A warrant lapsed."
    )


def test_sorting_paging_counts_and_suggestions(sample_index, rows, noteup):
    library = Library(sample_index)
    dates = [hit.case.date for hit in library.search("fiction", 30, sort="date")]
    assert (
        dates
        == sorted(dates, reverse=True)
        == [hit.case.date for hit in library.search("fiction", 30, sort="oldest")][::-1]
    )
    cited = [len(library.cited_by(hit.id)) for hit in library.search("fiction", 30, sort="cited")]
    assert cited == sorted(cited, reverse=True)
    assert (
        rows("search", sample_index, "rent", "-k", 2, "--page", 2) == rows("search", sample_index, "rent", "-k", 4)[2:]
    )
    hits = library.search('"fiction"')
    assert hits.counts("court") == [("Supreme Court of Thornmere", 24), ("Court of Appeal of Thornmere", 6)]
    assert sum(count for _, count in hits.counts("year")) == 30
    for facet in ("concept", "statute"):
        value, count = hits.counts(facet)[0]
        assert library.search(f'{facet}:"{value}"').total == count
    assert "Did you mean: habitability /s rent" in noteup("search", sample_index, "habitabilty /s rent").stderr
