"""Every HTML page, and the static files."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deste.web.assets import VERSION, static_response, static_url
from deste.web.i18n import LANGUAGES, catalogue, language_of

router = APIRouter(include_in_schema=False)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"static_url": static_url, "version": VERSION, "languages": LANGUAGES}
    return environment


async def _render(request: Request, template: str, status: int = 200, **context: object) -> Response:
    language = language_of(request.headers, request.cookies)
    strings = catalogue(language)
    shared = {
        "_": strings.gettext,
        "ngettext": strings.ngettext,
        "pgettext": strings.pgettext,
        "language": language,
        "path": request.url.path,
        "bundle": "site",
        "room_name": "Deste",
        "player": None,
    }
    html = _templates().get_template(template).render(shared | context)
    return HTMLResponse(html, status, {"Cache-Control": "no-store", "Content-Language": language})


async def error_page(request: Request, status: int) -> Response:
    return await _render(request, "error.html", status, code=status)


@router.get("/static/{version}/{path:path}")
async def static_file(request: Request, version: str, path: str) -> Response:
    return static_response(request, version, path) or await error_page(request, 404)


@router.get("/t/{table_id}")
async def table(request: Request, table_id: str) -> Response:
    return await _render(request, "table.html", table_id=table_id, bundle="table")


@router.get("/replay/{table_id}")
async def replay(request: Request, table_id: str) -> Response:
    return await _render(request, "replay.html", table_id=table_id, bundle="table")
