"""The `state` message. Cards reach it only through a seat's view and through public events."""

from collections.abc import Collection, Mapping

from orjson import dumps

from deste.games.base import Events, Json
from deste.room.results import finish as projection
from deste.store.players import Person
from deste.tables.state import Table

_NO_CHOICE: Json = {"legal": [], "pick": 0}


def describe_lineup(table: Table, people: Mapping[str, Person], outcome: Json | None) -> bytes:
    """The start of the message, which stays the same from one move to the next."""
    setup, lineup = table.setup, table.lineup
    about = projection.options(table)
    about.update(id=setup.id, game=setup.game.name, listed=setup.listed, host=lineup.host, hint=table.allows_hints)
    seats = []
    for seat in lineup.seats:
        seats.append(projection.named_seat(projection.stored_seat(seat), people, about["pool"]))
        if seat.player:
            seats[-1].update(ready=seat.ready, away=seat.away)
    commitment = lineup.shuffle.commitment
    message: Json = {"type": "state", "status": lineup.status, "commitment": commitment, "table": about, "seats": seats}
    if lineup.status == "drawing":
        draw = table.draw
        message |= {"draw": draw.cards, "chooser": table.chooser, "dealer": draw.dealer(draw.chooser)}
    message |= {"reason": lineup.reason} if lineup.reason else {}
    message |= {"result": outcome} if outcome else {}
    message |= {"rematch": lineup.rematch} if lineup.rematch else {}
    return dumps(message)[:-1] + b","


def describe_for(
    seats: Collection[int | None],
    table: Table,
    lineup: bytes,
    events: Events,
    deadlines: Mapping[int, int],
    now: int,
    paused: bool,
) -> list[bytes]:
    """The whole message for each seat, or for a spectator. What they all share is encoded once."""
    turns = table.turns
    clocks: list[int | None] = [None] * len(turns)
    ms_left = None
    for number in deadlines:
        # Clocks that run together began together.
        clocks[number] = ms_left = deadlines[number] - now if deadlines[number] > now else 0
    views = table.match.views(seats) if table.match else ()
    public = views[0].public_part() if views else None
    # The view is last, so that a seat's own part can go in before its closing brace.
    moment = {
        "seq": table.seq,
        "ms_left": ms_left,
        "clocks": clocks,
        "paused": paused,
        "events": events,
        "view": public,
    }
    shared = lineup + (dumps(moment)[1:-2] if views else dumps(moment)[1:-1])
    whole = []
    for place, seat in enumerate(seats):
        own = b""
        if views:
            part = views[place].own_part()
            own = b"," + dumps(part | _NO_CHOICE if table.lineup.status == "closed" else part)[1:]
        if seat is None:
            whole.append(b'%b%b,"seat":null,"turn":null}' % (shared, own))
        else:
            whole.append(b'%b%b,"seat":%d,"turn":%d}' % (shared, own, seat, turns[seat]))
    return whole
