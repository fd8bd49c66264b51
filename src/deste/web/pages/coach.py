"""The coach's pages: puzzles and progress."""

from datetime import UTC, datetime

from fastapi import APIRouter, Request, Response

from deste.bots.games import GAME_BOTS
from deste.games.base import Json
from deste.room.analysis import progress
from deste.runtime import limits
from deste.web.auth import Address, TheRoom, Visitor
from deste.web.i18n import catalogue, language_of
from deste.web.pages import progress_chart
from deste.web.pages.rendering import render

router = APIRouter()
_METHODS = ["GET", "HEAD"]


def _theme_titles(request: Request, game: str) -> dict[str, str]:
    strings = catalogue(language_of(request.headers, request.cookies))
    return {name: strings.template(theme.title.text) for name, theme in GAME_BOTS[game].coaching.themes.items()}


@router.api_route("/puzzles", methods=_METHODS)
@router.api_route("/puzzles/{game}", methods=_METHODS)
async def puzzles(request: Request, visitor: Visitor, game: str | None = None) -> Response:
    game = game or next(iter(GAME_BOTS))
    if game not in GAME_BOTS:
        return await render(request, "error.html", visitor, 404)
    query = {key: request.query_params.get(key) for key in ("theme", "difficulty", "own")}
    about = {"game": game, "coached": list(GAME_BOTS), "themes": _theme_titles(request, game), "query": query}
    return await render(request, "site/puzzles.html", visitor, 200, bundle="table", **about)


@router.api_route("/progress", methods=_METHODS)
async def own_progress(request: Request, room: TheRoom, visitor: Visitor, address: Address) -> Response:
    from babel.dates import format_date  # Slow to import, and few pages need it.

    room.limits.spend(limits.HEAVY_READS, address)
    found: Json = await progress.of_player(room, visitor) if visitor else {"waiting": 0, "series": []}
    language = language_of(request.headers, request.cookies)
    for series in found["series"]:
        days = (datetime.fromtimestamp(series["hands"][end]["at"] / 1000, UTC) for end in (0, -1))
        series |= {
            "chart": progress_chart.chart(series),
            "standing": progress_chart.standing(series),
            "titles": _theme_titles(request, series["game"]),
            "days": [format_date(day, locale=language) for day in days],
        }
    about = {"progress": found, "window": progress.WINDOW, "reviewing": room.background_reviews.share > 0}
    return await render(request, "site/progress.html", visitor, 200, **about)
