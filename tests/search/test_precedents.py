import math
from collections import Counter
from random import Random

import numpy as np
import pytest
from generators import index_with_history, plain_text

from noteup.analyzers import Themes, Tokens
from noteup.analyzers.mining.corpus import Corpus
from noteup.analyzers.text.lemmas import STOP_WORDS, lemma, stem
from noteup.analyzers.themes.model import Topics
from noteup.analyzers.themes.training import Material, _newton_step
from noteup.app.commands.demo import SAMPLE
from noteup.indexer import update_index
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.search import Library, NoteupError
from noteup.search.collection import Collection
from noteup.search.precedents import passages, weights
from noteup.search.precedents.draft import Draft
from noteup.search.precedents.signals import SIGNALS

DRAFT = (SAMPLE / "draft.txt").read_text("utf-8")


def stems_of(text):
    return [stem(lemma(word)) for word in Tokens(text).spelled() if word not in STOP_WORDS]


def grams_of(stems):
    return Counter(tuple(stems[at : at + size]) for size in (1, 2, 3) for at in range(len(stems) - size + 1))


def test_passage_scores_equal_a_plain_computation(tmp_path, monkeypatch):
    monkeypatch.setattr(passages, "_MOST_SCORES", 100)  # several blocks
    random = Random(0)
    index, texts = index_with_history(random, tmp_path)
    text = " ".join(plain_text(random) for _ in range(12))
    stems, cases = stems_of(text), {name: grams_of(stems_of(case)) for name, case in texts.items()}
    lengths = np.array([len(stems_of(case)) for case in texts.values()])
    best = np.full(len(cases), -np.inf)
    for first in range(0, len(stems) - 30, 30):
        scores = np.zeros(len(cases))
        for gram in grams_of(stems[first : first + 60]):
            counts = np.array([case[gram] for case in cases.values()])
            weight = (1, 0.7, 0.5)[len(gram) - 1] * math.log((len(cases) + 1) / (np.count_nonzero(counts) + 0.5))
            scores += weight * counts / (counts + 1.5 * (0.1 + 0.9 * lengths / lengths.mean()))
        best = np.maximum(best, (scores - np.mean([0, *scores])) / np.std([0, *scores]))

    snapshot = Snapshot.open(index)
    ours = (
        passages.PassageMatch(snapshot, Collection(snapshot).for_drafts, Draft(text)).best_passages(snapshot.live).best
    )
    assert {snapshot.id(number): ours[number] for number in np.flatnonzero(snapshot.live)} == pytest.approx(
        dict(zip(cases, best, strict=True)), abs=1e-3
    )


@pytest.mark.parametrize("draft", [DRAFT, DRAFT.replace("[cite]", "")])
def test_the_sample_draft_finds_its_authorities(sample_index, draft):
    expected = {"harlow-v-pike", "ivers-v-calloway-properties", "osei-v-garrick-holdings", "novak-v-stannard-court"}
    assert expected <= {each.id for each in Library(sample_index).precedents(draft, k=7)}


def test_each_precedent_shows_both_passages(sample_index):
    library = Library(sample_index)
    evidence = next(each for each in library.precedents(DRAFT) if each.id == "harlow-v-pike").evidence
    assert "fit to live in" in evidence.answers.text and evidence.answers.text in DRAFT
    assert "fit to live in" in evidence.passage.text and evidence.passage.text in library.case("harlow-v-pike").text
    assert evidence.passage.part == "majority"


@pytest.mark.parametrize("mark", ["[cite]", "[?CITATION?]", "[Citation needed]"])
def test_a_mark_says_which_point_needs_authority(sample_index, mark):
    filler = " ".join(f"filler{letter}" for letter in "abcdefghij" * 8)
    points = ["The retaliatory eviction followed a complaint.", "Police searched the mobile phone without a warrant."]
    library = Library(sample_index)
    firsts = [
        library.precedents(f"{points[0]} {marks[0]} {filler} {points[1]} {marks[1]}")[0].id
        for marks in ([mark, ""], ["", mark])
    ]
    assert "retaliatory" in library.case(firsts[0]).text and "mobile phone" in library.case(firsts[1]).text


def test_the_drafts_own_copy_is_never_suggested_but_a_quotations_source_is(sample_index):
    library = Library(sample_index)
    text = library.case("harlow-v-pike").text
    for version in (text, text.replace("landlord", "lessor", 3)[200:] + " We add a closing remark."):
        assert "harlow-v-pike" not in {each.id for each in library.precedents(version, k=30)}
    assert library.precedents(text[900:1300])[0].id == "harlow-v-pike"


def test_weak_matches_are_left_out_unless_k_is_given(sample_index):
    library, draft = Library(sample_index), "The court held that police may not search a mobile phone."
    assert len(library.precedents(draft)) < 10 == len(library.precedents(draft, k=10))


def test_one_case_is_enough(build):
    (only,) = Library(build({"a": "The tenant owed rent for the winter months."})).precedents("Rent was withheld.")
    assert (only.id, math.isfinite(only.score)) == ("a", True)
    assert "(shares “rent” with paragraph 1 of the draft)" in only.evidence.why


@pytest.mark.parametrize("draft", ["", "[cite]", "xqzv of the"])
def test_a_draft_with_no_known_word(sample_index, draft):
    with pytest.raises(NoteupError, match="no word"):
        Library(sample_index).precedents(draft)


def test_why_gives_each_share_and_its_evidence(sample_index):
    by_id = {
        each.id: each.evidence
        for each in Library(sample_index).precedents(f"{DRAFT} See s. 21 of the Residential Tenancies Act 1987.", 30)
    }
    assert all(
        sum(each.share for each in evidence.reasons) == pytest.approx(1, abs=0.01)
        for evidence in by_id.values()
        if evidence.reasons
    )
    reasons = {each.signal: each.evidence for each in by_id["osei-v-garrick-holdings"].reasons}
    assert (
        "Residential Tenancies Act § 21" in reasons["statutes"]
        and "topic: " in reasons["lda"]
        and "cosine" in reasons["doc2vec"]
    )


def test_citing_a_case_is_flagged_and_earns_it_nothing(sample_index):
    library, point = Library(sample_index), "The landlord must keep the stairs lit."
    plain = library.precedents(point, 30)
    citing = library.precedents(f"{point} Harlow v. Pike, 18 Thorn. Rep. 101.", 30)
    assert [each.id for each in citing if each.evidence.is_cited] == ["harlow-v-pike"]
    assert {each.id: each.score for each in citing} == pytest.approx({each.id: each.score for each in plain}, abs=1e-4)
    assert "harlow-v-pike" not in [each.id for each in library.precedents(DRAFT, 30, uncited=True)]


def test_the_papers_method(sample_index, rows):
    found = rows(
        "precedents",
        sample_index,
        SAMPLE / "draft.txt",
        "--method",
        "paper",
        "--weights",
        0,
        1,
        1,
        "--threshold",
        1.5,
        "-k",
        30,
    )
    assert 0 < len(found) < 10 and all(row["score"] >= 1.5 for row in found)
    assert {each["signal"] for row in found for each in row["signals"]} == {"lda", "doc2vec"}


def test_grouping_by_paragraph(sample_index):
    firsts = {
        each.passage.text.split(",")[0]: each.precedents[0].id
        for each in Library(sample_index).precedents_by_paragraph(DRAFT)
        if each.precedents
    }
    assert (firsts["Third"], firsts["Fifth"]) == ("osei-v-garrick-holdings", "lacey-v-northgate-residences")


def test_training_and_ranking_repeat_exactly(sample_index, tmp_path):
    update_index(tmp_path / "again", [SAMPLE / "cases"], jobs=1)
    assert Library(tmp_path / "again").precedents(DRAFT, 30).items == Library(sample_index).precedents(DRAFT, 30).items


def test_lda_inference_equals_gensims():
    from gensim.models import LdaModel

    material = Material.of(Corpus.of(path.read_text("utf-8") for path in sorted((SAMPLE / "cases").iterdir())))
    rows = list(material.bags.rows())
    bags = [list(zip(stems.tolist(), np.log1p(counts).tolist(), strict=True)) for stems, counts in rows]
    model = LdaModel(bags, 4, passes=3, iterations=300, gamma_threshold=1e-6, random_state=0)
    topics = Topics(model.expElogbeta.T, np.ones(len(material.stems)), [], np.zeros(4))
    gamma = model.inference(bags)[0] - model.alpha
    errors = np.abs(
        np.array([topics.mixture(*row, steps=300) for row in rows]) - gamma / gamma.sum(axis=1, keepdims=True)
    )
    assert np.median(errors.max(axis=1)) < 0.005


def test_doc2vec_reads_a_long_case_to_its_end(monkeypatch):
    from gensim.models import doc2vec

    lengths, real = [], doc2vec.TaggedDocument
    monkeypatch.setattr(doc2vec, "TaggedDocument", lambda words, tags: lengths.append(len(words)) or real(words, tags))
    Themes.train(["tenant landlord " * 12_000, "warrant search"])
    assert lengths == [10_000, 10_000, 4_000, 2]


def test_doc2vec_inference_is_a_newton_step_on_its_objective():
    """Against finite differences of the negative-sampling log-likelihood."""
    random, dimensions = np.random.default_rng(0), 4
    outputs, centre = random.normal(size=(30, dimensions)), random.normal(size=dimensions) / 3
    noise, counts = random.dirichlet(np.ones(30)), random.integers(0, 4, 30)
    weights, steps = np.log1p(counts), 1e-3 * np.eye(dimensions)

    def of_noise(vector):
        return noise @ -np.logaddexp(0, outputs @ vector)

    def objective(vector):
        return weights @ -np.logaddexp(0, -outputs @ vector) + 3 * weights.sum() * of_noise(vector)

    def slope(function, at):
        return np.array([function(at + step) - function(at - step) for step in steps]) / 2e-3

    curvature = -slope(lambda at: slope(of_noise, at), centre)
    step = np.linalg.solve(curvature / curvature.diagonal().mean() + 0.3 * np.eye(dimensions), slope(objective, centre))
    inferred = _newton_step(outputs, np.ones(30), noise, centre).infer(np.arange(30), counts)
    assert inferred == pytest.approx(step / np.linalg.norm(step), abs=0.002)


def test_doc2vec_puts_a_text_nearest_to_those_on_its_subject():
    paths = sorted((SAMPLE / "cases").iterdir())
    texts = [path.read_text("utf-8") for path in paths]
    _, (asked, *vectors) = Themes.train(texts).infer(Tokens(["Police searched the car without a warrant.", *texts]))
    assert all("state" in paths[place].stem.split("-") for place in np.argsort(-(vectors @ asked))[:4])


def test_a_signal_keeps_its_own_weight_unless_a_fitted_one_is_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "WEIGHTS_FILE", tmp_path / "weights.json")
    monkeypatch.setattr(weights, "_weights", weights._weights.__wrapped__)
    weights.WEIGHTS_FILE.write_text('{"lda": [7, 9]}')
    expected = {name: signal.weight.facts for name, signal in SIGNALS.items()} | {"lda": 7}
    assert weights.default_weights(Draft("rent")) == expected
    weights.WEIGHTS_FILE.write_text('{"ldaa": [7, 9]}')
    with pytest.raises(NoteupError, match="no signal"):
        weights.default_weights(Draft("rent"))
