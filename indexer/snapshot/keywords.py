"""The cases that a typed value finds in a keyword field, for Library and for stock Whoosh alike."""

import numpy as np

from noteup.analyzers.arrays.ranges import Flags
from noteup.analyzers.keywords import required_citation_keys, same_provision
from noteup.indexer.fields import FIELD_SPECS

from .leaf import Leaf
from .lookup import named_cases
from .snapshot import Snapshot


def keyword_cases(snapshot: Snapshot, leaf: Leaf, field: str, value: str) -> Flags:
    """For each case of one segment, deleted or not."""
    if field == "cites":
        return _citing(leaf, _aliases(snapshot, value) or required_citation_keys(value, snapshot.scopes))
    inverted, finds = leaf.field(field), FIELD_SPECS[field].finds
    assert finds
    if field == "statute" and snapshot.cases_with(field, value):  # a key as it is shown means just that
        return inverted.cases_holding(same_provision(inverted.terms, value))
    found = inverted.cases_holding(finds(inverted.terms, value, snapshot.scopes))
    if field == "citation":
        learned = (
            case for key in required_citation_keys(value, snapshot.scopes) for case in snapshot.parallels.case_for(key)
        )
        found[[case - leaf.first for case in learned if 0 <= case - leaf.first < len(found)]] = True
    return found


def _aliases(snapshot: Snapshot, value: str) -> list[str]:
    """An indexed case, asked for by its id, name or any citation, is found under all that mean it alone."""
    numbers = snapshot.cases_with("id", value) or named_cases(snapshot, value, inner_pages=False)
    aliases = (alias for number in numbers for alias in snapshot.aliases(number))
    return [alias for alias in aliases if len(snapshot.cases_with("alias", alias)) <= len(numbers)]


def _citing(leaf: Leaf, keys: list[str]) -> Flags:
    """A case that repeats its own citation does not cite itself."""
    found = np.zeros(len(leaf.live), bool)
    for key in keys:
        found[np.setdiff1d(leaf.fields["cites"].cases_with(key), leaf.fields["citation"].cases_with(key))] = True
    return found
