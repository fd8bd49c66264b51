"""Events and the daily deal."""

import asyncio
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request, Response

from deste.errors import InvalidInput, quote
from deste.games.base import Json
from deste.games.labels import Label
from deste.room.events import comparison, daily, entering, lookup, organising, rounds, spreadsheet, tables
from deste.room.events.request import MAX_ROUNDS, EventRequest
from deste.room.room import Room
from deste.runtime import limits
from deste.store.events import Event, Format
from deste.store.players import Player
from deste.tables.timing import Pace
from deste.web.api.body import Body
from deste.web.api.tables import qr_response, with_url
from deste.web.auth import Address, Me, OurAddresses, TheRoom, Visitor
from deste.web.errors import json_response
from deste.web.i18n import catalogue, language_of
from deste.web.server.addresses import Addresses

router = APIRouter(prefix="/api", tags=["events"])

#: Where a page of rows starts: the `next` of the one before.
Skip = Annotated[int, Query(ge=0, le=10**9)]
_LAST_YEAR = 9000
_HEADINGS = (Label("place", context="column"), Label("name", context="column"), Label("points", context="column"))
_ROUND, _NAMELESS = Label("round {number}", context="column"), Label("Deleted player")


class NewEvent(Body):
    name: str
    game: str
    format: Format
    rules: dict[str, Any] | None = None
    rounds: int | None = None
    bots: str = "normal"
    turn_seconds: int | None = None
    pace: Pace = "normal"
    listed: bool = True
    closes_at: str | None = None
    auto_rounds: bool = False
    late_entry: bool = True
    allow_programs: bool = True


# Only the fields that were sent are used.
class EventChange(Body):
    auto_rounds: bool = False
    late_entry: bool = False


class Entry(Body):
    partner: str | None = None


def _linked(event: Json, addresses: Addresses) -> Json:
    return event | {"url": addresses.event_url(event["id"])}


async def described(
    room: Room, addresses: Addresses, event: Event, viewer: Player | None, number: int | None = None, skip: int = 0
) -> Json:
    room.events.par.want(event)
    found = await room.events.describe(event, viewer, number, skip)
    return _linked(found, addresses) | {"loopback": addresses.loopback_only}


def _milliseconds(text: str) -> int:
    try:
        moment = datetime.fromisoformat(text)
        if moment.tzinfo and moment.astimezone(UTC).year <= _LAST_YEAR:
            return round(moment.timestamp() * 1000)
    except (ValueError, OverflowError):
        pass
    raise InvalidInput(
        "invalid_time",
        "closes_at must be an ISO 8601 time with an offset, such as 2030-05-17T21:00:00+03:00, not {value}.",
        value=quote(text),
    )


@router.post("/events", status_code=201)
async def make_event(room: TheRoom, me: Me, addresses: OurAddresses, body: NewEvent) -> Response:
    closes_at = None if body.closes_at is None else _milliseconds(body.closes_at)
    event = await organising.create(room, me, EventRequest(**vars(body))._replace(closes_at=closes_at))
    return json_response(_linked({"id": event.id}, addresses), 201)


@router.get("/events")
async def listed_events(room: TheRoom, addresses: OurAddresses, after: str | None = None) -> Response:
    page = await room.events.listed(after)
    return json_response(page | {"events": [_linked(event, addresses) for event in page["events"]]})


@router.get("/me/events")
async def my_events(room: TheRoom, me: Me, addresses: OurAddresses) -> Response:
    return json_response({"events": [_linked(event, addresses) for event in await room.events.of_player(me)]})


@router.get("/daily/{game}")
async def daily_deal(room: TheRoom, addresses: OurAddresses, game: str, day: date | None = None) -> Response:
    return json_response(_linked({"id": (await daily.daily_deal(room, game, day)).id}, addresses))


@router.get("/events/{event_id}")
async def one_event(
    room: TheRoom,
    visitor: Visitor,
    addresses: OurAddresses,
    event_id: str,
    number: Annotated[int | None, Query(alias="round", ge=1, le=MAX_ROUNDS)] = None,
    after: Skip = 0,
    unless: Annotated[int | None, Query(description="Answer 204 while the event has this revision.")] = None,
) -> Response:
    event = await lookup.find(room, event_id)
    if unless == event.revision:
        return Response(status_code=204)
    return json_response(await described(room, addresses, event, visitor, number, after))


@router.patch("/events/{event_id}")
async def change_event(room: TheRoom, me: Me, event_id: str, body: EventChange) -> Response:
    await organising.change(room, me, event_id, body.model_dump(exclude_unset=True))
    return json_response({})


@router.get("/events/{event_id}/standings.csv")
async def standings_file(
    request: Request, room: TheRoom, address: Address, event_id: str, separator: Literal[",", ";"] = ","
) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    event = await lookup.find(room, event_id)
    strings = catalogue(language_of(request.headers, request.cookies))
    headings = [strings.pgettext("column", label.text) for label in _HEADINGS]
    headings += [strings.pgettext("column", _ROUND.text, number=n) for n in range(1, event.rounds + 1)]
    rows, nameless = await room.events.all_standings(event), strings.gettext(_NAMELESS.text)
    file = await asyncio.to_thread(spreadsheet.to_csv, headings, rows, nameless, semicolons=separator == ";")
    headers = {"Content-Disposition": f'attachment; filename="deste-standings-{event.id}.csv"'}
    return Response(file, headers=headers, media_type="text/csv; charset=utf-8")


@router.get("/events/{event_id}/qr.svg")
async def event_code(room: TheRoom, addresses: OurAddresses, event_id: str) -> Response:
    return qr_response(addresses.event_url((await lookup.find(room, event_id)).id))


@router.post("/events/{event_id}/entrants")
async def enter(room: TheRoom, me: Me, event_id: str, body: Entry | None = None) -> Response:
    return json_response({"state": await entering.enter(room, me, event_id, body.partner if body else None)})


@router.delete("/events/{event_id}/entrants")
async def withdraw(room: TheRoom, me: Me, event_id: str) -> Response:
    await entering.withdraw(room, me, event_id)
    return json_response({})


@router.put("/events/{event_id}/entrants/{player_id}")
async def admit(room: TheRoom, me: Me, event_id: str, player_id: str) -> Response:
    await entering.admit(room, me, event_id, player_id)
    return json_response({})


@router.delete("/events/{event_id}/entrants/{player_id}")
async def remove(room: TheRoom, me: Me, event_id: str, player_id: str) -> Response:
    await entering.remove(room, me, event_id, player_id)
    return json_response({})


@router.post("/events/{event_id}/rounds", status_code=201)
async def start_round(room: TheRoom, me: Me, event_id: str) -> Response:
    return json_response({"round": await rounds.start_round(room, me, event_id)}, 201)


@router.post("/events/{event_id}/tables")
async def my_table(room: TheRoom, me: Me, addresses: OurAddresses, event_id: str) -> Response:
    event = await lookup.find(room, event_id)
    table = await tables.table_of(room, me, event)
    room.events.par.want(event)
    return json_response(with_url({"id": table.table_id, "finished": table.state != "playing"}, addresses))


@router.post("/events/{event_id}/close")
async def close(room: TheRoom, me: Me, event_id: str) -> Response:
    await organising.close(room, me, event_id)
    return json_response({})


@router.post("/events/{event_id}/again")
async def run_again(room: TheRoom, me: Me, addresses: OurAddresses, event_id: str) -> Response:
    return json_response(_linked({"id": await organising.run_again(room, me, event_id)}, addresses))


@router.get("/events/{event_id}/rounds/{number}/hands/{hand}")
async def compare_hand(
    room: TheRoom,
    visitor: Visitor,
    address: Address,
    event_id: str,
    number: Annotated[int, Path(ge=1, le=MAX_ROUNDS)],
    hand: int,
    seat: int | None = None,
    after: Skip = 0,
) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    event = await lookup.find(room, event_id)
    return json_response(await comparison.compare(room, visitor, event, comparison.Hand(number, hand), seat, after))
