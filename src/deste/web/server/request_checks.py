"""What every HTTP request passes first: limits, the cross-site check, the body's size, and security headers."""

import asyncio
import logging
import re
from functools import lru_cache

from msgspec import DecodeError
from msgspec.json import decode
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deste.errors import DesteError, InvalidInput, Refusal
from deste.live.heartbeat import database_unavailable
from deste.runtime import limits
from deste.store.errors import Unavailable
from deste.web import auth
from deste.web.errors import cross_site, error_response, invalid_json, server_error
from deste.web.i18n import language_of

logger = logging.getLogger(__name__)

MAX_BODY = 64 * 1024
_BODY_SECONDS = 20
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    # An unlisted table's address is its key.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class RequestChecks:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        state = scope["app"].state
        # From here on `path` is the room's own, with no prefix, whatever the proxy did.
        scope["root_path"], scope["path"] = state.addresses.prefix, state.addresses.without_prefix(scope["path"])
        request = Request(scope, receive)
        state.proxy_advice.look_at(request.client.host if request.client else "", dict(request.headers.items()))
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = [
                    *message["headers"],
                    *_security_headers(request.headers.get("host", ""), scope["path"].startswith("/api/")),
                ]
            await send(message)

        try:
            body = await _admit(request)
            return await self._app(scope, _replaying(body, receive), send_guarded)
        except ClientDisconnect:
            return None
        except DesteError as refusal:
            error = refusal
        except Unavailable:
            error = database_unavailable()
        except Exception:
            logger.exception("request_fault", extra={"route": getattr(scope.get("route"), "path", None)})
            error = server_error()
        if not started:
            await error_response(error, language_of(request.headers, request.cookies))(scope, receive, send_guarded)
        return None


async def _admit(request: Request) -> bytes:
    state, headers = request.app.state, request.headers
    if not request.scope["path"].startswith(("/static/", "/healthz")):
        state.room.limits.spend(limits.REQUESTS, auth.client_address(request))
    # A page on another site cannot set a bearer token, so only cookies need this care.
    if request.method not in _SAFE_METHODS and not auth.bearer(headers) and not state.addresses.is_own_page(headers):
        raise cross_site()
    if "content-length" not in headers and "transfer-encoding" not in headers:
        return b""
    body = await _read_body(request)
    if body:
        # Stricter than the standard parser: no lone surrogates, no NaN and no bottomless nesting.
        try:
            decode(body)
        except (DecodeError, UnicodeError, RecursionError) as error:
            raise invalid_json() from error
        others = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*others, (b"content-type", b"application/json")]
    return body


async def _read_body(request: Request) -> bytes:
    # The parser has checked the number's size, but allows more leading zeros than `int` does.
    body, more, size = b"", True, int(request.headers.get("content-length", "").lstrip("0") or 0)
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while more and size <= MAX_BODY:
                message = await request.receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                body += message.get("body", b"")
                more, size = message.get("more_body", False), len(body)
    except TimeoutError as error:
        raise InvalidInput("invalid_json", "The request's body did not arrive in time.") from error
    if size > MAX_BODY:
        raise Refusal("body_too_large", "A request's body may be 64 KB at most.")
    return body


def _replaying(body: bytes, receive: Receive) -> Receive:
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return pending.pop() if pending else await receive()

    return replay


@lru_cache(16)
def _security_headers(host: str, for_api: bool) -> list[tuple[bytes, bytes]]:
    # Older Safari does not count a page's own sockets as 'self'.
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    headers = [*_HEADERS, (b"content-security-policy", _POLICY.format(sockets=sockets).encode())]
    return [*headers, (b"cache-control", b"no-store")] if for_api else headers
