"""Who is asking, as FastAPI dependencies."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Request, Response

from deste.errors import Refusal
from deste.room.accounts.accounts import SignIn
from deste.room.accounts.errors import banned, signed_out
from deste.room.room import Room
from deste.store.players import Player
from deste.web.errors import json_response
from deste.web.server.addresses import Addresses

COOKIE = "deste_token"
_COOKIE_SECONDS = 400 * 24 * 3600


def bearer(headers: Mapping[str, str]) -> str | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def token_of(request: Request) -> str:
    if token := bearer(request.headers):
        return token
    # A link from another site may open a page signed in, but that site's scripts get nothing from the API.
    foreign = request.scope["path"].startswith("/api/") and not request.app.state.addresses.is_own_page(request.headers)
    return "" if foreign else request.cookies.get(COOKIE, "")


def client_address(request: Request) -> str:
    addresses: Addresses = request.app.state.addresses
    return addresses.client(_peer(request), request.headers.getlist("x-forwarded-for"))


async def current_player(request: Request) -> Player | None:
    """`None` for a stranger. Someone banned counts as one."""
    player = await _token_holder(request)
    return None if player is None or player.banned else player


async def required_player(request: Request) -> Player:
    player = await _token_holder(request)
    if player is None:
        raise signed_out()
    if player.banned:
        raise banned()
    return player


async def required_admin(request: Request) -> Player:
    player = await required_player(request)
    if not player.admin:
        raise Refusal("forbidden", "Only an administrator can do that.")
    return player


def describe_self(player: Player) -> dict[str, object]:
    return {key: getattr(player, key) for key in ("id", "name", "guest", "admin", "muted")}


def signed_in(request: Request, sign_in: SignIn, status: int = 201) -> Response:
    response = json_response({"token": sign_in.token, "player": describe_self(sign_in.player)}, status)
    # Browsers drop a Secure cookie on plain HTTP, which is what friends on home wifi use.
    secure = request.app.state.addresses.is_https(_peer(request), request.headers)
    response.set_cookie(COOKIE, sign_in.token, _COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
    return response


def signed_out_response() -> Response:
    response = Response(status_code=204)
    response.delete_cookie(COOKIE, httponly=True)
    return response


async def _token_holder(request: Request) -> Player | None:
    token = token_of(request)
    return await (await _room(request)).accounts.authenticate(token) if token else None


def _peer(request: Request) -> str:
    return request.client.host if request.client else ""


# Async, or FastAPI would call each on a thread.
async def _room(request: Request) -> Room:
    room: Room = request.app.state.room
    return room


async def _addresses(request: Request) -> Addresses:
    addresses: Addresses = request.app.state.addresses
    return addresses


async def _client(request: Request) -> str:
    return client_address(request)


TheRoom = Annotated[Room, Depends(_room)]
OurAddresses = Annotated[Addresses, Depends(_addresses)]
Address = Annotated[str, Depends(_client)]
Visitor = Annotated[Player | None, Depends(current_player)]
Me = Annotated[Player, Depends(required_player)]
Admin = Annotated[Player, Depends(required_admin)]
