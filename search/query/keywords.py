"""The terms of a keyword field that a value asks for, however the user spells it."""

import fnmatch
import re
from collections.abc import Callable

import numpy as np

from noteup.analyzers.arrays.ragged import Strings
from noteup.analyzers.arrays.ranges import Ints
from noteup.analyzers.cases.citations import citation_key
from noteup.analyzers.statutes.enactments import find_enactments, with_year
from noteup.analyzers.statutes.resolve import UNIT_ON, find_provisions
from noteup.analyzers.text.folding import keyword
from noteup.analyzers.text.lemmas import lemma
from noteup.analyzers.text.tokens import Tokens

from .lexemes import QueryError
from .nodes import Keyword


def keyword_terms(terms: Strings, node: Keyword) -> Ints:
    if node.field in ("citation", "cites"):
        key = node.value if node.is_key else citation_key(node.value)
        if key is None:
            raise QueryError(f'{node.value!r} is not a citation; write, say: {node.field}:"259 U.S. 188"')
        return np.array([term for term in [terms.find(key)] if term is not None], np.int64)
    fits = _provision_pattern(node.value).fullmatch if node.field == "statute" else _phrase_test(node)
    return np.flatnonzero([bool(fits(term)) for term in terms.cached_list])


def _provision_pattern(value: str) -> re.Pattern[str]:
    """Whatever the value leaves out (the enactment, its year, the provision, a subsection) may be anything."""
    capitalised = re.sub(r"(?<![(\w'])(?!(?:of|the|and|to)\b)[a-z]", lambda letter: letter[0].upper(), value)
    capitalised = re.sub(r"(?<=\d)[a-z]{1,2}\b", lambda letters: letters[0].upper(), capitalised)
    for spelling in (capitalised, f"section {capitalised}"):
        if provisions := find_provisions(Tokens(spelling))[0]:
            pairs = [(each.key.removesuffix(own := UNIT_ON.findall(each.key)[0]).strip(), own) for each in provisions]
            return re.compile("|".join(rf"{_enactment_pattern(name)}{re.escape(own)}(?:\(.*)?" for name, own in pairs))
    if enactments := find_enactments(Tokens(capitalised)):
        return re.compile(_enactment_pattern(with_year(enactments[0].name, enactments[0].year)) + UNIT_ON.pattern)
    raise QueryError(
        f'{value!r} is not a provision; write, say: statute:"section 302 IPC" or statute:"28 U.S.C. § 1291"'
    )


def _enactment_pattern(name: str) -> str:
    return rf"{re.escape(name)}(?: \d{{4}})? " if name else r"(?:.* )?"


def _phrase_test(node: Keyword) -> Callable[[str], object]:
    """Singular or plural. A catchphrase need only hold the words; a concept or category must be them."""
    if re.search(r"[*!]", node.value):
        return re.compile(fnmatch.translate(node.value.lower().replace("!", "*"))).match

    def singular(phrase: str) -> str:
        return f" {' '.join(lemma(word) if word.endswith('s') else word for word in phrase.split())} "

    wanted = singular(keyword(node.value))
    hint = max(wanted.split(), key=len, default="")[:-2]
    return lambda term: (
        hint in term and (wanted in singular(term) if node.field == "catchphrase" else wanted == singular(term))
    )
