"""Who cites a case, and whether any has overruled it. It knows only the index, so calls no case good law."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from noteup.analyzers.cases.cited import aliases_of
from noteup.analyzers.cases.pinpoints import Reference
from noteup.analyzers.cases.treatments import TREATMENTS, find_treatments
from noteup.analyzers.structure.parts import find_parts
from noteup.analyzers.text.tokens import Tokens
from noteup.indexer.case import Caption
from noteup.indexer.snapshot.graph import Graph, resolve
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.indexer.snapshot.usual_name import as_usually_cited
from noteup.search.results import Citing


def cited_by(graph: Graph, number: int, latest: int | None) -> list[Citing]:
    """The gravest first, then the latest. Each is read afresh, so `latest` can spare reading the older ones."""
    snapshot, (citing, cited) = graph.snapshot, graph.links
    citers = citing[cited == number].tolist()
    citers.sort(key=lambda citer: (snapshot.dates[citer], snapshot.id(citer)), reverse=True)
    if latest is not None:
        grave = _may_undo(snapshot, number)
        citers = [citer for place, citer in enumerate(citers) if place < latest or citer in grave]
    return sorted(_read_all(snapshot, citers, number), key=lambda each: -TREATMENTS.index(each.treatment))


def _read_all(snapshot: Snapshot, citers: list[int], number: int) -> Iterator[Citing]:
    aliases = set(snapshot.aliases(number))

    @cache
    def is_meant(reference: Reference) -> bool:
        return not aliases.isdisjoint(aliases_of(reference)) and number in resolve(snapshot, reference)

    return filter(None, (_read(snapshot, citer, number, is_meant) for citer in citers))


def _read(snapshot: Snapshot, citer: int, number: int, is_meant: Callable[[Reference], bool]) -> Citing | None:
    tokens = Tokens(snapshot.text(citer))
    found = list(find_treatments(tokens, find_parts(tokens), snapshot.scope_of(citer), is_meant))
    if not found:
        return None
    gravest = max(
        found, key=lambda each: (TREATMENTS.index(each.kind), not each.in_part, each.part.label == "majority")
    )
    case, kind = as_usually_cited(snapshot, citer), gravest.kind
    if kind in ("overruled", "reversed") and not _can_undo(case, snapshot.caption(number), kind):
        kind = "doubted"
    sentence = " ".join(tokens.text[gravest.start : gravest.end].split())
    return Citing(case, kind, gravest.in_part and kind == gravest.kind, sentence, gravest.part.label)


def adverse_history(snapshot: Snapshot, number: int) -> tuple[Citing, ...]:
    """The cases that overrule or reverse this one. The index lists the candidates, so most cases cost a lookup."""
    found = _read_all(snapshot, sorted(_may_undo(snapshot, number), key=snapshot.id), number)
    return tuple(each for each in found if each.treatment in ("overruled", "reversed"))


def _may_undo(snapshot: Snapshot, number: int) -> set[int]:
    aliases = snapshot.aliases(number)
    return {citer for alias in aliases for citer in snapshot.cases_with("history", alias)} - {number}


def _can_undo(later: Caption, earlier: Caption, kind: str) -> bool:
    if later.date and earlier.date and later.date < earlier.date:
        return False
    if not (later.jurisdiction and earlier.jurisdiction) and len({*map(_country_code, (later, earlier))} - {""}) > 1:
        return False
    return later.standing.can_undo(earlier.standing, is_appeal=kind == "reversed")


def _country_code(case: Caption) -> str:
    """Where a country has no file, its neutral citations still begin with its letters: KESC and KECA, but UGSC."""
    codes = (re.fullmatch(r"\[\d{4}\] ([A-Z]{2})[A-Z]{2,}\b.*", key) for key in case.citations)
    return next((code[1] for code in codes if code), "")
