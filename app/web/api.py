"""The JSON API."""

from dataclasses import asdict
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Query, Request

from noteup.analyzers import Context, UnreadableError
from noteup.app.output.formats import Row
from noteup.app.output.rows import case_row, check_row, citing_row, hit_row, precedent_row
from noteup.indexer import read_case
from noteup.search import Library, PaperMethod

from . import schemas
from .backend import WithBackend
from .schemas import Count, Words

router = APIRouter(prefix="/api")


@router.get("/search", response_model=schemas.SearchAnswer)
def search(backend: WithBackend, asked: Annotated[schemas.SearchRequest, Query()]) -> Row:
    library = backend.library
    hits = asked.run(library)
    facts = {key: getattr(hits, key) for key in ("total", "undated", "reading", "suggestion")}
    return facts | {
        "notice": library.notice,
        "added": list(map(asdict, hits.added)),
        "hits": [hit_row(*pair) for pair in enumerate(hits, asked.first_rank)],
    }


@router.post("/precedents", response_model=list[schemas.PrecedentRow])
async def precedents(backend: WithBackend, asked: schemas.PrecedentsRequest) -> list[Row]:
    return await backend.in_background(_precedents, asked)


def _precedents(library: Library, asked: schemas.PrecedentsRequest) -> list[Row]:
    method = PaperMethod() if asked.method == "paper" else None
    found = library.precedents(asked.text, asked.k, asked.filter(), uncited=asked.uncited, method=method)
    return [precedent_row(*pair) for pair in enumerate(found, 1)]


@router.post("/check-draft", response_model=schemas.CheckAnswer)
async def check_draft(backend: WithBackend, asked: schemas.DraftRequest) -> Row:
    return await backend.in_background(_check, asked.text)


def _check(library: Library, text: str) -> Row:
    return {"coverage": library.coverage(), "checks": list(map(check_row, library.check_draft(text)))}


@router.post("/text", response_model=schemas.DraftRequest)
async def text_of_file(backend: WithBackend, request: Request, name: Words = "draft.txt") -> Row:
    """The text of a PDF, DOCX or other file, sent as the body. A multipart upload would be spooled to disk."""
    return {"text": await backend.in_background(_text, await request.body(), PurePosixPath(name).suffix)}


def _text(library: Library, data: bytes, suffix: str) -> str:
    try:
        return read_case(data, suffix).text
    except UnreadableError as error:
        raise UnreadableError(f"Cannot read that file: {error}.") from error


@router.get("/case/{reference:path}", response_model=schemas.JudgmentRow)
def case(backend: WithBackend, reference: Words) -> Row:
    """By id, citation or name."""
    return case_row(backend.library.case(reference))


@router.get("/cited-by/{reference:path}", response_model=list[schemas.CitingRow])
def cited_by(backend: WithBackend, reference: Words) -> list[Row]:
    return list(map(citing_row, backend.library.cited_by(reference)))


@router.get("/concepts/phrases", response_model=list[schemas.TermRow])
def phrases(backend: WithBackend, k: Count = 50) -> list[Row]:
    return list(map(asdict, backend.library.thesaurus.phrases(k)))


@router.get("/concepts/related", response_model=list[schemas.TermRow])
async def related(backend: WithBackend, term: Words, k: Count = 20, by: Context = "sentence") -> list[Row]:
    return await backend.in_background(related_rows, term, k, by)


def related_rows(library: Library, term: str, k: int, by: Context) -> list[Row]:
    return list(map(asdict, library.thesaurus.related(term, k, by)))


@router.get("/concepts/signatures", response_model=list[schemas.TermRow])
def signatures(backend: WithBackend, k: Count = 10) -> list[Row]:
    return list(map(asdict, backend.library.thesaurus.signatures(k)))
