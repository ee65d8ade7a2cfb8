"""From what a user calls a case (its id, a citation or its name) to the case."""

import re

from ..analyzers.citations import citation_key
from ..analyzers.errors import NoteupError
from ..analyzers.pins import STAR_PAGE
from ..analyzers.tokens import split_words
from .case import Caption
from .snapshot import Snapshot

_MOST_LISTED = 20
_MOST_WORDS_A_PAGE = 600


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


def containing_page(snapshot: Snapshot, key: str) -> list[int]:
    """The case whose report includes this inner page, where its star pages or its length show that it does."""
    volume, _, page = key.rpartition(" ")
    starts = [start for start in _first_pages(snapshot, volume) if start < int(page)]
    if not starts or (re.fullmatch(r"\[?\d{4}\]? [A-Z]{3,}(?: \w+)?", volume) and not volume.endswith(("SCR", "WLR"))):
        return []  # a neutral citation ends in a number, not a page
    numbers = snapshot.cases_with("citation", f"{volume} {max(starts)}")
    return [
        number
        for number in numbers
        if int(page)
        <= (
            _last_star_page(snapshot, number, max(starts))
            or max(starts) + snapshot.lengths[number] // _MOST_WORDS_A_PAGE
        )
    ]


def last_page(snapshot: Snapshot, number: int, key: str) -> int | None:
    """A page that the case's report does not go beyond, if that can be told."""
    volume, _, page = key.rpartition(" ")
    later = [start for start in _first_pages(snapshot, volume) if start > int(page)]
    star = _last_star_page(snapshot, number, int(page))
    return min([*later, *([star + 1] if star else [])], default=None)


def _last_star_page(snapshot: Snapshot, number: int, first: int) -> int | None:
    pages = [int(page) for page in STAR_PAGE.findall(snapshot.text(number))]
    return max(pages) if pages and 0 <= pages[0] - first < 60 else None  # else they are another report's


def _first_pages(snapshot: Snapshot, volume: str) -> set[int]:
    tables = (leaf.fields["citation"].terms for leaf in snapshot.leaves)
    keys = {terms[term] for terms in tables for term in terms.starting_with(f"{volume} ")}
    return {
        int(key[len(volume) :])
        for key in keys
        if key[len(volume) + 1 :].isdigit() and snapshot.cases_with("citation", key)
    }
