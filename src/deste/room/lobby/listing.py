"""A table's row in the index of tables, and how lists show that row."""

from collections.abc import Mapping, Sequence

from deste.games.base import Json
from deste.live.messages import named_seat
from deste.store import players, tables
from deste.store.database import Connection
from deste.store.players import Person
from deste.store.tables import TableRow
from deste.tables.state import Table
from deste.tables.summary import describe_options, describe_seat

#: A table leaves the lobby when none of its people has been there for this long.
LOBBY_MS = 10 * 60_000


def row_of(table: Table) -> TableRow:
    setup = table.setup
    summary = describe_options(table) | {"seats": list(map(describe_seat, table.seats))}
    if table.bots_alone:
        summary["host"] = table.lineup.host
    deserted = table.status == "waiting" and table.lineup.host is None
    active_at = table.at - LOBBY_MS * deserted
    return TableRow(setup.id, setup.game.name, table.status, setup.listed, summary, setup.created_at, active_at)


def listing(row: TableRow, people: Mapping[str, Person]) -> Json:
    seats = [named_seat(seat, people, row.summary["pool"]) for seat in row.summary["seats"]]
    # Rows that an earlier version stored give their bots no persona.
    seats = [{"persona": number} | seat if seat["kind"] == "bot" else seat for number, seat in enumerate(seats)]
    basics = {"id": row.id, "game": row.game, "status": row.status, "listed": row.listed, "created_at": row.created_at}
    return {**basics, **row.summary, "seats": seats}


def listings(conn: Connection, rows: Sequence[TableRow]) -> list[Json]:
    people = players.people(conn, tables.player_ids(rows))
    return [listing(row, people) for row in rows]
