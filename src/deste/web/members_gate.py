"""The gate of a members-only room. It stands before all routes, so one that is added later is closed too."""

from urllib.parse import quote

from fastapi import Request
from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from deste.room.accounts.standing import refusal_to_enter
from deste.web import auth
from deste.web.pages.urls import root_of, url

#: What it takes to sign in, and what shows nothing of the room but its name. /metrics has a check of its own.
OPEN_PATHS = frozenset(
    {
        *("/account", "/setup", "/offline", "/manifest.webmanifest", "/service-worker.js", "/healthz", "/metrics"),
        *("/api/sessions", "/api/accounts", "/api/recovery", "/api/setup"),
    }
)
OPEN_PREFIXES = ("/static/", "/language/")


class MembersGate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        settings, path = scope["app"].state.room.settings.current, scope["path"]
        if settings.members_only and path not in OPEN_PATHS and not path.startswith(OPEN_PREFIXES):
            request = Request(scope)
            if refusal := refusal_to_enter(settings, await auth.token_holder(request)):
                if path.startswith(("/api/", "/openapi.json")) or request.method not in ("GET", "HEAD"):
                    raise refusal
                asked = quote(path) + (f"?{query}" if (query := scope["query_string"].decode("latin-1")) else "")
                sign_in = url(root_of(request), f"/account?next={quote(asked)}")
                return await RedirectResponse(sign_in, 303, {"Cache-Control": "no-store"})(scope, receive, send)
        return await self._app(scope, receive, send)
