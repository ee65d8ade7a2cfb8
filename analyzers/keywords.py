"""The terms of a keyword field that a typed value asks for, however the user spells it.

Each function takes the field's sorted terms, and gives the places of those asked for.
"""

import fnmatch
import re
from collections.abc import Callable

import numpy as np

from .arrays.ragged import Strings
from .arrays.ranges import Ints
from .cases.citations import citation_key
from .errors import QueryError
from .statutes.enactments import find_enactments, with_year
from .statutes.provisions import Provision
from .statutes.resolve import UNIT_ON, find_provisions
from .text.folding import fold_pattern, keyword
from .text.lemmas import lemma
from .text.tokens import Tokens

Finder = Callable[[Strings, str], Ints]

_FIRST_LETTER = re.compile(r"(?<![(\w'])(?!(?:of|the|and|to)\b)[a-z]")
_LETTERS_OF_NUMBER = re.compile(r"(?<=\d)[a-z]{1,2}\b")  # 498a


def _passing(terms: Strings, test: Callable[[str], object]) -> Ints:
    return np.flatnonzero([bool(test(term)) for term in terms.cached_list])


def required_citation_key(value: str) -> str:
    if key := citation_key(value):
        return key
    raise QueryError(f'{value!r} is not a citation; write it in quotation marks, as in "259 U.S. 188".')


def same_citation(terms: Strings, value: str) -> Ints:
    term = terms.find(required_citation_key(value))
    return np.array([] if term is None else [term], np.int64)


def _capitalised(value: str) -> str:
    """As a judgment would write it, which is what the rules read."""
    for pattern in (_FIRST_LETTER, _LETTERS_OF_NUMBER):
        value = pattern.sub(lambda letters: letters[0].upper(), value)
    return value


def typed_provisions(value: str) -> list[Provision]:
    return find_provisions(Tokens(_capitalised(value)))[0]


def provisions_within(terms: Strings, value: str) -> Ints:
    """Whatever the value leaves out (the enactment, its year, the provision, a subsection) may be anything."""
    if provisions := typed_provisions(value) or typed_provisions(f"section {value}"):
        pattern = "|".join(_provision_pattern(each.key) for each in provisions)
    elif enactments := find_enactments(Tokens(_capitalised(value))):
        pattern = _enactment_pattern(with_year(enactments[0].name, enactments[0].year)) + UNIT_ON.pattern
    else:
        raise QueryError(
            f'{value!r} is not a provision; write, say: statute:"section 302 IPC" or statute:"28 U.S.C. § 1291"'
        )
    return _passing(terms, re.compile(pattern).fullmatch)


def _provision_pattern(key: str) -> str:
    provision: str = UNIT_ON.findall(key)[0]
    return _enactment_pattern(key.removesuffix(provision).strip()) + re.escape(provision) + r"(?:\(.*)?"


def _enactment_pattern(name: str) -> str:
    return rf"{re.escape(name)}(?: \d{{4}})? " if name else r"(?:.* )?"


def same_phrase(terms: Strings, value: str) -> Ints:
    """Singular or plural."""
    return _phrases(terms, value, str.__eq__)


def phrases_holding(terms: Strings, value: str) -> Ints:
    """Those with these words in a row, singular or plural."""
    return _phrases(terms, value, str.__contains__)


def _phrases(terms: Strings, value: str, fits: Callable[[str, str], bool]) -> Ints:
    if re.search(r"[*!]", value):
        return _passing(terms, re.compile(fnmatch.translate(fold_pattern(value).replace("!", "*"))).match)
    wanted = _singular(keyword(value))
    root = max(wanted.split(), key=len, default="")[:-2]  # spares looking up the words of every term
    return _passing(terms, lambda term: root in term and fits(_singular(term), wanted))


def _singular(phrase: str) -> str:
    """With a space at each end, so that only whole words are found in it."""
    return f" {' '.join(lemma(word) if word.endswith('s') else word for word in phrase.split())} "
