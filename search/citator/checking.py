"""Checking a draft's citations and quotations against the indexed cases."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from noteup.analyzers.cases.cited import NAME
from noteup.analyzers.cases.names import names_agree
from noteup.analyzers.cases.pinpoints import Reference
from noteup.analyzers.cases.references import find_references
from noteup.analyzers.structure.parts import Part
from noteup.analyzers.structure.pins import STAR_PAGE, star_page
from noteup.indexer.case import Caption
from noteup.indexer.snapshot.graph import resolve
from noteup.indexer.snapshot.lookup import containing_page, last_page
from noteup.indexer.snapshot.snapshot import Snapshot
from noteup.indexer.snapshot.usual_name import as_usually_cited
from noteup.search.display.excerpts import Excerpts
from noteup.search.precedents.draft import draft_tokens

from .attribution import Attribution, Quoting
from .history import adverse_history
from .quotations import Source, find_quotations

STATUSES = (
    "name-mismatch",
    "overruled",
    "misquoted",
    "not-the-majority",
    "wrong-page",
    "not-in-index",
    "found",
)  # gravest first
_NOT_THE_COURT = (Part.DISSENT, Part.CONCURRENCE, Part.HEADNOTE, Part.COUNSEL)
_TELLING = 8  # words, below which a likeness to the case may be chance
_NUMBERED = 10  # paragraphs in sequence, which is more than a list

Pin = tuple[int, int, int]  # the first and last page cited, and the case's first
Finding = tuple[str, str]  # a status and its evidence; with "found", a remark on what is short of a fault


@dataclass(frozen=True)
class Check:
    """One citation as it stands at `start` in the draft, with all that is wrong with it, gravest first."""

    citation: str
    start: int
    end: int
    case: Caption | None
    findings: tuple[Finding, ...]

    @property
    def status(self) -> str:
        return self.statuses[0]

    @property
    def statuses(self) -> list[str]:
        return [status for status, _ in self.findings if status != "found"] or ["found"]

    @property
    def evidence(self) -> str:
        return " ".join(evidence for _, evidence in self.findings)


class DraftCheck:
    def __init__(self, snapshot: Snapshot, text: str) -> None:
        self._snapshot, self._text, tokens = snapshot, text, draft_tokens(text)
        self._references = find_references(tokens, snapshot.scope_for(text))
        self._quoting = Quoting(tokens, self._references)
        self._source = cache(lambda number: Source(snapshot.text(number)))
        self._places = cache(lambda number, quotation: self._source(number).find(quotation.text))
        self._history = cache(lambda number: adverse_history(snapshot, number))

    def checks(self) -> list[Check]:
        """Every full citation, and every short one that has a pin or a quotation."""
        quoted: dict[Reference, list[Attribution]] = defaultdict(list)
        for quotation in find_quotations(self._text):
            if likeliest := max(self._quoting.candidates(quotation), key=self._is_in_the_case, default=None):
                quoted[likeliest.reference].append(likeliest)
        wanted = (each for each in self._references if each.is_full or each.has_pin or quoted[each])
        checks = ((each, self._check(each, quoted[each])) for each in wanted)
        # A bare name that is no indexed case is not a citation: it is often the draft's own caption.
        return [
            check
            for each, check in checks
            if each.keys or each.year or check.case or any(one.is_firm for one in quoted[each])
        ]

    def _is_in_the_case(self, quoted: Attribution) -> bool:
        numbers = resolve(self._snapshot, quoted.reference)
        return any(self._places(number, quoted.quotation) for number in numbers)

    def _other_year(self, reference: Reference, case: Caption) -> bool:
        """A report may be of the year after the decision, or of the term before it."""
        return bool(reference.is_full and reference.year and case.date and abs(reference.year - case.date.year) > 1)

    def _check(self, reference: Reference, quotations: list[Attribution]) -> Check:
        if numbers := resolve(self._snapshot, reference):
            number, findings = min(
                ((each, list(self._findings(reference, each, quotations))) for each in numbers),
                key=lambda pair: sum(status != "found" for status, _ in pair[1]),
            )
        else:
            number, findings = self._missing(reference)
        findings.sort(key=lambda finding: STATUSES.index(finding[0]))
        written = " ".join(self._text[reference.start : reference.end].split())
        return Check(
            written,
            reference.start,
            reference.end,
            as_usually_cited(self._snapshot, number) if number >= 0 else None,
            tuple(findings),
        )

    def _missing(self, reference: Reference) -> tuple[int, list[Finding]]:
        """A case of that name in that volume, or one whose pages include that one, was probably meant."""
        for key in reference.keys:
            volume = key.rpartition(" ")[0]
            named = self._snapshot.cases_with("alias", NAME + reference.name_key) if reference.name_key else []
            for number in [*named, *containing_page(self._snapshot, key)]:
                case = self._snapshot.caption(number)
                own = [each for each in case.citations if each.rpartition(" ")[0] == volume]
                if own and (not case.title or names_agree(reference.name, case.title)):
                    return number, [("wrong-page", f"{case.name} begins at {own[0]}."), *self._adverse(number)]
                # The next case may begin on this one's last page.
                if own and number in containing_page(self._snapshot, key, but_last=True):
                    return number, [("name-mismatch", f"That page is within {case.name}, {own[0]}.")]
        return -1, [("not-in-index", "")]

    def _findings(self, reference: Reference, number: int, quotations: list[Attribution]) -> Iterator[Finding]:
        case = self._snapshot.caption(number)
        if case.title and not names_agree(reference.name, case.title):
            yield "name-mismatch", f"That citation is {case.title.removesuffix('.')}."
        elif case.date and self._other_year(reference, case):
            yield "found", f"It was decided in {case.date.year}."
        if reference.is_full and reference.keys and not case.citations:
            yield "found", "Only the name is checked: the indexed copy gives no citation."
        if reference.paragraphs and reference.paragraphs[0] > (most := self._most_paragraphs(number)):
            yield "wrong-page", f"The case has no more than {most} paragraphs."
        yield from self._adverse(number)
        pages = self._pinned_pages(reference, case, number)
        last = last_page(self._snapshot, number, reference.keys[0]) if reference.pages and reference.keys else None
        if reference.pages and reference.keys and reference.keys[0] in case.citations and reference.keys[0][0] != "[":
            first = _first_page(reference.keys[0])
            if reference.pages[0] < first or (last and reference.pages[0] > last):
                yield "wrong-page", f"The case begins at page {first}" + (f" and ends by {last}." if last else ".")
                pages = None
        for quoted in quotations:
            yield from self._quotation_findings(quoted, number, pages)

    def _most_paragraphs(self, number: int) -> float:
        """No limit unless the case numbers them. Its own numbers may run higher than a count of its line breaks."""
        numbers = Excerpts.of_case(self._snapshot, number).numbering()
        highest = max(filter(None, numbers), default=0)
        return max(highest, len(numbers)) if highest >= _NUMBERED else math.inf

    def _pinned_pages(self, reference: Reference, case: Caption, number: int) -> Pin | None:
        """The pin, if the case's star pages are those of the report cited."""
        key = reference.keys[0] if reference.keys else ""
        star = STAR_PAGE.search(self._source(number).tokens.text) if reference.pages and key in case.citations else None
        first = _first_page(key) if star else 0
        return (*reference.pages, first) if reference.pages and star and 0 <= int(star[1]) - first < 60 else None

    def _adverse(self, number: int) -> Iterator[Finding]:
        for each in self._history(number):
            yield (
                "overruled",
                f"{each.label.capitalize()} by {each.case.short_title or each.case.name}: “{each.sentence}”",
            )

    def _quotation_findings(self, quoted: Attribution, number: int, pages: Pin | None) -> Iterator[Finding]:
        (quotation, reference, is_firm), source = quoted, self._source(number)
        if not (places := self._places(number, quotation)):
            if nearest := source.nearest(quotation.text):
                is_firm |= len(quotation.text.split()) >= _TELLING
                yield "misquoted" if is_firm else "found", f"The case says: “{nearest}”"
            elif quotation.is_marked:
                yield "misquoted" if is_firm else "found", f"Nothing like “{quotation.text}” is in the case."
            return
        if all(lost := [source.lost_negation(quotation.text, *place) for place in places]):
            yield "found", f"The quotation leaves out “{lost[0]}”."
        excerpts, starts = Excerpts.of_case(self._snapshot, number), source.tokens.starts
        spots = [excerpts.place(int(starts[first])) for first, _ in places]
        is_acknowledged = self._quoting.names_a_separate_opinion(quoted)
        if not is_acknowledged and all(spot.part in [part.label for part in _NOT_THE_COURT] for spot in spots):
            yield "not-the-majority", f"“{quotation.text}” is from the {spots[0].part}."
        if pages:
            spans = [
                (spot.page or pages[2], star_page(excerpts.text, int(starts[end - 1])) or pages[2])
                for spot, (_, end) in zip(spots, places, strict=True)
            ]
            if not any(low <= pages[1] and pages[0] <= high for low, high in spans) and all(
                spot.part != "notes" for spot in spots
            ):
                yield "wrong-page", f"The quotation is on page {spans[0][0]}."
        elif (pin := reference.paragraphs) and all(
            spot.numbered and not pin[0] <= spot.numbered <= pin[1] for spot in spots
        ):
            yield "wrong-page", f"The quotation is in paragraph {spots[0].numbered}."


def _first_page(key: str) -> int:
    page = key.rpartition(" ")[2]
    return int(page) if page.isdigit() else 0
