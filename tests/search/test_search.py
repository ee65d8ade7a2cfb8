import math
from datetime import date
from itertools import pairwise
from random import Random

import pytest
from generators import WORDS, index_with_history

from noteup.analyzers import Tokens
from noteup.analyzers.text.lemmas import STOP_WORDS, lemma, stem
from noteup.search import Filter, Library, UsageError


def found(index, query, **options):
    return sorted(hit.id for hit in Library(index).search(query, k=1000, expand=False, **options))


def highlighted(passage):
    return [piece for piece, marked in passage.pieces() if marked]


def plain_scores(texts, query):
    def layers(text):
        words = [word for word in Tokens(text).spelled() if word not in STOP_WORDS]
        stems = [stem(lemma(word)) for word in words]
        return list(map(lemma, words)), stems, list(pairwise(stems))

    cases = {name: layers(text) for name, text in texts.items()}
    mean = sum(len(case[1]) for case in cases.values()) / len(cases)
    scores = {name: 0 for name, case in cases.items() if set(case[0]) & set(layers(query)[0])}
    for layer, weight in enumerate([1, 1 + 0.8, 1.25]):  # these texts are all opening
        for term in layers(query)[layer]:
            counts = {name: case[layer].count(term) for name, case in cases.items() if term in case[layer]}
            worth = weight * math.log((len(cases) + 1) / (len(counts) + 0.5))
            for name in scores.keys() & counts:
                norm = 2.5 * (0.25 + 0.75 * len(cases[name][1]) / mean)
                scores[name] += (
                    worth * (sum(counts.values()) / len(counts)) ** 0.5 * counts[name] / (counts[name] + norm)
                )
    return scores


@pytest.mark.parametrize("seed", range(3))
def test_ranked_words_and_phrases_against_brute_force(tmp_path, seed):
    random = Random(seed)
    index, texts = index_with_history(random, tmp_path)
    for _ in range(15):
        query = " ".join([*random.sample(WORDS, 2), "rent"])
        assert {hit.id: hit.score for hit in Library(index).search(query, 99, expand=False)} == pytest.approx(
            plain_scores(texts, query), 1e-5
        )
        phrase = " ".join(random.choices(WORDS, k=2))
        expected = [name for name, text in texts.items() if f" {phrase} " in f" {' '.join(Tokens(text).spelled())} "]
        assert found(index, f'"{phrase}"') == sorted(expected)


def test_a_word_matches_its_inflections_and_a_quoted_one_only_itself(build):
    index = build(
        {"a": "Two depositions were taken.", "b": "His deposit was returned.", "c": "The deposition was read."}
    )
    assert found(index, "deposition") == ["a", "c"]
    assert found(index, '"deposition"') == ["c"]
    assert found(index, '"were taken" deposition') == ["a"]


def test_a_phrase_does_not_run_from_one_case_into_the_next(build):
    assert found(build({"a": "It was due", "b": "process of law"}), '"due process"') == []


def test_a_snippet_marks_the_original_words_and_says_where_they_stand(build):
    text = "Lane v. Marsh\n\nPER CURIAM.\n\n1. Café rent.\n\n2. Proof of juris- diction beyond a Reasonable *412 DOUBT is needed."
    snippet = Library(build({"a": text})).search("“reasonable doubt” needs")[0].snippet
    assert highlighted(snippet) == ["Reasonable *412 DOUBT", "needed"]
    assert text[snippet.start :].startswith(snippet.text)
    assert (snippet.part, snippet.paragraph, snippet.numbered) == ("majority", 4, 2)


def test_filters(build):
    index = build({"a": "High Court\n1 May 1990\nrent", "b": "Supreme Court\n1 May 2000\nrent", "c": "rent"})
    assert found(index, "rent", where=Filter(court="supreme")) == ["b"]
    hits = Library(index).search("rent", where=Filter(before=date(1990, 5, 1)))
    assert ([hit.id for hit in hits], hits.undated) == (["a"], 1)


@pytest.mark.parametrize("query", ["", "  ", "?!", '""', '"due process', "rent " * 5000])
def test_bad_queries(sample_index, query):
    with pytest.raises(UsageError):
        Library(sample_index).search(query)


def test_a_lone_stop_word_is_marked_only_when_nothing_else_is(build):
    library = Library(build({"a": "The end of the covenant of quiet enjoyment."}))
    assert highlighted(library.search('covenant of "quiet enjoyment"')[0].snippet) == ["covenant", "quiet enjoyment"]
    assert highlighted(library.search("of AND of")[0].snippet) == ["of", "of"]
