"""From what a user calls a case (its id, a citation or its name) to the case."""

import re
from collections.abc import Iterator

from noteup.analyzers.cases.citations import typed_citations
from noteup.analyzers.cases.names import FILLERS, names_agree
from noteup.analyzers.errors import NoteupError
from noteup.analyzers.structure.pins import STAR_PAGE
from noteup.analyzers.text.tokens import split_words
from noteup.indexer.case import Caption
from noteup.indexer.identity import in_order

from .snapshot import Snapshot

_LIKE_A_NAME = re.compile(r"\w (?:v|vs|versus) \w|^(?:in re|re|ex parte) \w")
_PIN_WORD_OR_YEAR = re.compile(r"\([^()]*\d{4}\)|\bat\b|\bpara\w*")
_MOST_LISTED, _MOST_TITLES = 20, 5_000
_MOST_WORDS_A_PAGE = 1_200  # in two columns


class UnknownCaseError(NoteupError):
    pass


class AmbiguousCaseError(NoteupError):
    def __init__(self, reference: str, candidates: list[Caption]) -> None:
        lines = [f"  {case.id}  {case.name}  {case.date or ''}".rstrip() for case in candidates[:_MOST_LISTED]]
        more = [f"  and {len(candidates) - _MOST_LISTED} more"] if len(candidates) > _MOST_LISTED else []
        super().__init__("\n".join([f"{reference!r} could be any of these cases; use an id:", *lines, *more]))
        self.candidates = candidates


def find_case(snapshot: Snapshot, reference: str) -> int:
    """The number of the one case meant."""
    numbers = (
        snapshot.cases_with("id", reference)
        or named_cases(snapshot, reference, inner_pages=False)
        or _by_words(snapshot, split_words(reference))
    )
    if not numbers:
        raise UnknownCaseError(f"No case in the index has the id, citation or name {reference!r}.")
    if len(numbers) > 1:
        raise AmbiguousCaseError(reference, sorted(map(snapshot.caption, numbers), key=lambda case: case.id))
    return numbers[0]


def named_cases(snapshot: Snapshot, text: str, inner_pages: bool = True) -> list[int]:
    """The cases that a text is the citation or the name of, or both; none if it is anything more."""
    if text.islower() and text.replace(" ", "").isalpha() and not _LIKE_A_NAME.search(text):
        return []
    if re.search(r"\d", text) and (readings := list(_citations_in(text, snapshot))):
        keys, name = list(dict.fromkeys(key for key, _ in readings)), readings[0][1]
        numbers = [number for key in keys for number in snapshot.cases_cited_as(key)]
        numbers = list(dict.fromkeys(numbers)) or (containing_page(snapshot, keys[0]) if inner_pages else [])
        return [number for number in numbers if name and names_agree(name, snapshot.caption(number).title)] or numbers
    words = split_words(text)
    if not _LIKE_A_NAME.search(" ".join(words)):
        return _by_words(snapshot, words, whole=True)
    return _by_words(snapshot, words) or _by_abbreviated_name(snapshot, text, words)


def _by_abbreviated_name(snapshot: Snapshot, name: str, words: list[str]) -> list[int]:
    """The cases whose title has each party's first word, and could be cited under this name."""
    parties = " ".join(word for word in words if word not in FILLERS).split(" v ")
    candidates = _holding(snapshot, [party.split()[0] for party in parties if party])
    return [number for number in candidates if names_agree(name, snapshot.caption(number).title)]


def _citations_in(text: str, snapshot: Snapshot) -> Iterator[tuple[str, str]]:
    """Each possible key and any name before it, where a text is a citation with at most a name, pin and year."""
    for before, keys, after in typed_citations(text, snapshot.scopes):
        ends_there = not re.search(r"[^\W\d]", _PIN_WORD_OR_YEAR.sub("", after))
        if ends_there and (not re.search(r"\w", before) or _LIKE_A_NAME.search(" ".join(split_words(before)))):
            yield keys[0], before.strip(" ,")


def _holding(snapshot: Snapshot, words: list[str]) -> list[int]:
    return sorted(set.intersection(*(set(snapshot.cases_with("title", word)) for word in words))) if words else []


def _by_words(snapshot: Snapshot, words: list[str], whole: bool = False) -> list[int]:
    """The cases with this very title; else, unless it must be `whole`, those with its words in order."""
    titles = {
        number: split_words(snapshot.caption(number).title) for number in _holding(snapshot, words)[:_MOST_TITLES]
    }
    same = [number for number, title in titles.items() if title == words]
    return same if same or whole else [number for number, title in titles.items() if in_order(words, title)]


def containing_page(snapshot: Snapshot, key: str, but_last: bool = False) -> list[int]:
    """The case whose report includes this inner page, where its star pages or its length show that it does."""
    volume, _, page = key.rpartition(" ")
    starts = [start for start in _first_pages(snapshot, volume) if page.isdigit() and start < int(page)]
    if not starts or (re.fullmatch(r"\[?\d{4}\]? [A-Z]{3,}(?: \w+)?", volume) and not volume.endswith(("SCR", "WLR"))):
        return []  # a neutral citation ends in a number, not a page
    first = max(starts)

    def reaches(number: int) -> int:
        if star := _last_star_page(snapshot, number, first):
            return star
        # Cited twice in the volume, it is at one place only a short order.
        is_twice = sum(each.startswith(f"{volume} ") for each in snapshot.caption(number).citations) > 1
        return first if is_twice else first + int(snapshot.lengths[number]) // _MOST_WORDS_A_PAGE

    numbers = snapshot.cases_with("citation", f"{volume} {first}")
    return [number for number in numbers if int(page) + but_last <= reaches(number)]


def last_page(snapshot: Snapshot, number: int, key: str) -> int | None:
    """A page that the case's report does not go beyond, if that can be told."""
    volume, _, page = key.rpartition(" ")
    if not page.isdigit():
        return None
    later = [start for start in _first_pages(snapshot, volume) if start > int(page)]
    star = _last_star_page(snapshot, number, int(page))
    return min([*later, *([star + 1] if star else [])], default=None)


def _last_star_page(snapshot: Snapshot, number: int, first: int) -> int | None:
    pages = [int(page) for page in STAR_PAGE.findall(snapshot.text(number))]
    if not pages or not 0 <= pages[0] - first < 60:  # they are another report's
        return None
    is_whole = (max(pages) - first + 1) * _MOST_WORDS_A_PAGE >= snapshot.lengths[number]
    return max(pages) if is_whole else None


def _first_pages(snapshot: Snapshot, volume: str) -> set[int]:
    tables = (leaf.fields["citation"].terms for leaf in snapshot.leaves)
    keys = {terms[term] for terms in tables for term in terms.starting_with(f"{volume} ")}
    return {
        int(key[len(volume) :])
        for key in keys
        if key[len(volume) + 1 :].isdigit() and snapshot.cases_with("citation", key)
    }
