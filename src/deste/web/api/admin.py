"""The routes of administrators alone. The router itself demands one, so no route can forget to."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field, create_model

from deste.games import GAMES
from deste.room.accounts import invitations
from deste.room.moderation import staff_log, usage
from deste.room.moderation.admin import Role
from deste.room.settings import TYPES, Settings
from deste.web.api.body import MAX_ID, Body
from deste.web.auth import Admin, OurAddresses, TheRoom, required_admin
from deste.web.errors import json_response

router = APIRouter(prefix="/api/admin", tags=["admin"], dependencies=[Depends(required_admin)])

# Only the fields that were sent are used. The defaults stand in for "not sent", so that null is refused.
_SETTINGS: dict[str, Any] = {
    **{name: (dict[str, Any], {}) for name, game in GAMES.items() if game.points},
    **{key: (kind, Settings._field_defaults[key]) for key, kind in TYPES.items()},
}


class SettingsChange(create_model("Settings", __base__=Body, **_SETTINGS)):  # type: ignore[misc]
    pass


class NewRole(Body):
    role: Role


class ImposedName(Body):
    name: str


class NewInvitation(Body):
    #: Whom it is for.
    note: str
    uses: Annotated[int, Field(ge=1, le=10_000)] = 1
    days: Annotated[int, Field(ge=1, le=366)] = 7


@router.get("/settings")
async def settings(room: TheRoom) -> Response:
    return json_response((await room.settings.fresh()).to_dict())


@router.patch("/settings")
async def change_settings(room: TheRoom, admin: Admin, body: SettingsChange) -> Response:
    changes = {key: getattr(body, key) for key in body.model_fields_set}
    return json_response((await room.admin.change_settings(admin, changes)).to_dict())


@router.put("/players/{player_id}/role")
async def set_role(room: TheRoom, admin: Admin, player_id: str, body: NewRole) -> Response:
    return json_response((await room.admin.set_role(admin, player_id, body.role))._asdict())


@router.put("/players/{player_id}/name")
async def rename_player(room: TheRoom, admin: Admin, player_id: str, body: ImposedName) -> Response:
    return json_response((await room.admin.rename(admin, player_id, body.name))._asdict())


@router.post("/players/{player_id}/password")
async def reset_password(room: TheRoom, admin: Admin, player_id: str) -> Response:
    return json_response({"password": await room.admin.reset_password(admin, player_id)})


@router.delete("/players/{player_id}", status_code=204)
async def delete_player(room: TheRoom, admin: Admin, player_id: str) -> None:
    await room.admin.delete(admin, player_id)


@router.get("/players/{player_id}/matches")
async def matches_of_player(room: TheRoom, player_id: str, before: str | None = None) -> Response:
    """As the player sees them, so that a private rated match can be found and made void."""
    player = await room.accounts.find(player_id)
    return json_response(await room.profiles.matches(player, player, before))


@router.post("/tables/{table_id}/void", status_code=204)
async def void_match(room: TheRoom, admin: Admin, table_id: str) -> None:
    await room.admin.void(admin, table_id)


@router.get("/invitations")
async def open_invitations(room: TheRoom) -> Response:
    return json_response({"invitations": await room.database.read(invitations.still_open, room.heartbeat.now())})


@router.post("/invitations", status_code=201)
async def invite(room: TheRoom, admin: Admin, addresses: OurAddresses, body: NewInvitation) -> Response:
    made = await room.database.write(invitations.make, admin, body.note, body.uses, body.days, room.heartbeat.now())
    # In the fragment, which no log records.
    return json_response(made | {"url": f"{addresses.invitation_base}/account#invitation={made['code']}"}, 201)


@router.delete("/invitations/{invitation_id}", status_code=204)
async def withdraw_invitation(room: TheRoom, admin: Admin, invitation_id: str) -> None:
    await room.database.write(invitations.withdraw, admin, invitation_id)


@router.get("/use")
async def use(room: TheRoom, days: Annotated[int, Query(ge=1, le=366)] = 30) -> Response:
    return json_response(await room.database.read(usage.by_day, room.heartbeat.now(), days))


@router.get("/log")
async def admin_log(room: TheRoom, before: Annotated[int | None, Query(ge=0, le=MAX_ID)] = None) -> Response:
    return json_response(await room.database.read(staff_log.page, before))
