"""Who may ask, and how much they may send. Another web page must not be able to read or drive the server."""

import re
import secrets
from urllib.parse import quote, unquote

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 64_000_000
_TOO_LARGE = f"A request can have up to {MAX_BODY_BYTES // 10**6} MB."
_COOKIE = "noteup-token"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Without a token, the Host header must be one of `hosts`, which defeats DNS rebinding."""

    def __init__(self, app: ASGIApp, hosts: frozenset[str], token: str | None) -> None:
        self._app, self._hosts, self._token = app, hosts, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    _HEADERS | ({"Cache-Control": "no-store"} if scope["method"] == "POST" else {})
                )
            await send(message)

        return await (self._refusal(Request(scope)) or self._app)(scope, _limited(receive), send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        headers, host = request.headers, request.headers.get("host", "").lower()
        if not self._token and re.sub(r":\d+$", "", host) not in self._hosts:
            return _error(400, "This server answers only to its own address; open it as localhost.")
        is_foreign = headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}")
        is_embedded = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site") and headers.get("sec-fetch-mode") != "navigate"
        )
        if is_foreign or is_embedded:
            return _error(403, "Requests from other sites are refused.")
        if self._token and self._is_token(request.query_params.get("token")):
            response = RedirectResponse("/", 303)  # so that the token leaves the address bar
            response.set_cookie(_COOKIE, quote(self._token, safe=""), httponly=True, samesite="lax")
            return response
        offered = headers.get("authorization", "").removeprefix("Bearer "), unquote(request.cookies.get(_COOKIE, ""))
        if self._token and not any(map(self._is_token, offered)):
            return _error(401, "Open the address that `noteup serve` printed, or send `Authorization: Bearer TOKEN`.")
        length = headers.get("content-length", "0")
        return (
            _error(413, _TOO_LARGE)
            if not length.isdecimal() or len(length) > 12 or int(length) > MAX_BODY_BYTES
            else None
        )

    def _is_token(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode("utf-8", "replace"), (self._token or "").encode())


def _error(status: int, message: str) -> Response:
    return JSONResponse({"detail": message}, status)


def _limited(receive: Receive) -> Receive:
    received = 0

    async def limited() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MAX_BODY_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return limited
