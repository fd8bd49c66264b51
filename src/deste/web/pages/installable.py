"""What lets a phone install the room as an app: its manifest, its service worker, and the page shown offline."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from deste.web.auth import TheRoom
from deste.web.i18n import language_of
from deste.web.pages.assets import static_text, static_url
from deste.web.pages.rendering import render
from deste.web.pages.urls import root_of, url

router = APIRouter(include_in_schema=False)

_ALWAYS_ASK = {"Cache-Control": "no-cache"}
_COBALT = "#14365f"


@router.get("/manifest.webmanifest")
async def manifest(request: Request, room: TheRoom) -> Response:
    root = root_of(request)
    icons = [
        {
            "src": url(root, static_url(f"img/icon-{size}.png")),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "name": room.settings.current.room_name,
        "lang": language_of(request.headers, request.cookies),
        "start_url": url(root, "/"),
        "scope": url(root, "/"),
        "display": "standalone",
        "background_color": _COBALT,
        "theme_color": _COBALT,
        "icons": icons,
    }
    return JSONResponse(described, headers=_ALWAYS_ASK, media_type="application/manifest+json")


# A worker may only look after pages beside or below its own address, so it cannot be served from /static.
@router.get("/service-worker.js")
async def service_worker() -> Response:
    return Response(static_text("service-worker.js"), headers=_ALWAYS_ASK, media_type="text/javascript")


@router.get("/offline")
async def offline(request: Request) -> Response:
    return await render(request, "offline.html", None)
