"""The HTTP application."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from starlette.exceptions import HTTPException
from starlette.routing import Match

from deste.errors import DesteError, Refusal
from deste.live.heartbeat import database_unavailable
from deste.room.room import Room
from deste.store.errors import Unavailable
from deste.web.api import ROUTERS
from deste.web.errors import error_response, invalid_field, invalid_json, status_of
from deste.web.i18n import language_of
from deste.web.members_gate import MembersGate
from deste.web.pages import routes as page_routes
from deste.web.server.addresses import Addresses
from deste.web.server.proxy_advice import ProxyAdvice
from deste.web.server.request_checks import RequestChecks

_ROUTERS = (*ROUTERS, page_routes.router)
_FOR_PROGRAMS = ("/api/", "/healthz", "/metrics")


def create_app(room: Room, addresses: Addresses, metrics_token: str | None = None) -> FastAPI:
    # The interactive docs load their scripts from a CDN, so only the schema is served.
    app = FastAPI(title="Deste", version=version("deste"), docs_url=None, redoc_url=None, redirect_slashes=False)
    app.state.room, app.state.addresses, app.state.metrics_token = room, addresses, metrics_token
    app.state.proxy_advice = ProxyAdvice(addresses)
    for router in _ROUTERS:
        app.include_router(router)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(MembersGate)
    app.add_middleware(RequestChecks)
    for kind in (DesteError, Unavailable, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    return app


def is_own_path(prefix: str) -> bool:
    """Whether some route begins as this path does."""
    below = [{"type": "http", "method": "GET", "path": prefix + "/x" * depth, "headers": []} for depth in range(3)]
    matches = (route.matches(scope)[0] for router in _ROUTERS for route in router.routes for scope in below)
    return f"{prefix}/".startswith("/api/") or any(match != Match.NONE for match in matches)


async def _refuse(request: Request, cause: Exception) -> Response:
    error = _as_refusal(cause)
    if request.scope["path"].startswith(_FOR_PROGRAMS):
        response = error_response(error, language_of(request.headers, request.cookies))
    else:
        response = await page_routes.error_page(request, status_of(error))
    if isinstance(cause, HTTPException):
        response.headers.update(cause.headers or {})
    return response


def _as_refusal(cause: Exception) -> DesteError:
    match cause:
        case DesteError():
            return cause
        case RequestValidationError():
            problem = cause.errors()[0]
            return invalid_field(problem, problem["loc"][1:])
        case HTTPException(status_code=400):
            return invalid_json()
        case HTTPException(status_code=405):
            return Refusal("method_not_allowed", "This address does not take that method.")
        case HTTPException():
            return Refusal("not_found", "There is nothing at this address.")
        case _:
            return database_unavailable()
