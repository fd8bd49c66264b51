"""The admin panel's routes. The router itself demands an administrator, so no route can forget to."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import create_model

from deste.games import GAMES
from deste.room.settings import TYPES, Settings
from deste.web.api.body import Body
from deste.web.api.tables import page_response
from deste.web.auth import Admin, OurAddresses, TheRoom, required_admin
from deste.web.errors import json_response

router = APIRouter(prefix="/api/admin", tags=["admin"], dependencies=[Depends(required_admin)])

_MAX_ID = 2**63 - 1
# Only the fields that were sent are used. The defaults stand in for "not sent", so that null is refused.
_SETTINGS: dict[str, Any] = {
    **{name: (dict[str, Any], {}) for name, game in GAMES.items() if game.points},
    **{key: (kind, Settings._field_defaults[key]) for key, kind in TYPES.items()},
}


class SettingsChange(create_model("Settings", __base__=Body, **_SETTINGS)):  # type: ignore[misc]
    pass


class Restriction(Body):
    muted: bool = False
    banned: bool = False


class Resolution(Body):
    resolved: bool


@router.get("/settings")
async def settings(room: TheRoom) -> Response:
    return json_response((await room.settings.fresh()).to_dict())


@router.patch("/settings")
async def change_settings(room: TheRoom, admin: Admin, body: SettingsChange) -> Response:
    changes = {key: getattr(body, key) for key in body.model_fields_set}
    return json_response((await room.admin.change_settings(admin, changes)).to_dict())


@router.get("/tables")
async def live_tables(room: TheRoom, addresses: OurAddresses, after: str | None = None) -> Response:
    return page_response(await room.lobby.tables(None, None, after, unlisted=True), addresses)


@router.post("/tables/{table_id}/close", status_code=204)
async def close_table(room: TheRoom, admin: Admin, table_id: str) -> None:
    await room.admin.close_table(admin, table_id)


@router.get("/players")
async def find_players(room: TheRoom, q: Annotated[str, Query(max_length=100)] = "") -> Response:
    return json_response({"players": [player._asdict() for player in await room.admin.find_players(q)]})


@router.patch("/players/{player_id}")
async def restrict(room: TheRoom, admin: Admin, player_id: str, body: Restriction) -> Response:
    player = await room.admin.restrict(admin, player_id, body.model_dump(exclude_unset=True))
    return json_response(player._asdict())


@router.post("/players/{player_id}/password")
async def reset_password(room: TheRoom, admin: Admin, player_id: str) -> Response:
    return json_response({"password": await room.admin.reset_password(admin, player_id)})


@router.get("/reports")
async def reports(room: TheRoom) -> Response:
    return json_response({"reports": await room.admin.reports()})


@router.patch("/reports/{report_id}", status_code=204)
async def resolve_report(
    room: TheRoom, admin: Admin, report_id: Annotated[int, Path(ge=0, le=_MAX_ID)], body: Resolution
) -> None:
    await room.admin.resolve_report(admin, report_id, body.resolved)


@router.get("/log")
async def admin_log(room: TheRoom, before: Annotated[int | None, Query(ge=0, le=_MAX_ID)] = None) -> Response:
    return json_response(await room.admin.log(before))
