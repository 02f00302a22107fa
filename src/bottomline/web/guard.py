"""Checks on every request: its host, origin, token and size. Headers on every reply."""

import hmac
import ipaddress
from urllib.parse import quote, unquote

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bottomline import limits
from bottomline.web.problems import problem

_COOKIE = "bottomline_token"
_TOO_LARGE = f"A request may be {limits.REQUEST_BYTES // 10**6} MB. Send less, or use the command line."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > limits.REQUEST_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await (self._intercept(Request(scope)) or self._app)(scope, receive_within_limit, send_with_headers)

    def _is_token(self, given: str | None) -> bool:
        return bool(given and self._token and hmac.compare_digest(given.encode(errors="replace"), self._token.encode()))

    def _intercept(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # Without a token, another site's name that resolves here must not be served (DNS rebinding).
        if not self._token and not (is_loopback(host) or is_loopback(host.rpartition(":")[0])):
            return problem(
                403, "This server answers only to localhost. To reach it by another name, start it with a token."
            )
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            return problem(403, "Requests from other sites' pages are refused.")
        if request.scope["path"] == "/" and self._is_token(request.query_params.get("token")):
            response = RedirectResponse("/", 303)
            response.set_cookie(_COOKIE, quote(self._token or ""), httponly=True, samesite="strict")
            return response
        offered = (
            request.headers.get("authorization", "").removeprefix("Bearer "),
            unquote(request.cookies.get(_COOKIE, "")),
        )
        if self._token and not any(map(self._is_token, offered)):
            advice = "A token is needed. Send `Authorization: Bearer TOKEN`, or in a browser open /?token=TOKEN."
            return problem(401, advice, {"WWW-Authenticate": "Bearer"})
        length = request.headers.get("content-length", "")
        return problem(413, _TOO_LARGE) if length.isdecimal() and int(length) > limits.REQUEST_BYTES else None
