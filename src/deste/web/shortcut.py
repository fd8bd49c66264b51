"""A short way to the two routes that every match needs. FastAPI's way costs as much as ten moves for each.

A body that does not fit goes the long way, so that FastAPI alone words those refusals.
"""

import re

from fastapi import Request, Response
from pydantic import ValidationError

from deste.web import auth
from deste.web.api import tables

_ROUTES = re.compile(r"/api/tables(?:/([^/]+)/seats)?")


async def answer(request: Request, body: bytes) -> Response | None:
    """`None` for any other request."""
    if request.scope["method"] != "POST" or not (route := _ROUTES.fullmatch(request.scope["path"])):
        return None
    try:
        wanted = (
            tables.SeatWanted.model_validate_json(body or b"{}")
            if route[1]
            else tables.NewTable.model_validate_json(body)
        )
    except ValidationError:
        return None
    state, me = request.app.state, await auth.required_player(request)
    if isinstance(wanted, tables.SeatWanted):
        return await tables.take_seat(state.room, me, route[1], wanted)
    return await tables.open_table(state.room, me, auth.client_address(request), state.addresses, wanted)
