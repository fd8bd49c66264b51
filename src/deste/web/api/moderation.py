"""The routes of moderators and administrators. The router itself demands one of them, so no route can forget to."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import Field

from deste.web.api.body import MAX_ID, Body
from deste.web.api.tables import page_response
from deste.web.auth import OurAddresses, Staff, TheRoom, required_staff
from deste.web.errors import json_response

router = APIRouter(prefix="/api/admin", tags=["moderation"], dependencies=[Depends(required_staff)])

_TEN_YEARS = 10 * 366 * 24 * 60


class Restriction(Body):
    muted: bool = False
    banned: bool = False
    #: Without it, a mute or a ban lasts until it is lifted.
    minutes: Annotated[int, Field(ge=1, le=_TEN_YEARS)] | None = None
    reason: str = ""


class Resolution(Body):
    resolved: bool


@router.get("/tables")
async def live_tables(room: TheRoom, addresses: OurAddresses, after: str | None = None) -> Response:
    return page_response(await room.moderation.tables(after), addresses)


@router.post("/tables/{table_id}/close", status_code=204)
async def close_table(room: TheRoom, staff: Staff, table_id: str) -> None:
    await room.moderation.close_table(staff, table_id)


@router.get("/players")
async def find_players(
    room: TheRoom, q: Annotated[str, Query(max_length=100)] = "", only: Literal["staff", "restricted"] | None = None
) -> Response:
    return json_response({"players": [player._asdict() for player in await room.moderation.find_players(q, only)]})


@router.get("/players/{player_id}")
async def one_player(room: TheRoom, player_id: str) -> Response:
    return json_response((await room.accounts.find(player_id))._asdict())


@router.patch("/players/{player_id}")
async def restrict(room: TheRoom, staff: Staff, player_id: str, body: Restriction) -> Response:
    flags = body.model_dump(include={"muted", "banned"}, exclude_unset=True)
    return json_response((await room.moderation.restrict(staff, player_id, flags, body.minutes, body.reason))._asdict())


@router.get("/reports")
async def reports(room: TheRoom, staff: Staff) -> Response:
    return json_response({"reports": await room.moderation.reports(staff)})


@router.patch("/reports/{report_id}", status_code=204)
async def resolve_report(
    room: TheRoom, staff: Staff, report_id: Annotated[int, Path(ge=0, le=MAX_ID)], body: Resolution
) -> None:
    await room.moderation.resolve_report(staff, report_id, body.resolved)
