"""Guests, accounts and one's own data."""

from fastapi import APIRouter, Request, Response

from deste.room.accounts.names import guest_word
from deste.runtime import limits
from deste.web import auth, cookies
from deste.web.api.body import Body
from deste.web.auth import Address, Device, Me, Newcomer, TheRoom, Visitor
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


class NewAccount(Credentials):
    invitation: str | None = None


class Recovery(Credentials):
    code: str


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
async def add_guest(
    request: Request, room: TheRoom, current: Newcomer, address: Address, device: Device, body: NewGuest | None = None
) -> Response:
    if current and body and body.unless_signed_in:
        return json_response({"player": auth.describe_self(current)})
    word = guest_word(language_of(request.headers, request.cookies))
    return auth.signed_in(request, await room.accounts.add_guest(body.name if body else None, word, address, device))


@router.post("/accounts", status_code=201)
async def sign_up(
    request: Request, room: TheRoom, current: Newcomer, address: Address, device: Device, body: NewAccount
) -> Response:
    done = await room.accounts.sign_up(body.name, body.password, current, address, device, body.invitation)
    if current and current.guest and (replaced := request.cookies.get(cookies.own_name(room))):
        # The browser is about to forget it, and it would stay in the account's list of sign-ins.
        await room.accounts.sign_out(current, replaced)
    return auth.signed_in(request, done)


@router.post("/sessions", status_code=201)
async def sign_in(request: Request, room: TheRoom, address: Address, device: Device, body: Credentials) -> Response:
    return auth.signed_in(request, await room.accounts.sign_in(body.name, body.password, address, device))


@router.delete("/sessions", status_code=204)
async def sign_out(request: Request, room: TheRoom) -> Response:
    if player := await auth.token_holder(request):
        await room.accounts.sign_out(player, auth.token_of(request))
    return auth.signed_out_response(request)


@router.post("/recovery", status_code=201)
async def recover(request: Request, room: TheRoom, address: Address, device: Device, body: Recovery) -> Response:
    return auth.signed_in(request, await room.security.recover(body.name, body.code, body.password, address, device))


@router.post("/setup", status_code=201)
async def become_first_admin(
    request: Request, room: TheRoom, visitor: Visitor, address: Address, device: Device, body: FirstAdmin
) -> Response:
    return auth.signed_in(
        request, await room.links.set_up(body.code, body.name, body.password, visitor, address, device)
    )


@router.post("/handovers", status_code=201)
async def start_handover(room: TheRoom, me: Me) -> Response:
    return json_response({"code": await room.links.handover_code(me)}, 201)


@router.post("/handovers/redeem")
async def finish_handover(request: Request, room: TheRoom, device: Device, body: Handover) -> Response:
    return auth.signed_in(request, await room.links.redeem_handover(body.code, device), 200)


@router.get("/me")
async def who_am_i(visitor: Visitor) -> Response:
    return json_response({"player": visitor and auth.describe_self(visitor)})


@router.patch("/me")
async def rename(room: TheRoom, me: Me, body: NewName) -> Response:
    return json_response({"player": auth.describe_self(await room.accounts.rename(me, body.name))})


@router.delete("/me", status_code=204)
async def delete_me(
    request: Request, room: TheRoom, me: Me, address: Address, body: Confirmation | None = None
) -> Response:
    if not me.guest:
        await room.accounts.confirm(me, (body.password if body else None) or "", address)
    await room.lobby.show_out(await room.accounts.erase(me))
    return auth.signed_out_response(request)


@router.delete("/me/former-name", status_code=204)
async def forget_former_name(room: TheRoom, me: Me) -> None:
    await room.accounts.forget_former_name(me)


@router.put("/me/password", status_code=204)
async def change_password(request: Request, room: TheRoom, me: Me, address: Address, body: NewPassword) -> None:
    await room.accounts.change_password(me, auth.token_of(request), body.old_password, body.password, address)


@router.post("/me/recovery-code", status_code=201)
async def renew_recovery_code(room: TheRoom, me: Me, address: Address, body: Confirmation) -> Response:
    code = await room.security.renew_recovery_code(me, body.password or "", address)
    return json_response({"recovery_code": code}, 201)


@router.get("/me/sessions")
async def sign_ins(request: Request, room: TheRoom, me: Me) -> Response:
    return json_response({"sessions": await room.security.sign_ins(me, auth.token_of(request))})


@router.delete("/me/sessions", status_code=204)
async def end_other_sign_ins(request: Request, room: TheRoom, me: Me) -> None:
    await room.security.end_other_sign_ins(me, auth.token_of(request))


@router.delete("/me/sessions/{session_id}", status_code=204)
async def end_sign_in(room: TheRoom, me: Me, session_id: str) -> None:
    await room.security.end_sign_in(me, session_id)


@router.get("/me/export")
async def export(room: TheRoom, me: Me, address: Address) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    download = {"Content-Disposition": 'attachment; filename="deste-my-data.json"'}
    return json_response(await room.profiles.export(me), headers=download)
