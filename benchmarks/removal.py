"""How long a move takes before and during a removal pass, in a room of 100,000 accounts and as many idle guests."""

import argparse
import asyncio
import statistics
import tempfile
import time
from contextlib import closing
from typing import Any

from sqlalchemy import Connection, func, insert, select

from deste.room.hosting.removal import remove_idle
from deste.runtime.ids import new_id
from deste.store import log, schema
from deste.store.database import Database
from deste.store.engine import transaction
from deste.tables.commands import Close
from deste.tables.opening import TableRequest
from tests.support.postgres import Postgres
from tests.support.room import guest, move, running, started

#: One idle guest in this many opened a table that never started.
OPENERS = 100
PAUSE_SECONDS = 0.005


def grow(conn: Connection, closed_id: str, count: int) -> None:
    """Copy the room's one closed table. All of it is dated 1970."""
    flags = {"name": "someone", "admin": False, "muted": False, "banned": False}
    guests = [new_id() for _ in range(count)]
    for ids, is_guest in (([new_id() for _ in range(count)], False), (guests, True)):
        rows = [flags | {"id": player, "guest": is_guest, "created_at": at} for at, player in enumerate(ids)]
        conn.execute(insert(schema.players), rows)
        conn.execute(insert(schema.sessions), [{"token_hash": key, "player_id": key, "created_at": 0} for key in ids])
    table = dict(conn.execute(select(schema.tables).filter_by(id=closed_id)).mappings().one())
    (entries,) = log.tails(conn, [(closed_id, -1)])
    opened = {new_id(): player for player in guests[::OPENERS]}
    conn.execute(insert(schema.tables), [table | {"id": key, "created_at": at} for at, key in enumerate(opened)])
    conn.execute(insert(schema.former_players), [{"table_id": key, "player_id": opened[key]} for key in opened])
    lines = [{"table_id": key, "seq": seq, "entry": entry} for key in opened for seq, entry in enumerate(entries)]
    conn.execute(insert(schema.log), lines)


def rows_left(conn: Connection) -> list[int]:
    return [
        conn.execute(select(func.count()).select_from(each)).scalar_one() for each in (schema.tables, schema.players)
    ]


async def time_moves(room: Any, label: str, seconds: float) -> None:
    """From when each move was due, so that an event loop held up between two moves counts too."""
    live, times = await started(room, rules={"target": 1000}), []
    before, end = await room.database.read(rows_left), time.perf_counter() + seconds
    while (due := time.perf_counter() + PAUSE_SECONDS) < end and live.table.status == "playing":
        await asyncio.sleep(PAUSE_SECONDS)
        await move(room, live)
        times.append((time.perf_counter() - due) * 1000)
    tables, guests = (old - new for old, new in zip(before, await room.database.read(rows_left), strict=True))
    print(
        f"{label:20} median {statistics.median(times):4.1f} ms   "
        f"99th {statistics.quantiles(times, n=100)[98]:5.1f} ms   slowest {max(times):5.1f} ms   "
        f"{len(times):,} moves, {tables:,} tables and {guests:,} guests removed"
    )


async def measure(name: str, url: str, count: int, seconds: float) -> None:
    async with running(url) as room:
        closed = await room.registry.get(await room.lobby.open(await guest(room), TableRequest("pisti"), "here"))
        await room.commits.submit(closed, Close("expired"))
    with closing(Database(url)) as database, database.engine.connect() as conn:
        with transaction(conn):
            grow(conn, closed.id, count)
        if database.shared:
            conn.exec_driver_sql("ANALYZE")
    async with running(url) as room:
        await time_moves(room, f"{name}, before", seconds)
        room.tasks.spawn(remove_idle(room))
        for _ in range(3):
            await time_moves(room, f"{name}, during", seconds)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench removal", description=__doc__)
    parser.add_argument("--accounts", type=int, default=100_000)
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure("SQLite", f"sqlite:///{folder}/room.db", options.accounts, options.seconds))
    with Postgres(durable=True) as postgres:
        asyncio.run(measure("PostgreSQL", postgres.new_database(), options.accounts, options.seconds))


if __name__ == "__main__":
    main()
