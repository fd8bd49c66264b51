"""Finding and deleting what nobody needs any more, a few rows at a time.

Whatever refers to a row keeps it, unless it is named here as the row's own. So a new table is safe by default.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Table,
    and_,
    bindparam,
    delete,
    exists,
    false,
    select,
    true,
    tuple_,
)

from deste.store import schema
from deste.store.engine import marks, plain
from deste.store.schema import chat, former_players, log, players, reports, sessions, tables, visits

#: Where a search has got to: the `created_at` and `id` of the last row that it looked at.
Place = tuple[int, str]


def _references(target: Table) -> list[Column[Any]]:
    keys = (key for table in schema.metadata.sorted_tables for key in table.foreign_keys)
    return [key.parent for key in keys if key.column.table is target]


def _unreferenced(target: Table, columns: Iterable[Column[Any]]) -> ColumnElement[bool]:
    return and_(*(~exists().where(column == target.c.id) for column in columns))


_OF_A_GUEST = (
    sessions,
    schema.codes,
    schema.blocks,
    schema.seeks,
    visits,
    schema.here,
    schema.follows,
    schema.challenges,
)
_GUESTS_OWN = [column for column in _references(players) if column.table in _OF_A_GUEST]
_KEEP_A_GUEST = [column for column in _references(players) if column.table not in _OF_A_GUEST]
_IDLE_GUEST = and_(
    # Written so, SQLite finds a few guests by their ids, and not by the index of all guests.
    players.c.guest != false(),
    _unreferenced(players, [*_KEEP_A_GUEST, former_players.c.player_id]),
    ~exists().where(visits.c.player_id == players.c.id, visits.c.seen_at >= bindparam("since")),
    ~exists().where(sessions.c.player_id == players.c.id, sessions.c.created_at >= bindparam("since")),
)
_TABLES_OWN = [table.c.table_id for table in (log, chat, former_players, schema.snapshots, schema.presence)]
_UNPLAYED_TABLE = and_(
    _unreferenced(tables, [*_references(tables), reports.c.table_id]),
    ~exists().where(log.c.table_id == tables.c.id, log.c.entry.like('{"t":"act"%')),
)
_IDS: Any = bindparam("ids", expanding=True)
_LOCK_GUESTS = select(players.c.id).where(players.c.id.in_(_IDS), _IDLE_GUEST).with_for_update(skip_locked=True)
_LOCK_TABLES = select(tables.c.id).where(tables.c.id.in_(_IDS), _UNPLAYED_TABLE).with_for_update(skip_locked=True)


def note_former_players(conn: Connection, table_id: str, player_ids: Iterable[str]) -> None:
    for player_id in player_ids:
        plain(conn, "INSERT INTO former_players VALUES (?, ?) ON CONFLICT DO NOTHING", player_id, table_id)


def idle_guests(conn: Connection, after: Place, limit: int, *, since: int) -> list[tuple[Place, bool]]:
    """The next guests who came before `since`, each with whether they can go."""
    return _page(conn, players, players.c.guest == true(), _IDLE_GUEST, after, limit, since)


def unplayed_tables(
    conn: Connection, after: Place, limit: int, *, since: int, listed: bool
) -> list[tuple[Place, bool]]:
    """The next closed tables that were made before `since`, each with whether nobody moved or refers to it."""
    closed = and_(tables.c.listed == listed, tables.c.status == "closed")
    return _page(conn, tables, closed, _UNPLAYED_TABLE, after, limit, since)


def remove_guests(conn: Connection, ids: Sequence[str], since: int) -> int:
    """Those that can still go: one may have come back since they were found."""
    return _delete(conn, conn.scalars(_LOCK_GUESTS, {"ids": ids, "since": since}).all(), [*_GUESTS_OWN, players.c.id])


def remove_tables(conn: Connection, ids: Sequence[str]) -> int:
    return _delete(conn, conn.scalars(_LOCK_TABLES, {"ids": ids}).all(), [*_TABLES_OWN, tables.c.id])


def remove_chat(conn: Connection, before: int, limit: int) -> int:
    oldest = select(chat.c.id).where(chat.c.at < before).limit(limit)
    return conn.execute(delete(chat).where(chat.c.id.in_(oldest))).rowcount


def _page(
    conn: Connection,
    table: Table,
    among: ColumnElement[bool],
    can_go: ColumnElement[bool],
    after: Place,
    limit: int,
    since: int,
) -> list[tuple[Place, bool]]:
    order = (table.c.created_at, table.c.id)
    ahead = (table.c.created_at.between(after[0], since - 1), tuple_(*order) > after)
    query = select(*order, can_go.label("can_go")).where(among, *ahead).order_by(*order).limit(limit)
    return [((at, row_id), bool(free)) for at, row_id, free in conn.execute(query, {"since": since})]


def _delete(conn: Connection, ids: Sequence[str], columns: Sequence[Column[Any]]) -> int:
    for column in columns if ids else ():
        plain(conn, f"DELETE FROM {column.table.name} WHERE {column.name} IN ({marks(len(ids))})", *ids)
    return len(ids)
