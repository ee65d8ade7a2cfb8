"""The JSON API."""

from dataclasses import asdict
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Query, Request

from noteup.analyzers.concepts.correlations import Context
from noteup.analyzers.errors import UnreadableError
from noteup.app.output.formats import Row
from noteup.app.output.rows import case_row, check_row, citing_row, hit_row, precedent_row
from noteup.indexer.readers import read_case
from noteup.search import Library, PaperMethod

from . import schemas
from .desk import AtDesk
from .schemas import Count, Words

router = APIRouter(prefix="/api")


@router.get("/search", response_model=schemas.SearchAnswer)
def search(desk: AtDesk, asked: Annotated[schemas.SearchRequest, Query()]) -> Row:
    hits = asked.run(desk.library)
    facts = {key: getattr(hits, key) for key in ("total", "undated", "reading", "suggestion")}
    return facts | {
        "added": list(map(asdict, hits.added)),
        "hits": [hit_row(*pair) for pair in enumerate(hits, asked.first_rank)],
    }


@router.post("/precedents", response_model=list[schemas.PrecedentRow])
async def precedents(desk: AtDesk, asked: schemas.PrecedentsRequest) -> list[Row]:
    return await desk.aside(_precedents, asked)


def _precedents(library: Library, asked: schemas.PrecedentsRequest) -> list[Row]:
    method = PaperMethod() if asked.method == "paper" else None
    found = library.precedents(asked.text, asked.k, asked.filter(), uncited=asked.uncited, method=method)
    return [precedent_row(*pair) for pair in enumerate(found, 1)]


@router.post("/check-draft", response_model=schemas.CheckAnswer)
async def check_draft(desk: AtDesk, asked: schemas.DraftRequest) -> Row:
    return await desk.aside(_check, asked.text)


def _check(library: Library, text: str) -> Row:
    return {"coverage": library.coverage(), "checks": list(map(check_row, library.check_draft(text)))}


@router.post("/text", response_model=schemas.DraftRequest)
async def text_of_file(desk: AtDesk, request: Request, name: Words = "draft.txt") -> Row:
    """The text of a PDF, DOCX or other file, sent as the body. A multipart upload would be spooled to disk."""
    return {"text": await desk.aside(_text, await request.body(), PurePosixPath(name).suffix)}


def _text(library: Library, data: bytes, suffix: str) -> str:
    try:
        return read_case(data, suffix).text
    except UnreadableError as error:
        raise UnreadableError(f"Cannot read that file: {error}.") from error


@router.get("/case/{reference:path}", response_model=schemas.JudgmentRow)
def case(desk: AtDesk, reference: Words) -> Row:
    """By id, citation or name."""
    return case_row(desk.library.case(reference))


@router.get("/cited-by/{reference:path}", response_model=list[schemas.CitingRow])
def cited_by(desk: AtDesk, reference: Words) -> list[Row]:
    return list(map(citing_row, desk.library.cited_by(reference)))


@router.get("/concepts/phrases", response_model=list[schemas.TermRow])
def phrases(desk: AtDesk, k: Count = 50) -> list[Row]:
    return list(map(asdict, desk.library.thesaurus.phrases(k)))


@router.get("/concepts/related", response_model=list[schemas.TermRow])
async def related(desk: AtDesk, term: Words, k: Count = 20, by: Context = "sentence") -> list[Row]:
    return await desk.aside(related_rows, term, k, by)


def related_rows(library: Library, term: str, k: int, by: Context) -> list[Row]:
    return list(map(asdict, library.thesaurus.related(term, k, by)))


@router.get("/concepts/signatures", response_model=list[schemas.TermRow])
def signatures(desk: AtDesk, k: Count = 10) -> list[Row]:
    return list(map(asdict, desk.library.thesaurus.signatures(k)))
