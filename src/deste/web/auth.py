"""Who is asking, as FastAPI dependencies."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Request, Response

from deste.errors import Refusal
from deste.room.accounts.registration import SignIn
from deste.room.accounts.standing import in_good_standing
from deste.room.room import Room
from deste.store.players import Player
from deste.web import cookies
from deste.web.devices import device_of
from deste.web.errors import json_response
from deste.web.server.addresses import Addresses


def bearer(headers: Mapping[str, str]) -> str | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def token_of(request: Request) -> str:
    if token := bearer(request.headers):
        return token
    # A link from another site may open a page signed in, but that site's scripts get nothing from the API.
    foreign = request.scope["path"].startswith("/api/") and not request.app.state.addresses.is_own_page(request.headers)
    return "" if foreign else cookies.token_in(request.cookies, request.app.state.room)


def client_address(request: Request) -> str:
    addresses: Addresses = request.app.state.addresses
    return addresses.client(_peer(request), request.headers.getlist("x-forwarded-for"))


async def token_holder(request: Request) -> Player | None:
    """Also if they are banned. It is looked up once for a request."""
    if not hasattr(request.state, "holder"):
        token = token_of(request)
        request.state.holder = await (await _room(request)).accounts.authenticate(token) if token else None
    holder: Player | None = request.state.holder
    return holder


async def current_player(request: Request) -> Player | None:
    """`None` for a stranger. Someone banned counts as one."""
    player = await token_holder(request)
    return None if player is None or player.banned else player


async def newcomer(request: Request) -> Player | None:
    """Whoever asks to become someone new. Someone banned is told so instead."""
    player = await token_holder(request)
    return player and in_good_standing(player)


async def required_player(request: Request) -> Player:
    return in_good_standing(await token_holder(request))


async def required_staff(request: Request) -> Player:
    player = await required_player(request)
    if not player.staff:
        raise Refusal("forbidden", "Only a moderator or an administrator can do that.")
    return player


async def required_admin(request: Request) -> Player:
    player = await required_player(request)
    if not player.admin:
        raise Refusal("forbidden", "Only an administrator can do that.")
    return player


def describe_self(player: Player) -> dict[str, object]:
    fields = ("id", "name", "guest", "bot", "admin", "moderator", "muted", "muted_until", "mute_reason", "former_name")
    return {key: getattr(player, key) for key in fields}


def signed_in(request: Request, sign_in: SignIn, status: int = 201) -> Response:
    recovery = {"recovery_code": sign_in.recovery_code} if sign_in.recovery_code else {}
    response = json_response({"token": sign_in.token, "player": describe_self(sign_in.player), **recovery}, status)
    cookies.remember(request, response, sign_in.token)
    return response


def signed_out_response(request: Request) -> Response:
    response = Response(status_code=204)
    cookies.remember(request, response, "")
    return response


def mend_cookie(request: Request, response: Response, holder: Player | None) -> None:
    """A page moves a sign-in from the shared cookie to the room's own, and drops one that has ended.

    With a token that has ended, a browser could not even watch a table, since its socket would be closed.
    """
    token = "" if bearer(request.headers) else token_of(request)
    if token and not (holder and cookies.own_name(request.app.state.room) in request.cookies):
        cookies.remember(request, response, token if holder else "")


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


async def _device(request: Request) -> str | None:
    return device_of(request.headers)


TheRoom = Annotated[Room, Depends(_room)]
OurAddresses = Annotated[Addresses, Depends(_addresses)]
Address = Annotated[str, Depends(_client)]
Visitor = Annotated[Player | None, Depends(current_player)]
Device = Annotated[str | None, Depends(_device)]
Newcomer = Annotated[Player | None, Depends(newcomer)]
Me = Annotated[Player, Depends(required_player)]
Staff = Annotated[Player, Depends(required_staff)]
Admin = Annotated[Player, Depends(required_admin)]
