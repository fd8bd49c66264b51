"""Making, finding and joining tables."""

from io import BytesIO
from typing import Any, Literal

from fastapi import APIRouter, Response

from deste.games.base import Json
from deste.tables.opening import TableRequest
from deste.tables.timing import Pace
from deste.web.api.body import Body
from deste.web.auth import Address, Me, OurAddresses, TheRoom, Visitor
from deste.web.errors import json_response
from deste.web.server.addresses import Addresses

router = APIRouter(prefix="/api", tags=["tables"])


class NewTable(Body):
    game: str
    rules: dict[str, Any] | None = None
    seats: list[str] | None = None
    turn_seconds: int | None = None
    pace: Pace = "normal"
    rated: bool = False
    listed: bool = True
    seat_draw: bool = True


class SeatWanted(Body):
    seat: int | None = None


class Seek(Body):
    pool: str


def with_url(table: Json, addresses: Addresses) -> Json:
    return table | {"url": addresses.table_url(table["id"])}


def qr_response(link: str) -> Response:
    import segno  # Slow to load, and most starts never need it.

    image = BytesIO()
    segno.make(link, error="m", micro=False).save(image, kind="svg", scale=6, light="#fff")
    return Response(image.getvalue(), media_type="image/svg+xml")


def page_response(page: Json, addresses: Addresses) -> Response:
    return json_response(page | {"tables": [with_url(table, addresses) for table in page["tables"]]})


@router.post("/tables", status_code=201)
async def open_table(room: TheRoom, me: Me, address: Address, addresses: OurAddresses, body: NewTable) -> Response:
    table_id = await room.lobby.open(me, TableRequest(**vars(body)), address)
    return json_response(with_url({"id": table_id}, addresses), 201)


@router.post("/tables/{table_id}/seats")
async def take_seat(room: TheRoom, me: Me, table_id: str, body: SeatWanted | None = None) -> Response:
    return json_response({"seat": await room.lobby.join(me, table_id, body.seat if body else None)})


@router.get("/tables")
async def listed_tables(
    room: TheRoom,
    addresses: OurAddresses,
    game: str | None = None,
    status: Literal["waiting", "playing"] | None = None,
    after: str | None = None,
) -> Response:
    return page_response(await room.lobby.tables(game, status, after), addresses)


@router.get("/me/tables")
async def my_tables(room: TheRoom, me: Me, addresses: OurAddresses) -> Response:
    return page_response({"tables": await room.lobby.tables_of(me)}, addresses)


@router.get("/tables/{table_id}")
async def one_table(room: TheRoom, visitor: Visitor, addresses: OurAddresses, table_id: str) -> Response:
    table = with_url(await room.lobby.describe(visitor, table_id), addresses)
    return json_response(table | {"loopback": addresses.loopback_only})


@router.get("/tables/{table_id}/qr.svg")
async def invitation_code(room: TheRoom, addresses: OurAddresses, table_id: str) -> Response:
    await room.registry.get(table_id)
    return qr_response(addresses.table_url(table_id))


@router.post("/tables/{table_id}/rematch")
async def rematch(room: TheRoom, me: Me, addresses: OurAddresses, table_id: str) -> Response:
    return json_response(with_url({"id": await room.lobby.rematch(me, table_id)}, addresses))


@router.post("/quick")
async def seek(room: TheRoom, me: Me, addresses: OurAddresses, body: Seek) -> Response:
    await room.lobby.check_may_play(me)
    answer = await room.quick.seek(me, body.pool)
    return json_response(with_url(answer, addresses) if "id" in answer else answer)


@router.delete("/quick", status_code=204)
async def stop_seeking(room: TheRoom, me: Me) -> None:
    await room.quick.cancel(me.id)
