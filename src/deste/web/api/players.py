"""Other players: profiles, leaderboards, blocks and reports."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from deste.room.moderation import reports
from deste.runtime.ids import ID_PATTERN
from deste.web.api.body import Body
from deste.web.auth import Me, TheRoom, Visitor
from deste.web.errors import json_response

router = APIRouter(prefix="/api", tags=["players"])


class Report(Body):
    player_id: str
    table_id: Annotated[str, Field(pattern=f"^{ID_PATTERN}$")] | None = None
    reason: str


@router.get("/players/{name}")
async def profile(room: TheRoom, visitor: Visitor, name: str) -> Response:
    return json_response(await room.profiles.profile(name, visitor))


@router.get("/players/{name}/matches")
async def history(room: TheRoom, visitor: Visitor, name: str, before: str | None = None) -> Response:
    return json_response(await room.profiles.matches(await room.profiles.account(name), visitor, before))


@router.get("/me/matches")
async def my_history(room: TheRoom, me: Me, before: str | None = None) -> Response:
    return json_response(await room.profiles.matches(me, me, before))


@router.get("/leaderboards/{pool}")
async def leaderboard(room: TheRoom, pool: str, bots: bool = False) -> Response:
    return json_response({"players": await room.profiles.leaderboard(pool, bots=bots)})


@router.get("/me/blocks")
async def blocks(room: TheRoom, me: Me) -> Response:
    return json_response({"players": [person.to_dict() for person in await room.accounts.blocked_by(me)]})


@router.put("/me/blocks/{player_id}", status_code=204)
async def block(room: TheRoom, me: Me, player_id: str) -> None:
    await room.accounts.set_block(me, player_id, True)


@router.delete("/me/blocks/{player_id}", status_code=204)
async def unblock(room: TheRoom, me: Me, player_id: str) -> None:
    await room.accounts.set_block(me, player_id, False)


@router.post("/reports", status_code=204)
async def report(room: TheRoom, me: Me, body: Report) -> None:
    await reports.report(room, me, await room.accounts.find(body.player_id), body.table_id, body.reason)
