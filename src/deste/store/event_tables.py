"""The tables of events' rounds, with their results."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select, update

from deste.store.schema import event_tables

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


def of_event(conn: Connection, event_id: str, first_round: int = 1) -> list[EventTable]:
    return _where(conn, event_tables.c.event_id == event_id, event_tables.c.round >= first_round)


def of_round(conn: Connection, event_id: str, number: int) -> list[EventTable]:
    return _where(conn, event_tables.c.event_id == event_id, event_tables.c.round == number)


def add(conn: Connection, tables: Sequence[EventTable]) -> None:
    conn.execute(insert(event_tables), [table._asdict() for table in tables])


def change(conn: Connection, table_id: str, **values: object) -> None:
    conn.execute(update(event_tables).where(event_tables.c.table_id == table_id).values(**values))


def _where(conn: Connection, *conditions: ColumnElement[bool]) -> list[EventTable]:
    query = _ALL.where(*conditions).order_by(event_tables.c.round, event_tables.c.number)
    return [EventTable(*row) for row in conn.execute(query).all()]
