"""The pages of events."""

from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from deste.games import GAMES
from deste.room.events import daily, lookup
from deste.room.events.organising import refusal_to_organise
from deste.store.players import Player
from deste.web.api.events import described
from deste.web.auth import TheRoom, Visitor
from deste.web.pages.rendering import render
from deste.web.pages.urls import root_of, url

router = APIRouter(include_in_schema=False)
_METHODS = ["GET", "HEAD"]


async def _event_page(
    request: Request, visitor: Player | None, template: str, event_id: str, **context: object
) -> Response:
    room, addresses = request.app.state.room, request.app.state.addresses
    event = await described(room, addresses, await lookup.find(room, event_id), visitor)
    return await render(request, f"site/events/{template}.html", visitor, 200, event=event, **context)


@router.api_route("/events", methods=_METHODS)
async def all_events(request: Request, visitor: Visitor) -> Response:
    return await render(request, "site/events/list.html", visitor)


@router.api_route("/events/new", methods=_METHODS)
async def new_event(request: Request, room: TheRoom, visitor: Visitor) -> Response:
    refusal = visitor and refusal_to_organise(visitor, await room.settings.fresh())
    return await render(request, "site/events/new.html", visitor, allowed=bool(visitor and not refusal))


@router.api_route("/daily/{game}", methods=_METHODS)
async def daily_deal(request: Request, room: TheRoom, visitor: Visitor, game: str, day: date | None = None) -> Response:
    if game not in GAMES:
        return await render(request, "error.html", visitor, 404)
    event = await daily.daily_deal(room, game, day)
    return RedirectResponse(url(root_of(request), f"/e/{event.id}"), 302, {"Cache-Control": "no-store"})


@router.api_route("/e/{event_id}", methods=_METHODS)
async def one_event(request: Request, room: TheRoom, visitor: Visitor, event_id: str) -> Response:
    today = daily.today(room.settings.current, room.heartbeat.now())
    return await _event_page(request, visitor, "event", event_id, today=today.isoformat())


@router.api_route("/e/{event_id}/wall", methods=_METHODS)
async def wall(request: Request, event_id: str) -> Response:
    return await _event_page(request, None, "wall", event_id)


@router.api_route("/e/{event_id}/rounds/{number}/hands/{hand}", methods=_METHODS)
async def one_hand(request: Request, visitor: Visitor, event_id: str, number: int, hand: int) -> Response:
    return await _event_page(request, visitor, "hand", event_id, number=number, hand=hand)
