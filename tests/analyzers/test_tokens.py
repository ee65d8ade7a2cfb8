import re
from itertools import pairwise
from random import Random

import pytest
from generators import WORDS, awkward_text

from noteup.analyzers import LegalAnalyzer, LegalTokenizer, Tokens
from noteup.analyzers.analysis import PARAGRAPH_MARK, SENTENCE_MARK
from noteup.analyzers.text.characters import narrow
from noteup.analyzers.text.folding import fold
from noteup.analyzers.text.tokens import split_words
from noteup.analyzers.text.word_classes import tags_of
from noteup.analyzers.text.word_spans import COMPOUND, is_broken_word


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Not guilty, on 5 counts.", "not guilty on 5 counts"),
        ("Lane vs. Marsh; Lane versus Marsh", "lane v marsh lane v marsh"),
        ("42 U. S. C. § 1983, 42 USC §1983, 42 u.s.c. 1983", "42 usc 1983 42 usc 1983 42 usc 1983"),
        ("312F.3d105 312 F. 3d 105 88U.S.20", "312 f 3d 105 312 f 3d 105 88 us 20"),
        ("Rule 12(b)(6), s. 64(1) (iv), 5 (1925)", "rule 12(b)(6) s 64(1)(iv) 5 1925"),
        ("498-A 498A 1939-s. 47 5-to-4", "498a 498a 1939 s 47 5 to 4"),
        ("2:19-cv-0042 at 3.05%", "2 19 cv 42 at 3.05"),
        ("O’Neil’s Café aﬃdavit", "o'neil's cafe affidavit"),
        (
            "electioneer-\ning re- spondent cross-\nexamination pre- and post",
            "electioneering respondent cross examination pre and post",
        ),
        ("a reasonable *412 doubt, 2*3", "a reasonable doubt 2 3"),
        ("juris\xaddiction A. v. B.", "jurisdiction a v b"),
        ("", ""),
    ],
)
def test_words(text, words):
    assert Tokens(text).spelled() == words.split()


def plain_spans(text):
    """The same rules, a run at a time."""
    data, spans = narrow(text), []
    for run in re.finditer(rb"[A-Za-z\x80\x81]+|\d+", data):
        start, end = run.span()
        if run[0].isdigit() and data[start - 1] == ord("*") and not chr(data[start - 2]).isdigit():
            continue
        match = COMPOUND.match(data, start)
        if not match.lastindex or is_broken_word(match):
            end = max(end, match.end())
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


@pytest.mark.parametrize("seed", range(5))
def test_arrays_equal_the_plain_tokeniser(seed):
    random = Random(seed)
    for _ in range(100):
        text = awkward_text(random)
        tokens, spans = Tokens(text), plain_spans(text)
        assert list(zip(tokens.starts, tokens.ends, strict=True)) == spans, text
        assert tokens.spelled() == [fold(text[start:end]) for start, end in spans]


def test_a_large_vocabulary_is_spelled_exactly():
    random = Random(0)
    words = ["".join(random.choices("abc", k=random.randint(1, 20))) for _ in range(50_000)]
    assert Tokens(" ".join(words)).spelled() == words


@pytest.mark.parametrize("seed", range(5))
def test_a_text_reads_the_same_alone_and_in_a_batch(seed):
    random = Random(seed)
    texts = [awkward_text(random) for _ in range(100)]
    batch = Tokens(texts)
    for text, (first, end) in zip(texts, pairwise(batch.text_bounds), strict=True):
        alone = Tokens(text)
        assert batch.spelled()[first:end] == alone.spelled()
        for name in ("sentence_bounds", "paragraph_bounds"):
            bounds = getattr(batch, name)
            assert (bounds[(bounds >= first) & (bounds <= end)] - first).tolist() == getattr(alone, name).tolist(), text


def test_a_sentence_reads_the_same_out_of_its_text():
    random = Random(0)
    for _ in range(300):
        text = awkward_text(random)
        tokens = Tokens(text)
        offsets = [*tokens.starts[tokens.sentence_bounds[:-1]], len(text)]
        assert [word for span in pairwise(offsets) for word in Tokens(text[slice(*span)]).spelled()] == tokens.spelled()


def test_the_shortcut_for_queries_equals_the_tokeniser():
    random = Random(0)
    for _ in range(50):
        text = " ".join(random.choices([*WORDS, "VS", "U", "S", "Versus", ""], k=6))
        assert split_words(text) == Tokens(text).spelled()


def first_words(text, bounds_name):
    tokens = Tokens(text)
    return [tokens.spelled()[first] for first in getattr(tokens, bounds_name)[:-1]]


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ("A warrant issued. The car left.", "a the"),
        ("See Lane v. Marsh, 5 U.S. 88, and s. 21. Costs follow.", "see costs"),
        ("Mr. J. K. Rao of Smith & Co. Ltd. appeared. Was he heard? No.", "mr was no"),
        ("It sued Smith & Co. The suit failed.", "it the"),
        ('He said "it is void." Nobody answered.[3] Costs follow.', "he nobody costs"),
        ("1. Leave granted in 18 Thorn. Rep. 101 and 9 Wall. 20.", "1"),
    ],
)
def test_sentences(text, firsts):
    assert first_words(text, "sentence_bounds") == firsts.split()


LINES = [
    [
        "First the tenant complained to the inspector about the",
        "heating and the mould in the bedroom of her son.",
        "Nobody came to look at it for the rest of",
        "the winter.",
    ],
    [
        "Second the landlord served a notice to quit on Mr.",
        "Osei and gave no reason for it, although he had always",
        "paid his rent on the day when it fell due to be",
        "paid.",
    ],
]


@pytest.mark.parametrize(
    ("between_lines", "between_paragraphs"),
    [(" ", "\n"), (" ", "\n\n"), ("\n", "\n\n"), ("\n", "\n"), ("\n", "\n    "), ("\n\n", "\n\n      ")],
)
def test_paragraphs_in_every_layout(between_lines, between_paragraphs):
    text = between_paragraphs.join(between_lines.join(lines) for lines in LINES)
    assert first_words(text, "paragraph_bounds") == ["first", "second"]


def test_boundary_marks_take_no_position_and_stay_out_of_queries():
    stream = [(token.text, token.pos) for token in LegalAnalyzer()("It left. We stay.", positions=True)]
    assert stream == [
        (SENTENCE_MARK, 0),
        (PARAGRAPH_MARK, 0),
        ("it", 0),
        ("left", 1),
        (SENTENCE_MARK, 2),
        ("we", 2),
        ("stay", 3),
    ]
    assert [token.text for token in LegalAnalyzer()("It left.", mode="query")] == ["it", "left"]


def test_the_tokenizer_composes_with_whoosh_filters():
    from whoosh.analysis import StemFilter, StopFilter

    assert [token.text for token in (LegalTokenizer() | StopFilter() | StemFilter())("The Tenants")] == ["tenant"]


def test_word_classes_come_from_the_lexicon_then_from_legal_usage_then_from_shape():
    words = ["the", "eloquent", "warrant", "held", "tortfeasors", "justiciable", "498a", "zyxing"]
    assert tags_of(words) == ["DT", "JJ", "NN", "VB", "NNS", "JJ", "CD", "VBG"]
