"""The `state` message. Cards reach it only through a seat's view and through public events."""

from collections.abc import Collection, Mapping

from msgspec import Raw

from deste.bots.compile_cache import has_expert
from deste.encoding import encode
from deste.games.base import Events, Json, View
from deste.store.players import Person
from deste.tables.state import Table
from deste.tables.summary import describe_options, describe_seat

_NO_CHOICE: Json = {"legal": [], "calls": [], "pick": 0}


def named_seat(seat: Json, people: Mapping[str, Person], pool: str | None) -> Json:
    """A described seat, with its person's name and rating as they are now."""
    if "first" in seat:
        return seat | {"first": people[seat["first"]["id"]].to_dict()}
    if "id" not in seat:
        return seat
    person = people[seat["id"]]
    program = person.bot or seat.get("program", False)
    rating = {"rating": person.rating(pool), "provisional": pool not in person.settled}
    return {**seat, "name": person.name, "guest": person.guest, "program": program, **rating}


def describe_lineup(table: Table, people: Mapping[str, Person], outcome: Json | None) -> Json:
    """The part of the message that stays the same from one move to the next."""
    setup, lineup = table.setup, table.lineup
    about = describe_options(table)
    about.update(id=setup.id, game=setup.game.name, listed=setup.listed, host=lineup.host)
    about.update(hint=table.allows_hints and has_expert(), alone=table.alone)
    seats = []
    for seat in lineup.seats:
        seats.append(named_seat(describe_seat(seat), people, about["pool"]))
        if seat.player:
            seats[-1].update(ready=seat.ready, away=seat.away)
        elif seat.level:
            seats[-1].update(stand_in=seat.stand_in, handed_over=seat.handed_over)
    message: Json = {"type": "state", "status": lineup.status, "commitment": lineup.shuffle.commitment}
    message |= {"table": Raw(encode(about)), "seats": Raw(encode(seats))}
    if lineup.status == "drawing":
        draw = table.draw
        message |= {"draw": draw.cards, "chooser": table.chooser, "dealer": draw.dealer(draw.chooser)}
    message |= {"reason": lineup.reason} if lineup.reason else {}
    message |= {"result": outcome} if outcome and lineup.status == "over" else {}
    return message | ({"rematch": lineup.rematch} if lineup.rematch else {})


def states(
    seats: Collection[int | None],
    table: Table,
    lineup: Json,
    events: Events,
    deadlines: Mapping[int, int],
    now: int,
    paused: bool,
) -> list[bytes]:
    """The whole message for each seat, or for a spectator."""
    clocks: list[int | None] = [None] * len(table.turns)
    ms_left = None
    for number, deadline in deadlines.items():
        # Clocks that run together began together.
        clocks[number] = ms_left = max(deadline - now, 0)
    message = {**lineup, "seq": table.seq, "ms_left": ms_left, "clocks": clocks, "paused": paused, "events": events}
    views = table.match.views(seats) if table.match else ()
    public = views[0].public_part() if views else {}
    closed = _NO_CHOICE if table.lineup.status == "closed" else {}
    may_finish = table.lineup.status == "playing" and not table.finishing
    encoded = []
    for place, seat in enumerate(seats):
        message["view"] = {**public, **views[place].own_part(), **closed} if views else None
        message["seat"], message["turn"] = seat, None if seat is None else table.turns[seat]
        message["can_finish"] = may_finish and seat is not None and table.setup.game.can_finish(views[place])
        for_program = views and seat is not None and table.lineup.seats[seat].program
        encoded.append(encode(with_whole_view(message, views[place]) if for_program else message))
    return encoded


def with_whole_view(message: Json, view: View) -> Json:
    """A program is given all that a bot in the arena is, which includes the hand's history."""
    fields = {name: getattr(view, name) for name in type(view).__annotations__ if name != "rules"}
    return message | {"view": message["view"] | {"history": view.history}, "bot_view": fields}
