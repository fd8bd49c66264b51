"""A finished match as a record. Nothing here opens before the match is over."""

import asyncio

from deste.games.base import Json
from deste.live.loading import read_log
from deste.live.table import LiveTable
from deste.room import access
from deste.room.context import Context
from deste.store.players import Player
from deste.tables.decide import check_over
from deste.tables.replay import record_of
from deste.tables.state import Seat


async def finished_table(context: Context, viewer: Player | None, table_id: str, purpose: access.Purpose) -> LiveTable:
    live = await access.table_for(context, viewer, table_id, purpose)
    check_over(live.table)
    return live


async def record(context: Context, viewer: Player | None, table_id: str) -> Json:
    live = await finished_table(context, viewer, table_id, "record")
    seats = [_recorded_seat(live, seat) for seat in live.table.seats]
    assert live.outcome
    about = {"id": table_id, "rated": live.table.setup.rated, "finished_at": live.outcome["finished_at"]}
    return await bare_record(context, table_id) | {"table": about, "seats": seats}


def _recorded_seat(live: LiveTable, seat: Seat) -> Json:
    if seat.player:
        person = live.people[seat.player]
        return {"kind": "person", "name": person.name} | ({"program": True} if seat.program or person.bot else {})
    first = {"first": {"kind": "person", "name": live.people[seat.first].name}} if seat.first else {}
    return {"kind": "bot", "level": seat.level, **first}


async def bare_record(context: Context, table_id: str) -> Json:
    # On a thread, as a long match takes tens of milliseconds that other tables should not wait for.
    return await asyncio.to_thread(record_of, table_id, await read_log(context.database, table_id))
