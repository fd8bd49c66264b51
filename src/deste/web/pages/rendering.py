"""Turning a template into a page, in the reader's language and with what every page shows."""

import gzip
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from deste.room.room import Room
from deste.store.errors import Unavailable
from deste.store.players import Player
from deste.web.i18n import LANGUAGES, catalogue, format_decimal, language_of
from deste.web.pages.assets import VERSION, accepts_gzip, static_url

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # After a restart, sockets come before pages.

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"static_url": static_url, "version": VERSION, "languages": LANGUAGES}
    return environment


async def render(
    request: Request, template: str, player: Player | None, status: int = 200, **context: object
) -> Response:
    room: Room = request.app.state.room
    with suppress(Unavailable):
        await room.pulse.fresh_settings()
    language = language_of(request.headers, request.cookies)
    strings = catalogue(language)
    shared = {
        "_": strings.gettext,
        "ngettext": strings.ngettext,
        "pgettext": strings.pgettext,
        "decimal": partial(format_decimal, language),
        "language": language,
        "bundle": "site",
        "path": request.url.path,
        "status": status,
        "player": player,
        "room": room.settings.to_dict(),
        "room_name": room.settings.room_name,
    }
    html = _templates().get_template(template).render(shared | context).encode()
    # A page holds the visitor's name and the room's current values, so no cache may keep it.
    headers = {"Cache-Control": "no-store", "Content-Language": language}
    if accepts_gzip(request):
        html, headers["Content-Encoding"] = gzip.compress(html, 4), "gzip"
    return HTMLResponse(html, status, headers)
