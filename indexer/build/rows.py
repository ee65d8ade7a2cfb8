"""Finding a table's cases again by their texts, since a new column or a new number changes the bytes of every row."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from noteup.indexer.case import Caption, Case
from noteup.indexer.identity import are_different_cases, text_digest
from noteup.indexer.inputs.documents import stem_of, table_of
from noteup.indexer.snapshot.snapshot import Snapshot

from .survey import Known

MOST_COMPARED = 20  # earlier cases that a new text may be


def table_name(source: str) -> str:
    """The same wherever the table is moved; empty if the source is not a row."""
    return "" if table_of(source) == source else stem_of(table_of(source))


def pair_by_text(snapshot: Snapshot, cases: Iterable[Known], rows: Iterable[tuple[str, Case]]) -> dict[str, Known]:
    """By the source of a row, the case that has the same text and came from a table of the same name.

    A court may issue one form of order many times, so a case in the row's own place comes first, then one of its title.
    """
    copies = {case: snapshot.as_copy(case.number) for case in cases}
    alike: dict[tuple[object, ...], dict[Known, None]] = defaultdict(dict)

    def keys(source: str, digest: int, title: str) -> list[tuple[object, ...]]:
        return [(source, digest), (table_name(source), digest, title), (table_name(source), digest)]

    def keys_of(case: Known) -> list[tuple[object, ...]]:
        return keys(case.source, copies[case].text_digest, copies[case].caption.title)

    for case in copies:
        for key in keys_of(case):
            alike[key][case] = None
    waiting = {source: (text_digest(row.text), Caption.from_json(row.as_json())) for source, row in rows}
    pairs: dict[str, Known] = {}
    for closeness in range(3):
        for source, (digest, caption) in waiting.items():
            found = islice(alike.get(keys(source, digest, caption.title)[closeness], ()), MOST_COMPARED)
            agreeing = (case for case in found if not are_different_cases(copies[case].caption, caption))
            if source not in pairs and (same := next(agreeing, None)):
                pairs[source] = same
                for key in keys_of(same):
                    del alike[key][same]
    return pairs
