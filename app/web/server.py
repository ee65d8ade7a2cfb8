"""Putting the application together, and serving it."""

import ipaddress
import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from noteup.app.output.formats import printable
from noteup.indexer import AmbiguousCaseError, UnknownCaseError
from noteup.search import NoteupError

from . import api, pages
from .backend import Backend
from .guard import Guard

LOOPBACK_NAMES = frozenset(["localhost", "127.0.0.1", "[::1]"])


def create_app(index: str | Path, token: str | None = None, hosts: frozenset[str] = LOOPBACK_NAMES) -> FastAPI:
    backend = Backend(Path(index).absolute())

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        backend.close()

    # FastAPI's own documentation pages would load scripts from outside.
    app = FastAPI(title="Noteup", openapi_url="/api/openapi.json", docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.backend = backend
    app.include_router(api.router)
    app.include_router(pages.router)
    for path in ("/api", "/openapi.json"):
        app.add_route(path, lambda request: RedirectResponse("/api/openapi.json"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (NoteupError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, hosts=hosts, token=token)
    return app


def _explain(request: Request, error: Exception) -> Response:
    status, message = {UnknownCaseError: 404, AmbiguousCaseError: 409}.get(type(error), 400), str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):  # without the input, which may be a draft
        status, message = 422, "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": printable(message)}, status)
    return HTMLResponse(
        pages.render("error", error=printable(message), candidates=getattr(error, "candidates", [])), status
    )


def serve(index: Path, host: str, port: int, token: str | None, on_ready: Callable[[str], object]) -> None:
    """Runs until interrupted. Off loopback it needs a token, and makes one up if there is none."""
    name = f"[{host}]" if ":" in host else host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise NoteupError(f"Cannot listen on {name}:{port}: {error.strerror}; try another --host or --port.") from error
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = listener.getsockname()[:2]
        token = token or (None if ipaddress.ip_address(address).is_loopback else secrets.token_urlsafe(24))
        app = create_app(index, token, LOOPBACK_NAMES | {name.lower()})
        on_ready(f"http://{name}:{port}/" + (f"?token={quote(token, safe='')}" if token else ""))
        # No access log: what a lawyer searches for is as confidential as a draft.
        config = uvicorn.Config(app, log_level="warning", access_log=False, h11_max_incomplete_event_size=1 << 18)
        uvicorn.Server(config).run([listener])
