"""A person's bot accounts. A token is given in the answer only, never as a cookie."""

from fastapi import APIRouter, Response

from deste.room.accounts.registration import SignIn
from deste.web.api.accounts import NewName
from deste.web.auth import Me, TheRoom, describe_self
from deste.web.errors import json_response

router = APIRouter(prefix="/api/me/bots", tags=["accounts"])


def _with_token(sign_in: SignIn) -> Response:
    return json_response({"token": sign_in.token, "player": describe_self(sign_in.player)}, 201)


@router.get("")
async def my_bots(room: TheRoom, me: Me) -> Response:
    return json_response({"bots": await room.bot_accounts.of(me)})


@router.post("", status_code=201)
async def add_bot(room: TheRoom, me: Me, body: NewName) -> Response:
    return _with_token(await room.bot_accounts.create(me, body.name))


@router.post("/{bot_id}/token", status_code=201)
async def renew_bot_token(room: TheRoom, me: Me, bot_id: str) -> Response:
    return _with_token(await room.bot_accounts.renew_token(me, bot_id))


@router.delete("/{bot_id}", status_code=204)
async def delete_bot(room: TheRoom, me: Me, bot_id: str) -> None:
    await room.bot_accounts.delete(me, bot_id)
