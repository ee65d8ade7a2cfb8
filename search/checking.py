"""Checking a draft's citations and quotations against the indexed cases."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ..analyzers.arrays import locate
from ..analyzers.names import names_agree
from ..analyzers.parts import Part
from ..analyzers.pins import STAR_PAGE, star_page
from ..analyzers.references import Reference, find_references
from ..indexer.case import Caption
from ..indexer.graph import resolve
from ..indexer.links import NAME_ALONE
from ..indexer.lookup import containing_page, last_page
from ..indexer.snapshot import Snapshot
from .citator import adverse_history
from .draft import draft_tokens
from .excerpts import Excerpts
from .quotations import Quotation, Source, find_quotations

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
_QUOTE_TO_CITATION = re.compile(
    r"\W{0,6}(?:\[\d+\]|\([^()]{0,60}\))?\W*(?:(?:[Ss]ee|also|per|[Ii]n|quoting|as (?:was )?(?:held|said|put))\W+){0,3}"
)
_NOTE_MARK = re.compile(r"\W{0,2}(\[\d+\])")
_ACKNOWLEDGED = re.compile(r"dissent|concurr|headnote|syllabus|argument of counsel", re.IGNORECASE)

Finding = tuple[str, str]  # a status and its evidence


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
        return self.findings[0][0] if self.findings else "found"

    @property
    def evidence(self) -> str:
        return " ".join(evidence for _, evidence in self.findings)


class DraftCheck:
    def __init__(self, snapshot: Snapshot, text: str) -> None:
        self._snapshot, self._text, self._tokens = snapshot, text, draft_tokens(text)
        self._references = find_references(self._tokens)
        self._source = cache(lambda number: Source(snapshot.text(number)))
        self._history = cache(lambda number: adverse_history(snapshot, number))

    def checks(self) -> list[Check]:
        """Every full citation, and every short one that has a pin or a quotation."""
        quoted: dict[Reference, list[Quotation]] = {}
        for quotation in find_quotations(self._text):
            if reference := self._source_of(quotation):
                quoted.setdefault(reference, []).append(quotation)
        wanted = (each for each in self._references if each.is_full or each.pages or each.paragraph or each in quoted)
        checks = ((each, self._check(each, quoted.get(each, []))) for each in wanted)
        # A bare name that is no indexed case is not a citation: it is often the draft's own caption.
        return [check for each, check in checks if each.keys or check.case or each in quoted]

    def _source_of(self, quotation: Quotation) -> Reference | None:
        """The citation right after a quotation or in its footnote, else the last before it in its sentence."""
        place = bisect_right(self._references, quotation.start, key=lambda each: each.start)
        after = next((each for each in self._references[place:] if each.start >= quotation.end), None)
        if after and _QUOTE_TO_CITATION.fullmatch(self._text, quotation.end, after.start):
            return after
        if mark := _NOTE_MARK.match(self._text, quotation.end):
            note = self._text.find(f"\n{mark[1]} ", quotation.end)
            cited = next((each for each in self._references[place:] if each.start > note), None)
            if cited and note >= 0 and _QUOTE_TO_CITATION.fullmatch(self._text, note + 1, cited.start):
                return cited
        if not place or self._references[place - 1].end > quotation.start:
            return None
        before, tokens = self._references[place - 1], self._tokens
        first, last = locate(
            tokens.sentence_bounds, tokens.starts.searchsorted([before.end - 1, quotation.start]).clip(1) - 1
        )
        between = self._text[before.end : quotation.start]
        return (
            before
            if first == last and not re.search(r"§|\b(?:section|clause|article|statute|Act)\b", between)
            else None
        )

    def _check(self, reference: Reference, quotations: list[Quotation]) -> Check:
        numbers = resolve(self._snapshot, reference)
        if numbers:
            number, findings = min(
                ((each, list(self._findings(reference, each, quotations))) for each in numbers),
                key=lambda pair: len(pair[1]),
            )
        else:
            number, findings = self._missing(reference)
        findings.sort(key=lambda finding: STATUSES.index(finding[0]))
        written = " ".join(self._text[reference.start : reference.end].split())
        return Check(
            written,
            reference.start,
            reference.end,
            self._snapshot.caption(number) if number >= 0 else None,
            tuple(findings),
        )

    def _missing(self, reference: Reference) -> tuple[int, list[Finding]]:
        """A case of that name in that volume, or one whose pages include that one, was probably meant."""
        for key in reference.keys:
            volume = key.rpartition(" ")[0]
            named = self._snapshot.cases_with("alias", NAME_ALONE + reference.name_key) if reference.name_key else []
            around = containing_page(self._snapshot, key)
            for number in [*named, *around]:
                case = self._snapshot.caption(number)
                own = [each for each in case.citations if each.rpartition(" ")[0] == volume]
                if own and (not case.title or names_agree(reference.name, case.title)):
                    return number, [("wrong-page", f"{case.name} begins at {own[0]}."), *self._adverse(number)]
                if own and number in around:
                    return number, [("name-mismatch", f"That page is within {case.name}, {own[0]}.")]
        return -1, [("not-in-index", "")]

    def _findings(self, reference: Reference, number: int, quotations: list[Quotation]) -> Iterator[Finding]:
        case = self._snapshot.caption(number)
        if case.title and not names_agree(reference.name, case.title):
            yield "name-mismatch", f"That citation is {case.title}."
        yield from self._adverse(number)
        pages = self._pinned_pages(reference, case, number)
        last = last_page(self._snapshot, number, reference.keys[0]) if reference.pages and reference.keys else None
        if reference.pages and reference.keys and reference.keys[0] in case.citations and reference.keys[0][0] != "[":
            first = int(reference.keys[0].rpartition(" ")[2])
            if reference.pages[0] < first or (last and reference.pages[0] > last):
                yield "wrong-page", f"The case begins at page {first}" + (f" and ends by {last}." if last else ".")
                pages = None
        for quotation in quotations:
            yield from self._quotation_findings(reference, number, quotation, pages)

    def _pinned_pages(self, reference: Reference, case: Caption, number: int) -> tuple[int, int, int] | None:
        """The pin and the case's first page, if the case's star pages are those of the report cited."""
        key = reference.keys[0] if reference.keys else ""
        star = STAR_PAGE.search(self._source(number).tokens.text) if reference.pages and key in case.citations else None
        first = int(key.rpartition(" ")[2]) if star else 0
        return (*reference.pages, first) if reference.pages and star and 0 <= int(star[1]) - first < 60 else None

    def _adverse(self, number: int) -> Iterator[Finding]:
        for each in self._history(number):
            yield (
                "overruled",
                f"{each.treatment.capitalize()}{' in part' * each.in_part} by {each.case.name}: “{each.sentence}”",
            )

    def _quotation_findings(
        self, reference: Reference, number: int, quotation: Quotation, pages: tuple[int, int, int] | None
    ) -> Iterator[Finding]:
        source = self._source(number)
        places = source.find(quotation.text)
        if not places:
            nearest = source.nearest(quotation.text)
            yield (
                "misquoted",
                f"The case says: “{nearest}”" if nearest else f"Nothing like “{quotation.text}” is in the case.",
            )
            return
        excerpts, starts = Excerpts.of_case(self._snapshot, number), source.tokens.starts
        spots = [excerpts.place(first, int(starts[first])) for first, _ in places]
        is_acknowledged = _ACKNOWLEDGED.search(
            self._text, max(min(quotation.start, reference.start) - 80, 0), reference.end + 70
        )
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
        elif reference.paragraph and all(spot.numbered not in (None, reference.paragraph) for spot in spots):
            yield "wrong-page", f"The quotation is in paragraph {spots[0].numbered}."
