"""Every HTML page, and the static files."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from deste.games import GAMES
from deste.room import access
from deste.room.lobby.listing import row_of
from deste.room.meeting import people
from deste.room.room import Room
from deste.store import visits
from deste.store.errors import Unavailable
from deste.store.players import Player
from deste.web.auth import TheRoom, current_player, token_holder
from deste.web.i18n import LANGUAGE_COOKIE, LANGUAGES
from deste.web.pages import admin, coach, events, installable
from deste.web.pages.assets import static_response
from deste.web.pages.rendering import render
from deste.web.pages.urls import root_of, url

router = APIRouter(include_in_schema=False)
router.include_router(admin.router)
router.include_router(installable.router)
router.include_router(coach.router)
router.include_router(events.router)
# Messengers and monitors ask for a page's head before the page.
_METHODS = ["GET", "HEAD"]
_LANGUAGE_SECONDS = 400 * 24 * 3600


async def _visitor(request: Request) -> Player | None:
    """While the database is down, pages are drawn as for a stranger."""
    try:
        return await current_player(request)
    except Unavailable:
        return None


async def _table_page(request: Request, room: Room, template: str, table_id: str) -> Response:
    # An unknown table is refused here, as a 404. In an outage the page is served, and waits for the room by itself.
    game, visitor = None, await _visitor(request)
    with suppress(Unavailable):
        row = row_of((await room.registry.get(table_id)).table)
        if await access.refusal_to_see(room, visitor, row, "watch"):
            return await render(request, "site/events/hidden.html", visitor, 403, event_id=row.summary["owner"])
        game = row.game
    return await render(request, template, visitor, table_id=table_id, game=game, bundle="table")


async def error_page(request: Request, status: int) -> Response:
    return await render(request, "error.html", await _visitor(request), status)


@router.api_route("/static/{version}/{path:path}", methods=_METHODS)
async def static_file(request: Request, version: str, path: str) -> Response:
    return await static_response(request, version, path)


@router.api_route("/", methods=_METHODS)
async def home(request: Request, room: TheRoom) -> Response:
    visitor, unfinished = await _visitor(request), 0
    # Drawn with the page, since a link that came later would move the buttons under a thumb.
    with suppress(Unavailable):
        unfinished = len(await room.lobby.tables_of(visitor)) if visitor else 0
    return await render(request, "site/home.html", visitor, unfinished=unfinished)


@router.api_route("/t/{table_id}", methods=_METHODS)
async def table(request: Request, room: TheRoom, table_id: str) -> Response:
    # Their socket would be closed at once, so they get a page that says why.
    with suppress(Unavailable):
        if (holder := await token_holder(request)) and holder.banned:
            return await render(request, "error.html", None, 403)
    return await _table_page(request, room, "table.html", table_id)


@router.api_route("/replay/{table_id}", methods=_METHODS)
async def replay(request: Request, room: TheRoom, table_id: str) -> Response:
    return await _table_page(request, room, "replay.html", table_id)


@router.api_route("/rules/{game}", methods=_METHODS)
async def rules(request: Request, game: str) -> Response:
    if game not in GAMES:
        return await error_page(request, 404)
    return await render(request, f"site/rules/{game}.html", await _visitor(request), game=game)


@router.api_route("/account", methods=_METHODS)
async def account(request: Request, room: TheRoom) -> Response:
    visitor = await _visitor(request)
    has_code = bool(visitor and not visitor.guest and await room.security.has_recovery_code(visitor))
    return await render(request, "site/account.html", visitor, has_recovery_code=has_code)


@router.api_route("/about", methods=_METHODS)
async def about(request: Request) -> Response:
    return await render(request, "site/about.html", await _visitor(request))


@router.api_route("/players", methods=_METHODS)
async def who_is_here(request: Request, room: TheRoom) -> Response:
    visitor = await _visitor(request)
    hidden = visitor is not None and await room.database.look_up(visits.is_hidden, visitor.id)
    return await render(request, "site/who_is_here.html", visitor, hidden=hidden)


@router.api_route("/players/{name}", methods=_METHODS)
async def profile(request: Request, room: TheRoom, name: str) -> Response:
    visitor = await _visitor(request)
    shown = await room.profiles.profile(name, visitor)
    relation = await people.relation(room, visitor, shown["id"])
    return await render(request, "site/profile.html", visitor, profile=shown, relation=relation)


@router.api_route("/leaderboard", methods=_METHODS)
async def leaderboard(request: Request, room: TheRoom, pool: str | None = None, bots: str = "") -> Response:
    pools = [name for game in GAMES.values() for name in game.pools]
    pool = pools[0] if pool is None else pool
    if pool not in pools:
        return await error_page(request, 404)
    leaders = await room.profiles.leaderboard(pool, bots=bool(bots))
    return await render(
        request, "site/leaderboard.html", await _visitor(request), pool=pool, leaders=leaders, bots=bots
    )


@router.put("/language/{language}", status_code=204)
async def choose_language(request: Request, language: str) -> Response:
    """Safari drops a cookie that a script wrote after a week, and keeps one that the server set."""
    if language not in LANGUAGES:
        return await error_page(request, 404)
    response = Response(status_code=204)
    response.set_cookie(LANGUAGE_COOKIE, language, _LANGUAGE_SECONDS, path=url(root_of(request), "/"), samesite="lax")
    return response


@router.api_route("/setup", methods=_METHODS)
async def setup(request: Request) -> Response:
    return await render(request, "site/setup.html", await _visitor(request))
