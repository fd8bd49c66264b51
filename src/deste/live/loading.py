"""Reading tables from the database: their snapshots and logs, and the names and results that a log does not hold."""

import asyncio
import logging
from collections.abc import Sequence

from deste.errors import Refusal
from deste.games.base import Json
from deste.live.heartbeat import Heartbeat
from deste.live.table import LiveTable
from deste.store import log, players, snapshots, tables
from deste.store.database import Connection, Database
from deste.store.players import Person
from deste.tables import snapshot
from deste.tables.entries import read_entry, read_first_entry
from deste.tables.fold import apply, open_table
from deste.tables.state import Table

logger = logging.getLogger(__name__)

#: Logs are folded a few milliseconds at a time, between other tables' moves.
_FOLD_AT_ONCE = 200


def no_such_table() -> Refusal:
    return Refusal("table_not_found", "There is no such table.")


async def read_log(database: Database, table_id: str) -> list[str]:
    (lines,) = await database.read(log.tails, [(table_id, -1)])
    return lines


async def load(database: Database, heartbeat: Heartbeat, table_ids: Sequence[str]) -> list[LiveTable | Exception]:
    """One table that cannot be read does not stop the others."""
    found: list[LiveTable | Exception] = []
    rows = await database.look_up(snapshots.with_tails, table_ids, snapshot.VERSION)
    for table_id, (state, lines) in zip(table_ids, rows, strict=True):
        try:
            start = _read_snapshot(state) if state else None
            if state and not start:
                lines = await read_log(database, table_id)
            found.append(LiveTable(heartbeat, await _fold(table_id, start, lines), start.seq if start else 0))
        except Exception as error:
            found.append(error)
    await read_details(database, [(live, live.table) for live in found if isinstance(live, LiveTable)])
    return found


async def read_details(database: Database, positions: Sequence[tuple[LiveTable, Table]]) -> None:
    """Give each table the names, ratings and result that showing this position of it takes."""

    def read(conn: Connection) -> tuple[dict[str, Person], dict[str, Json]]:
        people = players.people(conn, (player for _, table in positions for player in table.named))
        return people, tables.outcomes(conn, [live.id for live, table in positions if table.status == "over"])

    if positions:
        people, outcomes = await database.look_up(read)
        for live, table in positions:
            live.people.update((player, people[player]) for player in table.named)
            live.outcome = outcomes.get(live.id, live.outcome)


def _read_snapshot(state: str) -> Table | None:
    try:
        return snapshot.load(state)
    except Exception:
        logger.warning("snapshot_unreadable")
        return None


async def _fold(table_id: str, start: Table | None, lines: list[str]) -> Table:
    if not start and not lines:
        raise no_such_table()
    table = start or open_table(table_id, read_first_entry(lines.pop(0)))[0]
    for line in lines:
        table, _ = apply(table, read_entry(line))
        if not table.seq % _FOLD_AT_ONCE:
            await asyncio.sleep(0)
    return table
