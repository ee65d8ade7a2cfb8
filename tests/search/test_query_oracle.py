"""Random queries over random collections, against a matcher that tries every combination of places."""

from fnmatch import fnmatch
from itertools import product
from random import Random

import pytest
from generators import WORDS, index_with_history

from noteup.analyzers.text.lemmas import lemma
from noteup.search import Library


class Text:
    def __init__(self, text):
        self.words, self.units = [], {"s": [], "p": []}
        for paragraph, block in enumerate(text.split("\n\n")):
            for sentence, words in enumerate(block.lower().split(".")):
                for word in words.split():
                    self.words.append(word)
                    self.units["s"].append((paragraph, sentence))
                    self.units["p"].append(paragraph)

    def are_linked(self, one, other, link):
        if link[0] == "/" and other[1] < one[0]:
            one, other = other, one
        if other[0] <= one[1]:
            return False
        return (
            self.units[link[1]][one[1]] == self.units[link[1]][other[0]]
            if link[1] in "sp"
            else other[0] - one[1] <= int(link[1:])
        )


def random_query(random, depth, beside_near=False):
    """Its text, and a function from a Text to the places that match."""
    kind = random.choice(
        ["word", "word", "phrase", "wild"] + ["OR", "AND", "NOT", "near", "near", "atleast"] * (depth > 0)
    )
    if kind in ("word", "wild"):
        word = random.choice(WORDS if kind == "word" else ["dep*", "h?ld", "*s", "t*t*"])
        fits = (lambda each: lemma(each) == lemma(word)) if kind == "word" else (lambda each: fnmatch(each, word))
        return word, lambda text: {(at, at) for at, each in enumerate(text.words) if fits(each)}
    if kind == "phrase":
        words = random.choices(WORDS, k=random.randint(1, 2))
        return f'"{" ".join(words)}"', lambda text: {
            (at, at + len(words) - 1) for at in range(len(text.words)) if text.words[at : at + len(words)] == words
        }
    if kind == "near":
        scope = random.choice(["s", "p", "n"])
        operands = [random_query(random, depth - 1, True) for _ in range(random.randint(2, 3))]
        links = [random.choice("/+") + (str(random.randint(1, 4)) if scope == "n" else scope) for _ in operands[1:]]

        def chains(text):
            combinations = product(*(places(text) for _, places in operands))
            return {
                span for spans in combinations if all(map(text.are_linked, spans, spans[1:], links)) for span in spans
            }

        return "(" + operands[0][0] + "".join(
            f" {link} {each[0]}" for link, each in zip(links, operands[1:], strict=True)
        ) + ")", chains
    (left, one), (right, other) = random_query(random, depth - 1), random_query(random, depth - 1)
    if kind == "atleast":
        return f"atleast2({left})", lambda text: one(text) if len(one(text)) >= 2 else set()
    if kind == "NOT":
        return f"({left} NOT {right})", lambda text: set() if other(text) else one(text)
    if kind == "OR" or beside_near:  # AND beside a proximity connector distributes, which test_queries.py covers
        return f"({left} OR {right})", lambda text: one(text) | other(text)
    return f"({left} AND {right})", lambda text: one(text) | other(text) if one(text) and other(text) else set()


@pytest.mark.parametrize("seed", range(4))
def test_random_queries(tmp_path, seed):
    random = Random(seed)
    index, texts = index_with_history(random, tmp_path)
    library, texts = Library(index), {name: Text(text) for name, text in texts.items()}
    assert library.info().segments > 1
    telling = 0
    for _ in range(120):
        query, places = random_query(random, 3)
        expected = {name: found for name, text in texts.items() if (found := places(text))}
        hits = library.search(query, 999, expand=False)
        if hits.reading.startswith("any of"):
            continue
        assert {hit.id for hit in hits} == expected.keys(), query
        telling += 0 < len(expected) < len(texts)
        for hit in hits[:2]:
            matched = {texts[hit.id].words[at] for first, last in expected[hit.id] for at in range(first, last + 1)}
            shown = {
                word.strip(".").lower() for piece, marked in hit.snippet.pieces() if marked for word in piece.split()
            }
            assert shown and shown <= matched, query
    assert telling > 40
