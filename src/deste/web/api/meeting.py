"""Finding each other: who is here, following, and challenges."""

from typing import Any

from fastapi import APIRouter, Request, Response

from deste.room.meeting import challenges, people
from deste.room.meeting.challenges import Terms
from deste.tables.timing import Pace
from deste.web import auth
from deste.web.api.body import Body
from deste.web.api.tables import with_url
from deste.web.auth import Me, OurAddresses, TheRoom, Visitor
from deste.web.errors import invalid_field, json_response

router = APIRouter(prefix="/api", tags=["finding each other"])


class NewChallenge(Body):
    #: One of these two says who is challenged. A guest can only be named by id.
    name: str | None = None
    player_id: str | None = None
    game: str
    rules: dict[str, Any] | None = None
    turn_seconds: int | None = None
    pace: Pace = "normal"
    rated: bool = False
    others: str = "normal"


@router.get("/here")
async def who_is_here(room: TheRoom, visitor: Visitor) -> Response:
    return json_response(await people.who_is_here(room, visitor))


@router.put("/me/hidden", status_code=204)
async def hide(room: TheRoom, me: Me) -> None:
    await people.set_hidden(room, me, True)


@router.delete("/me/hidden", status_code=204)
async def stop_hiding(room: TheRoom, me: Me) -> None:
    await people.set_hidden(room, me, False)


@router.get("/me/follows")
async def follows(room: TheRoom, me: Me) -> Response:
    return json_response({"players": await people.followed(room, me)})


@router.put("/me/follows/{player_id}", status_code=204)
async def follow(room: TheRoom, me: Me, player_id: str) -> None:
    await people.follow(room, me, await room.accounts.find(player_id))


@router.delete("/me/follows/{player_id}", status_code=204)
async def unfollow(room: TheRoom, me: Me, player_id: str) -> None:
    await people.unfollow(room, me, await room.accounts.find(player_id))


@router.get("/me/against/{player_id}")
async def against(room: TheRoom, me: Me, player_id: str) -> Response:
    return json_response(await people.relation(room, me, (await room.accounts.find(player_id)).id))


@router.post("/challenges", status_code=201)
async def challenge(room: TheRoom, me: Me, body: NewChallenge) -> Response:
    if body.player_id is not None:
        opponent = await room.accounts.find(body.player_id)
    elif body.name is not None:
        opponent = await room.profiles.account(body.name)
    else:
        raise invalid_field({"type": "missing"}, ["name"])
    clock = room.settings.current.turn_seconds if body.turn_seconds is None else body.turn_seconds
    terms = Terms(body.game, body.rules or {}, clock, body.pace, body.rated, body.others)
    return json_response(await challenges.send(room, me, opponent, terms), 201)


@router.get("/challenges")
async def my_challenges(request: Request, room: TheRoom, me: Me) -> Response:
    # A page is here for as long as its socket is open, and a program for as long as it keeps asking.
    if auth.bearer(request.headers):
        room.visitors.note_poll(me.id)
    return json_response(await challenges.of_player(room, me))


@router.post("/challenges/{challenge_id}/accept")
async def accept(room: TheRoom, me: Me, addresses: OurAddresses, challenge_id: str) -> Response:
    return json_response(with_url({"id": await challenges.accept(room, me, challenge_id)}, addresses))


@router.post("/challenges/{challenge_id}/decline", status_code=204)
async def decline(room: TheRoom, me: Me, challenge_id: str) -> None:
    await challenges.decline(room, me, challenge_id)


@router.delete("/challenges/{challenge_id}", status_code=204)
async def withdraw(room: TheRoom, me: Me, challenge_id: str) -> None:
    await challenges.withdraw(room, me, challenge_id)
