"""The tables of events' rounds, with their results."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select, update

from deste.store.engine import plain
from deste.store.schema import event_tables, seats

#: A `late` table finished after its event had ended, and a `void` one was closed. Neither counts.
State = Literal["playing", "counted", "late", "void"]


class EventTable(NamedTuple):
    table_id: str
    event_id: str
    round: int
    number: int
    teams: list[str | None]
    players: list[str | None]
    state: State = "playing"
    scores: list[int] | None = None
    sheet: list[list[int]] | None = None


_ALL = select(*(event_tables.c[field] for field in EventTable._fields))


def find(conn: Connection, table_id: str | None) -> EventTable | None:
    return next(iter(_where(conn, event_tables.c.table_id == table_id)), None) if table_id else None


def of_round(conn: Connection, event_id: str, number: int) -> list[EventTable]:
    return _where(conn, event_tables.c.event_id == event_id, event_tables.c.round == number)


def of_player(conn: Connection, event_id: str, number: int, player_id: str) -> EventTable | None:
    """Their finished table in that round."""
    theirs = select(seats.c.table_id).where(seats.c.player_id == player_id, seats.c.finished_at.is_not(None))
    found = _where(conn, event_tables.c.table_id.in_(theirs))
    return next((table for table in found if (table.event_id, table.round) == (event_id, number)), None)


def among(conn: Connection, table_ids: Sequence[str]) -> dict[str, EventTable]:
    return {table.table_id: table for table in _where(conn, event_tables.c.table_id.in_(table_ids))}


def sheets(conn: Connection, event_id: str, number: int) -> list[tuple[str, str]]:
    """The tables of a round that count, each with its sheet as JSON. A daily deal may have tens of thousands."""
    query = "SELECT table_id, CAST(sheet AS TEXT) FROM event_tables WHERE event_id = ? AND round = ? AND state = ?"
    return plain(conn, f"{query} ORDER BY number, table_id", event_id, number, "counted")


def add(conn: Connection, tables: Sequence[EventTable]) -> None:
    conn.execute(insert(event_tables), [table._asdict() for table in tables])


def change(conn: Connection, table_id: str, **values: object) -> None:
    conn.execute(update(event_tables).where(event_tables.c.table_id == table_id).values(**values))


def _where(conn: Connection, *conditions: ColumnElement[bool]) -> list[EventTable]:
    query = _ALL.where(*conditions).order_by(event_tables.c.number)
    return [EventTable(*row) for row in conn.execute(query).all()]
