"""The terms of a keyword field that a typed value asks for, however the user spells it.

Each function takes the field's sorted terms, the value, and the jurisdictions in whose terms that may be meant. It
gives the places of the terms asked for.
"""

import fnmatch
import re
from collections.abc import Callable, Sequence

import numpy as np

from .arrays.ragged import Strings
from .arrays.ranges import Ints
from .cases.citations import citation_keys
from .errors import QueryError
from .jurisdictions.law import Scope, nowhere
from .statutes.enactments import find_enactments, with_year
from .statutes.provisions import Provision
from .statutes.resolve import UNIT_ON, find_provisions
from .text.folding import fold_pattern, keyword
from .text.lemmas import lemma
from .text.tokens import Tokens

Finder = Callable[[Strings, str, Sequence[Scope]], Ints]

_ANY_ENACTMENT = "(?:.* )?"
_AMENDMENT = re.compile(r"(?i)constitution amend\. \d+")
_FIRST_LETTER = re.compile(r"(?<![(\w'])(?!(?:of|the|and|to)\b)[a-z]")
_LETTERS_OF_NUMBER = re.compile(r"(?<=\d)[a-z]{1,2}\b")  # 498a


def _passing(terms: Strings, test: Callable[[str], object]) -> Ints:
    return np.flatnonzero([bool(test(term)) for term in terms.cached_list])


def required_citation_keys(value: str, scopes: Sequence[Scope]) -> list[str]:
    if keys := citation_keys(value, scopes):
        return keys
    raise QueryError(f'{value!r} is not a citation; write it in quotation marks, as in "259 U.S. 188".')


def same_citation(terms: Strings, value: str, scopes: Sequence[Scope]) -> Ints:
    found = map(terms.find, required_citation_keys(value, scopes))
    return np.array([term for term in found if term is not None], np.int64)


def _capitalised(value: str) -> str:
    """As a judgment would write it, which is what the rules read."""
    for pattern in (_FIRST_LETTER, _LETTERS_OF_NUMBER):
        value = pattern.sub(lambda letters: letters[0].upper(), value)
    return value


def typed_provisions(value: str, scope: Scope | None = None) -> list[Provision]:
    return find_provisions(Tokens(_capitalised(value)), [scope or nowhere()])[0]


def same_provision(terms: Strings, key: str) -> Ints:
    """A key as Noteup shows it, and its subsections."""
    own = terms.find(key)
    return np.array([*([] if own is None else [own]), *terms.starting_with(f"{key}(")], np.int64)


def provisions_within(terms: Strings, value: str, scopes: Sequence[Scope]) -> Ints:
    """Whatever the value leaves out (the enactment, its year, the provision, a subsection) may be anything."""
    if _AMENDMENT.fullmatch(value):  # no judgment writes this key as it is
        return same_provision(terms, value.capitalize())
    readings = [_patterns(value, scope) for scope in scopes or [nowhere()]]
    # Where "IPC" means nothing, the value would be any Act's section; that must not widen what it means elsewhere.
    patterns = [each for reading in readings for each in reading if not each.startswith(_ANY_ENACTMENT)]
    if not (patterns := patterns or [each for reading in readings for each in reading]):
        raise QueryError(
            f'{value!r} is not a provision; write, say: statute:"section 302 IPC" or statute:"28 U.S.C. § 1291"'
        )
    return _passing(terms, re.compile("|".join(dict.fromkeys(patterns)), re.IGNORECASE).fullmatch)


def _patterns(value: str, scope: Scope) -> list[str]:
    if provisions := typed_provisions(value, scope) or typed_provisions(f"section {value}", scope):
        return [_provision_pattern(each.key) for each in provisions]
    named = find_enactments(Tokens(_capitalised(value)), [scope])[:1]
    if named and re.search(r"\d", value[: named[0].start] + value[named[0].end :]):
        return []  # a number that was not read must not be taken to mean the whole enactment
    return [_enactment_pattern(with_year(each.name, each.year, scope)) + UNIT_ON.pattern for each in named]


def _provision_pattern(key: str) -> str:
    provision: str = UNIT_ON.findall(key)[0]
    return _enactment_pattern(key.removesuffix(provision).strip()) + re.escape(provision) + r"(?:\(.*)?"


def _enactment_pattern(name: str) -> str:
    return rf"{re.escape(name)}(?: \d{{4}})? " if name else _ANY_ENACTMENT


def same_phrase(terms: Strings, value: str, scopes: Sequence[Scope]) -> Ints:
    """Singular or plural."""
    return _phrases(terms, value, str.__eq__)


def phrases_holding(terms: Strings, value: str, scopes: Sequence[Scope]) -> Ints:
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
