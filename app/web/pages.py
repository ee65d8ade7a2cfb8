"""The pages, rendered on the server. Every view but a draft's has its own address."""

from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, get_args
from urllib.parse import parse_qs, quote, urlencode

import jinja2
from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, Response
from starlette.concurrency import run_in_threadpool

from noteup.analyzers import STAR_PAGE, tidy
from noteup.search import Facet, Library, NoteupError, UsageError, paragraph_spans

from . import authorities
from .api import related_rows
from .backend import WithBackend
from .markup import pieces
from .schemas import SearchRequest, Words

MAX_PAGE_DRAFT = 400_000  # characters; every paragraph's precedents go into one page
_CITING_SHOWN = 50  # each is read for its treatment, and a leading case has thousands
_DOWNLOADS = {
    "csv": (authorities.as_csv, "text/csv; charset=utf-8"),
    "docx": (authorities.as_docx, "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
}

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


def _address(path: str, **parameters: Any) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "", [])}, doseq=True)
    return f"{path}?{query}" if query else path


_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    address=_address,
    pieces=pieces,
    case_address=lambda case_id, **more: _address(f"/case/{quote(case_id, safe='')}", **more),
)


def render(name: str, **values: Any) -> str:
    return _templates.get_template(f"{name}.html").render(**values)


@router.get("/")
def search(backend: WithBackend, asked: Annotated[SearchRequest, Query()]) -> Response:
    library = backend.library

    def changed(**changes: Any) -> str:
        return _address("/", **asked.model_dump(exclude_defaults=True) | {"page": None} | changes)

    if not asked.q.strip():
        return HTMLResponse(render("search", notice=library.notice, asked=asked, coverage=library.coverage()))
    try:
        hits = asked.run(library)
    except UsageError as error:
        return HTMLResponse(render("search", asked=asked, error=str(error)), 400)
    counts = {facet: hits.counts(facet, 6) for facet in get_args(Facet)}
    return HTMLResponse(
        render(
            "search",
            notice=library.notice,
            asked=asked,
            hits=hits,
            counts=counts,
            years=_histogram(counts["year"]),
            changed=changed,
        )
    )


def _histogram(counts: list[tuple[str, int]]) -> list[tuple[int, int, int]]:
    """The first year, the last and the count of each of up to 24 bars."""
    if not counts:
        return []
    first, last = int(counts[0][0]), int(counts[-1][0])
    width, bars = (last - first) // 24 + 1, Counter[int]()
    for year, count in counts:
        bars[(int(year) - first) // width] += count
    return [
        (year, min(year + width - 1, last), bars[place]) for place, year in enumerate(range(first, last + 1, width))
    ]


@router.get("/case/{reference:path}")
def case(backend: WithBackend, reference: Words, q: str = "") -> str:
    library = backend.library
    found = library.case(reference)
    citing = library.cited_by(found.id, _CITING_SHOWN)
    return render(
        "case",
        notice=library.notice,
        case=found,
        q=q,
        reading=library.reading(found.id, q),
        stars=[(*star.span(), star[1]) for star in STAR_PAGE.finditer(found.text)],
        citing=citing,
        times_cited=library.times_cited(found.id) if len(citing) >= _CITING_SHOWN else len(citing),
        dated=[each for each in citing if each.case.date],
        similar=library.similar(found.id),
        coverage=library.coverage(),
    )


@router.get("/draft")
def draft_form() -> str:
    return render("draft")


@router.post("/draft")
async def draft(backend: WithBackend, request: Request) -> Response:
    text = tidy((await _form(request)).get("text", [""])[0])
    try:
        if len(text) > MAX_PAGE_DRAFT:
            raise UsageError(f"This page takes up to {MAX_PAGE_DRAFT:,} characters; for more, use `noteup precedents`.")
        return HTMLResponse(await backend.in_background(_draft_page, text))
    except NoteupError as error:
        return HTMLResponse(render("draft", text=text[:MAX_PAGE_DRAFT], error=str(error)), 400)


def _draft_page(library: Library, text: str) -> str:
    paragraphs, checks = library.precedents_by_paragraph(text), library.check_draft(text)
    spans = paragraph_spans(text, [each.passage.start for each in paragraphs])
    marks = [(check.start, check.end, check) for check in checks]
    return render(
        "review",
        notice=library.notice,
        text=text,
        paragraphs=list(zip(spans, paragraphs, strict=True)),
        marks=marks,
        coverage=library.coverage(),
    )


@router.post("/authorities")
async def table_of_authorities(backend: WithBackend, request: Request) -> Response:
    form, library = await _form(request), backend.library
    ids, suffix = set(form.get("case", [])), form.get("format", [""])[0]
    if not 0 < len(ids) <= 1000 or suffix not in _DOWNLOADS:
        raise UsageError("Tick from 1 to 1,000 cases first, then choose DOCX or CSV.")
    write, media_type = _DOWNLOADS[suffix]
    table = await run_in_threadpool(
        lambda: write(sorted(map(library.case, ids), key=lambda case: case.name.casefold()))
    )
    return Response(
        table, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="authorities.{suffix}"'}
    )


async def _form(request: Request) -> dict[str, list[str]]:
    try:
        return parse_qs((await request.body()).decode("utf-8", "replace"), max_num_fields=10_000)
    except ValueError:
        raise UsageError("That form has too many fields.") from None


@router.get("/concepts")
async def concepts(backend: WithBackend, term: Words = "") -> str:
    thesaurus = backend.library.thesaurus
    related = await backend.in_background(related_rows, term, 30, "sentence") if term.strip() else None
    signatures = thesaurus.signatures(8) if thesaurus.has_categories else []
    by_category = [(category, list(group)) for category, group in groupby(signatures, lambda each: each.category)]
    return render(
        "concepts",
        term=term,
        related=related,
        phrases=thesaurus.phrases(150),
        signatures=by_category,
        little=thesaurus.has_little_to_go_on,
    )
