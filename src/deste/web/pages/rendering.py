"""Turning a template into a page, in the reader's language and with what every page shows."""

from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from deste.bots.compile_cache import has_expert
from deste.room.accounts.standing import refusal_to_enter
from deste.room.room import Room
from deste.store.errors import Unavailable
from deste.store.players import Player
from deste.web import auth
from deste.web.i18n import LANGUAGES, catalogue, format_decimal, language_of
from deste.web.pages.assets import VERSION, static_url
from deste.web.pages.game_data import games_in, pool_titles
from deste.web.pages.urls import origin_of, root_of, url
from deste.web.room_notices import notices_for

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _templates(root: str) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # After a restart, sockets come before pages.

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # The order of a game's options and presets matters, and escapes would triple the size of Cyrillic.
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals |= {
        "url": partial(url, root),
        "static_url": lambda path: url(root, static_url(path)),
        "version": VERSION,
        "has_expert": has_expert(),
        "languages": LANGUAGES,
    }
    return environment


async def render(
    request: Request, template: str, player: Player | None, status: int = 200, **context: object
) -> Response:
    room: Room = request.app.state.room
    holder, looked_up = None, False
    with suppress(Unavailable):
        await room.settings.fresh()
        holder, looked_up = await auth.token_holder(request), True
    language = language_of(request.headers, request.cookies)
    strings = catalogue(language)
    shared = {
        "_": strings.gettext,
        "ngettext": strings.ngettext,
        "pgettext": strings.pgettext,
        "decimal": partial(format_decimal, language),
        "language": language,
        "games": games_in(language),
        "pools": pool_titles(language),
        "bundle": "site",
        "origin": origin_of(request),
        "path": request.url.path,
        "status": status,
        "player": player,
        "shut_out": bool(refusal_to_enter(room.settings.current, holder)),
        "notices": notices_for(holder, room.settings.current, language),
        "room": room.settings.current.to_dict(),
        "room_name": room.settings.current.room_name,
    }
    html = _templates(root_of(request)).get_template(template).render(shared | context).encode()
    # A page holds the visitor's name and the room's current values, so no cache may keep it.
    headers = {"Cache-Control": "no-store", "Content-Language": language}
    response = HTMLResponse(html, status, headers)
    if looked_up:
        auth.mend_cookie(request, response, holder)
    return response
