"""Tables' positions in the database: reading them from snapshots and logs, and taking the snapshots."""

import asyncio
import logging
import time
from collections.abc import Iterable
from typing import NamedTuple

import orjson

from deste.live.commit_loop import LiveTable
from deste.room.accounts.errors import no_such_table
from deste.room.context import Context
from deste.store import snapshots
from deste.store.database import Database
from deste.store.engine import chunks
from deste.store.snapshots import Snapshot
from deste.tables import snapshot
from deste.tables.fold import apply, open_table
from deste.tables.state import Entry, Table

logger = logging.getLogger(__name__)

#: Taking a snapshot costs about as much as folding this many entries.
_WORTH_A_SNAPSHOT = 2
#: A round of snapshots is spread out, so that a busy server never has much more to do than usual.
_SNAPSHOTS_AT_ONCE, _ROUND_SECONDS, _LONGEST_REST_SECONDS = 50, 12, 0.2
_FORGET_AT_ONCE, _REST_SECONDS = 500, 0.03
#: Long logs are folded for this long at a time, between other tables' moves.
_FOLD_SECONDS = 0.01


class Stored(NamedTuple):
    table: Table
    #: The position of its snapshot, or 0.
    snapshot_seq: int


def parse_entries(lines: list[str]) -> list[Entry]:
    entries: list[Entry] = orjson.loads(f"[{','.join(lines)}]")
    return entries


async def read(database: Database, table_ids: list[str]) -> list[Stored | Exception]:
    found: list[Stored | Exception] = []
    rows = await database.look_up(snapshots.with_tails, database.tails, table_ids, snapshot.VERSION)
    rest_at = time.monotonic() + _FOLD_SECONDS
    for table_id, (state, lines) in zip(table_ids, rows, strict=True):
        try:
            start = _start(state)
            if state and not start:
                lines = await database.tail((table_id, -1))
            found.append(_fold(table_id, start, parse_entries(lines)))
        except Exception as error:
            found.append(error)
        if time.monotonic() > rest_at:
            await asyncio.sleep(0)
            rest_at = time.monotonic() + _FOLD_SECONDS
    return found


async def take_snapshots(context: Context, held: Iterable[LiveTable]) -> None:
    """Of the tables that have moved on since their last one. Of several servers, the one that moved last does it."""
    batches = list(chunks(list(held), _SNAPSHOTS_AT_ONCE))
    for some in batches:
        await context.headroom.wait()
        moved = [
            (live, table)
            for live in some
            if (table := live.table).seq >= live.snapshot_seq + _WORTH_A_SNAPSHOT
            and table.status == "playing"
            and live.autoplay.leading
        ]
        if moved:
            taken = [Snapshot(table.setup.id, table.seq, snapshot.VERSION, snapshot.dump(table)) for _, table in moved]
            await context.database.write(snapshots.save, taken)
            for live, table in moved:
                live.snapshot_seq = table.seq
        await asyncio.sleep(min(_ROUND_SECONDS / len(batches), _LONGEST_REST_SECONDS))


async def forget_snapshots(database: Database) -> None:
    after: str | None = ""
    while after is not None:
        after = await database.write(snapshots.forget_finished, after, _FORGET_AT_ONCE)
        await asyncio.sleep(_REST_SECONDS)


def _start(state: str | None) -> Table | None:
    try:
        return snapshot.load(state) if state else None
    except Exception:
        logger.warning("snapshot_unreadable")
        return None


def _fold(table_id: str, start: Table | None, entries: list[Entry]) -> Stored:
    if not start and not entries:
        raise no_such_table()
    table = start or open_table(table_id, entries.pop(0))
    snapshot_seq = table.seq
    for entry in entries:
        table, _ = apply(table, entry)
    return Stored(table, snapshot_seq)
