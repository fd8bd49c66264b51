"""The cookie that keeps a browser signed in.

Browsers share cookies between all ports of a host, so each room's has a name of its own. Earlier versions called it
`deste_token` in every room. That one is still read, but never written: it may be another room's.
"""

from collections.abc import Mapping

from fastapi import Request, Response

from deste.room.room import Room

SHARED_NAME = "deste_token"
_SECONDS = 400 * 24 * 3600


def own_name(room: Room) -> str:
    return f"{SHARED_NAME}_{room.key}"


def token_in(cookies: Mapping[str, str], room: Room) -> str:
    return cookies.get(own_name(room), cookies.get(SHARED_NAME, ""))


def remember(request: Request, response: Response, token: str) -> None:
    """With no token, the browser is signed out. It keeps an empty cookie if it has a shared one to overrule."""
    state, peer = request.app.state, request.client.host if request.client else ""
    response.set_cookie(
        own_name(state.room),
        token,
        _SECONDS if token or SHARED_NAME in request.cookies else 0,
        path=state.addresses.prefix or "/",
        httponly=True,
        samesite="lax",
        # Browsers drop a Secure cookie on plain HTTP, which is what friends on home wifi use.
        secure=state.addresses.is_https(peer, request.headers),
    )
