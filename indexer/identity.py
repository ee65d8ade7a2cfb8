"""Whether two texts are one case. Companion cases can share nearly every word, so their captions decide first."""

import re
from itertools import pairwise

from xxhash import xxh3_64_intdigest

from noteup.analyzers.cases.names import FILLERS
from noteup.analyzers.text.tokens import split_words

from .case import Caption, Case

_REVISION = 0.6  # of their pairs of words are shared by two versions of one text; two judgments share under a third
_WITHIN = 0.9
_MORE_PARTIES = frozenset({"another", "anor", "anr", "others", "ors", "al"})


def are_different_cases(one: Caption, other: Caption) -> bool:
    """Whether the two captions contradict each other. What only one of them gives decides nothing."""
    dockets = _docket_numbers(one), _docket_numbers(other)
    return bool(
        (one.date and other.date and one.date != other.date)
        or (one.citations and other.citations and _citations_differ(one.citations, other.citations))
        or (all(dockets) and not _one_abridges_the_other(*dockets))
        or (one.title and other.title and _titles_differ(one.title, other.title))
    )


def may_be_companions(one: Caption, other: Caption) -> bool:
    """Whether they contradict each other, or one title abridges the other and no citation or docket is shared."""
    if are_different_cases(one, other):
        return True
    if not set(one.citations).isdisjoint(other.citations) or (_docket_numbers(one) and _docket_numbers(other)):
        return False
    return bool(one.title and other.title) and _parties(one.title) != _parties(other.title)


def _docket_numbers(case: Caption) -> list[str]:
    return re.findall(r"[1-9]\d*", case.docket)


def _parties(title: str) -> list[str]:
    words = ("+" if word in _MORE_PARTIES else word for word in split_words(title))
    return [word for word in words if word not in FILLERS]


def _citations_differ(ones: tuple[str, ...], others: tuple[str, ...]) -> bool:
    """Companions may share the page of one report, and still have a neutral citation each."""
    only_ones, only_others = set(ones) - set(others), set(others) - set(ones)
    series = [{re.sub(r"\d+", "", key) for key in keys} for keys in (only_ones, only_others)]
    return len(only_ones) == len(ones) or not series[0].isdisjoint(series[1])


def _titles_differ(one: str, other: str) -> bool:
    words = [[word for word in split_words(title) if word not in FILLERS] for title in (one, other)]
    numbers = [[word for word in each if word.isdigit()] for each in words]  # (No 2)
    return numbers[0] != numbers[1] or not _one_abridges_the_other(*words)


def _one_abridges_the_other(one: list[str], other: list[str]) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return in_order(shorter, longer)


def in_order(words: list[str], among: list[str]) -> bool:
    rest = iter(among)
    return all(word in rest for word in words)


def is_revision(old: Case, new: Case) -> bool:
    """Whether the new text is the old case again, perhaps corrected."""
    if are_different_cases(old, new):
        return False
    if old.title and new.title and not set(old.citations).isdisjoint(new.citations):
        return True
    return are_alike(old.text, new.text)


def are_alike(one: str, other: str) -> bool:
    pairs = _word_pairs(one), _word_pairs(other)
    return len(pairs[0] & pairs[1]) >= _REVISION * max(map(len, pairs))


def is_within(text: str, longer: str) -> bool:
    """Whether nearly all of a text is in another, however each is spaced or punctuated."""
    pairs = _word_pairs(text)
    return len(pairs & _word_pairs(longer)) >= _WITHIN * len(pairs)


def text_digest(text: str) -> int:
    return xxh3_64_intdigest(text.encode())


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *re.findall(r"\w+", text.lower()), ""]))
