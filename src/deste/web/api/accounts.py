"""Guests, accounts and one's own data."""

from fastapi import APIRouter, Request, Response

from deste.room.accounts.names import guest_word
from deste.runtime import limits
from deste.web import auth
from deste.web.api.body import Body
from deste.web.auth import Address, Me, TheRoom, Visitor
from deste.web.errors import json_response
from deste.web.i18n import language_of

router = APIRouter(prefix="/api", tags=["accounts"])


class NewGuest(Body):
    name: str | None = None
    #: Saves a page the round trip of asking first who is signed in.
    unless_signed_in: bool = False


class NewName(Body):
    name: str


class Credentials(Body):
    name: str
    password: str


class FirstAdmin(Credentials):
    code: str


class Handover(Body):
    code: str


class NewPassword(Body):
    old_password: str
    password: str


class Confirmation(Body):
    password: str | None = None


@router.post("/guests", status_code=201)
async def add_guest(request: Request, room: TheRoom, address: Address, body: NewGuest | None = None) -> Response:
    if body and body.unless_signed_in and (player := await auth.current_player(request)):
        return json_response({"player": auth.describe_self(player)})
    word = guest_word(language_of(request.headers, request.cookies))
    return auth.signed_in(request, await room.accounts.add_guest(body.name if body else None, word, address))


@router.post("/accounts", status_code=201)
async def sign_up(request: Request, room: TheRoom, visitor: Visitor, address: Address, body: Credentials) -> Response:
    return auth.signed_in(request, await room.accounts.sign_up(body.name, body.password, visitor, address))


@router.post("/sessions", status_code=201)
async def sign_in(request: Request, room: TheRoom, address: Address, body: Credentials) -> Response:
    return auth.signed_in(request, await room.accounts.sign_in(body.name, body.password, address))


@router.delete("/sessions", status_code=204)
async def sign_out(request: Request, room: TheRoom, visitor: Visitor) -> Response:
    if visitor:
        await room.accounts.sign_out(visitor, auth.token_of(request))
    return auth.signed_out_response()


@router.post("/setup", status_code=201)
async def become_first_admin(request: Request, room: TheRoom, address: Address, body: FirstAdmin) -> Response:
    return auth.signed_in(request, await room.accounts.set_up(body.code, body.name, body.password, address))


@router.post("/handovers", status_code=201)
async def start_handover(room: TheRoom, me: Me) -> Response:
    return json_response({"code": await room.accounts.handover_code(me)}, 201)


@router.post("/handovers/redeem")
async def finish_handover(request: Request, room: TheRoom, body: Handover) -> Response:
    return auth.signed_in(request, await room.accounts.redeem_handover(body.code), 200)


@router.get("/me")
async def who_am_i(visitor: Visitor) -> Response:
    return json_response({"player": visitor and auth.describe_self(visitor)})


@router.patch("/me")
async def rename(room: TheRoom, me: Me, body: NewName) -> Response:
    return json_response({"player": auth.describe_self(await room.accounts.rename(me, body.name))})


@router.delete("/me", status_code=204)
async def delete_me(room: TheRoom, me: Me, address: Address, body: Confirmation | None = None) -> Response:
    if not me.guest:
        await room.accounts.confirm(me, (body.password if body else None) or "", address)
    await room.lobby.leave_all(me.id)
    await room.accounts.erase(me)
    return auth.signed_out_response()


@router.put("/me/password", status_code=204)
async def change_password(request: Request, room: TheRoom, me: Me, address: Address, body: NewPassword) -> None:
    await room.accounts.change_password(me, auth.token_of(request), body.old_password, body.password, address)


@router.get("/me/export")
async def export(room: TheRoom, me: Me, address: Address) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    download = {"Content-Disposition": 'attachment; filename="deste-my-data.json"'}
    return json_response(await room.profiles.export(me), headers=download)
