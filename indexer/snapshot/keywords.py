"""The cases that a typed value finds in a keyword field, for Library and for stock Whoosh alike."""

import numpy as np

from noteup.analyzers.arrays.ranges import Flags
from noteup.analyzers.keywords import required_citation_key
from noteup.indexer.fields import FIELD_SPECS

from .lookup import named_cases
from .snapshot import Leaf, Snapshot


def keyword_cases(snapshot: Snapshot, leaf: Leaf, field: str, value: str) -> Flags:
    """For each case of one segment, deleted or not."""
    if field == "cites":
        return _citing(leaf, _aliases(snapshot, value) or [required_citation_key(value)])
    inverted, finds = leaf.field(field), FIELD_SPECS[field].finds
    assert finds
    return inverted.cases_holding(finds(inverted.terms, value))


def _aliases(snapshot: Snapshot, value: str) -> list[str]:
    """An indexed case, asked for by its id, name or any citation, is found under all that mean it alone."""
    numbers = snapshot.cases_with("id", value) or named_cases(snapshot, value, inner_pages=False)
    aliases = (alias for number in numbers for alias in snapshot.terms_of("alias", number))
    return [alias for alias in aliases if len(snapshot.cases_with("alias", alias)) <= len(numbers)]


def _citing(leaf: Leaf, keys: list[str]) -> Flags:
    """A case that repeats its own citation does not cite itself."""
    found = np.zeros(len(leaf.live), bool)
    for key in keys:
        found[np.setdiff1d(leaf.fields["cites"].cases_with(key), leaf.fields["citation"].cases_with(key))] = True
    return found
