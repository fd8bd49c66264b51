"""A finished match as a record and as frames to step through. Nothing here opens before the match is over."""

import asyncio
from collections.abc import Sequence

import orjson

from deste.games.base import Json, check_seat
from deste.live.registry import Registry
from deste.match import Match, positions
from deste.room.results import finish as projection
from deste.tables import commands
from deste.tables.fold import apply, open_table
from deste.tables.state import Entry


def record_of(table_id: str, entries: Sequence[Entry]) -> Json:
    """The library's record of a log's match, with the seat draw."""
    table, match = open_table(table_id, entries[0]), None
    for entry in entries[1:]:
        if table.status == "playing":
            match = match or Match(table.setup.game.name, table.lineup.rules.to_dict(), shuffle=table.lineup.shuffle)
            if entry["t"] == "act":
                match.act(entry["seat"], entry["cards"])
            elif entry["t"] == "points":
                match.set_points(entry["values"])
        table, _ = apply(table, entry)
    assert match
    chosen = table.lineup.chosen
    return match.record() | {
        "draw": None if chosen is None else {"cards": " ".join(table.draw.cards), "chosen": chosen}
    }


def _frames(record: Json, seat: int | None) -> list[orjson.Fragment]:
    return [
        orjson.Fragment(
            orjson.dumps(
                {
                    "view": state.view(seat).to_dict(),
                    "hands": [state.view(other).hand for other in range(state.rules.players)],
                    "events": events,
                    "choice": choice and {"seat": choice[0], "cards": str(choice[1]).split()},
                }
            )
        )
        for state, events, choice in positions(record)
    ]


class Replays:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    async def record(self, table_id: str) -> Json:
        live = await self._registry.get(table_id)
        commands.check_over(live.table)
        table, people, outcome = live.table, live.stage.people, live.stage.outcome
        assert outcome
        seats = [
            {"kind": "person", "name": people[seat.player].name}
            if seat.player
            else {"kind": "bot", "level": seat.level}
            for seat in table.seats
        ]
        about = {"id": table_id, "rated": table.setup.rated, "finished_at": outcome["finished_at"]}
        # On a thread, as a long match takes tens of milliseconds that other tables should not wait for.
        record = await asyncio.to_thread(record_of, table_id, await self._registry.entries(table_id))
        return record | {"table": about, "seats": seats}

    async def replay(self, table_id: str, seat: int | None) -> Json:
        record = await self.record(table_id)
        live = await self._registry.get(table_id)
        if seat is not None:
            check_seat(seat, len(live.table.seats))
        listing = projection.listing(projection.row_of(live.table), live.stage.people)
        return listing | {"result": live.stage.outcome, "frames": await asyncio.to_thread(_frames, record, seat)}
