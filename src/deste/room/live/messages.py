"""The `state` message. Cards reach it only through a seat's view and through public events."""

from collections.abc import Iterable, Mapping

from orjson import dumps

from deste.games.base import Events, Json
from deste.room import projection
from deste.room.table.state import Table
from deste.store.players import Person


def describe_lineup(table: Table, people: Mapping[str, Person], outcome: Json | None) -> bytes:
    """The start of the message, which stays the same from one move to the next."""
    setup, lineup = table.setup, table.lineup
    about = {"id": setup.id, "game": setup.game.name, "listed": setup.listed, "host": lineup.host}
    message: Json = {
        "type": "state",
        "status": lineup.status,
        "commitment": lineup.shuffle.commitment,
        "table": about | projection.options(table) | {"hint": table.allows_hints},
        "seats": [
            projection.named_seat(projection.stored_seat(seat), people, lineup.rules.pool)
            | ({"ready": seat.ready, "away": seat.away} if seat.player else {})
            for seat in lineup.seats
        ],
    }
    if lineup.status == "drawing":
        draw = table.draw
        message |= {"draw": draw.cards, "chooser": table.chooser, "dealer": draw.dealer(draw.chooser)}
    message |= {"reason": lineup.reason} if lineup.reason else {}
    message |= {"result": outcome} if outcome else {}
    message |= {"rematch": lineup.rematch} if lineup.rematch else {}
    return dumps(message)[:-1] + b","


def describe_moment(table: Table, events: Events, deadlines: Mapping[int, int], now: int, paused: bool) -> bytes:
    """The part that everyone shares."""
    clocks: list[int | None] = [None] * len(table.turns)
    ms_left = None
    for seat, deadline in deadlines.items():
        # Clocks that run together began together.
        clocks[seat] = ms_left = max(deadline - now, 0)
    moment = {"seq": table.seq, "ms_left": ms_left, "clocks": clocks, "paused": paused, "events": events}
    return dumps(moment)[1:-1] + b","


def describe_seats(table: Table, start: bytes, seats: Iterable[int | None]) -> list[bytes]:
    """The whole message for each seat, or for a spectator."""
    match, public, whole = table.match, b"", []
    for seat in seats:
        own: Json | None = None
        if match:
            view = match.view(seat)
            own = view.own_part()
            public = public or b"," + dumps(view.public_part())[1:] + b"}"
            if table.lineup.status == "closed":
                own |= {"legal": [], "pick": 0}
        part = dumps({"seat": seat, "turn": None if seat is None else table.turns[seat], "view": own})
        whole.append(start + part[1:-2] + public if public else start + part[1:])
    return whole
