"""From what a user calls a case (its id, a citation or its name) to the case."""

import re

from ..analyzers.citations import citation_key
from ..analyzers.errors import NoteupError
from ..analyzers.tokens import split_words
from .case import Caption
from .snapshot import Snapshot

_MOST_LISTED = 20


class AmbiguousCaseError(NoteupError):
    def __init__(self, reference: str, candidates: list[Caption]) -> None:
        lines = [f"  {case.id}  {case.name}  {case.date or ''}".rstrip() for case in candidates[:_MOST_LISTED]]
        more = [f"  and {len(candidates) - _MOST_LISTED} more"] if len(candidates) > _MOST_LISTED else []
        super().__init__("\n".join([f"{reference!r} could be any of these cases; use an id:", *lines, *more]))
        self.candidates = candidates


def find_case(snapshot: Snapshot, reference: str) -> int:
    """The number of the one case meant."""
    numbers = snapshot.cases_with("id", reference) or _by_citation(snapshot, reference) or by_name(snapshot, reference)
    if not numbers:
        raise NoteupError(f"No case in the index has the id, citation or name {reference!r}.")
    if len(numbers) > 1:
        raise AmbiguousCaseError(reference, sorted(map(snapshot.caption, numbers), key=lambda case: case.id))
    return numbers[0]


def _by_citation(snapshot: Snapshot, reference: str) -> list[int]:
    key = citation_key(reference) if re.search(r"\d", reference) else None
    return snapshot.cases_with("citation", key) if key else []


def by_name(snapshot: Snapshot, name: str) -> list[int]:
    """The cases with this very title, or else those whose titles hold its words in order."""
    words = split_words(name)
    if not words:
        return []
    numbers = sorted(set.intersection(*(set(snapshot.cases_with("title", word)) for word in words)))
    titles = {number: split_words(snapshot.caption(number).title) for number in numbers}
    return [number for number in numbers if titles[number] == words] or [
        number for number in numbers if _in_order(words, titles[number])
    ]


def _in_order(words: list[str], title: list[str]) -> bool:
    rest = iter(title)
    return all(word in rest for word in words)
