"""The index of tables: what the lobby, histories and housekeeping need without reading logs."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from msgspec.json import decode
from sqlalchemy import Connection, Executable, exists, func, literal, or_, select, tuple_, update

from deste.encoding import to_json
from deste.store.engine import marks, plain
from deste.store.schema import seats, tables

UNFINISHED = ("waiting", "playing", "drawing")

_ADD = (
    "INSERT INTO tables (status, summary, active_at, keeper, outcome, id, game, listed, created_at) "
    f"VALUES ({marks(9)})"
)
_CHANGE = "UPDATE tables SET status = ?, summary = ?, active_at = ?, keeper = ?, outcome = ? WHERE id = ?"
_SEAT = (
    "INSERT INTO seats (table_id, seat, player_id, finished_at, pool, rating) VALUES {} "
    "ON CONFLICT (table_id, seat) DO UPDATE SET "
    "player_id = excluded.player_id, finished_at = excluded.finished_at, pool = excluded.pool, rating = excluded.rating"
)


class TableRow(NamedTuple):
    id: str
    game: str
    status: str
    listed: bool
    summary: dict[str, Any]
    created_at: int
    active_at: int
    keeper: str | None = None
    outcome: dict[str, Any] | None = None


class SeatRow(NamedTuple):
    seat: int
    player_id: str
    finished_at: int | None = None
    pool: str | None = None
    rating: int | None = None


def save(conn: Connection, row: TableRow, seated: Sequence[SeatRow], before: Sequence[SeatRow] | None) -> None:
    """`before` is the seats as they were last saved, or `None` for a new table."""
    changing = (row.status, to_json(row.summary), row.active_at, row.keeper, row.outcome and to_json(row.outcome))
    if before is None:
        plain(conn, _ADD, *changing, row.id, row.game, row.listed, row.created_at)
    else:
        plain(conn, _CHANGE, *changing, row.id)
    for number in {seat.seat for seat in before or ()} - {seat.seat for seat in seated}:
        plain(conn, "DELETE FROM seats WHERE table_id = ? AND seat = ?", row.id, number)
    if changed := [(row.id, *seat) for seat in seated if seat not in (before or ())]:
        plain(conn, _SEAT.format(marks(len(changed), f"({marks(6)})")), *chain.from_iterable(changed))


def _rows(conn: Connection, query: Executable) -> list[TableRow]:
    return [TableRow(*row) for row in conn.execute(query).all()]


def find(conn: Connection, table_id: str) -> TableRow:
    return TableRow(*conn.execute(select(tables).where(tables.c.id == table_id)).one())


def outcomes(conn: Connection, ids: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Of finished tables."""
    query = f"SELECT id, CAST(outcome AS TEXT) FROM tables WHERE id IN ({marks(len(ids))})"
    return {table_id: decode(text) for table_id, text in plain(conn, query, *ids)} if ids else {}


def unfinished(
    conn: Connection,
    *,
    listed: Sequence[bool],
    statuses: Sequence[str],
    game: str | None,
    active_since: int,
    after: tuple[str, int, str] | None,
    limit: int,
) -> list[TableRow]:
    """Waiting tables first, then the newest. `after` is the (status, created_at, id) that the last page ended on."""
    order = (tables.c.status, tables.c.created_at, tables.c.id)
    active = tables.c.active_at > active_since
    # A match that runs with nobody there is not stamped, and an administrator must still find it.
    shown = or_(active, tables.c.keeper.is_not(None)) if False in listed else active
    query = select(tables).where(tables.c.listed.in_(listed), tables.c.status.in_(statuses), shown)
    if game:
        query = query.where(tables.c.game == game)
    if after:
        query = query.where(tuple_(*order) < tuple_(*map(literal, after)))
    return _rows(conn, query.order_by(*(column.desc() for column in order)).limit(limit))


def unfinished_of(conn: Connection, player_id: str, limit: int | None = None) -> list[TableRow]:
    query = select(tables).join(seats).where(seats.c.player_id == player_id, seats.c.finished_at.is_(None))
    return _rows(conn, query.order_by(tables.c.active_at.desc()).limit(limit))


def of_bots_alone(conn: Connection) -> list[TableRow]:
    """The unfinished tables at which someone set bots to play each other."""
    query = select(tables).where(tables.c.keeper.is_not(None), ~exists().where(seats.c.table_id == tables.c.id))
    return [row for row in _rows(conn, query) if not row.summary.get("owner")]


def finished_after(conn: Connection, table_id: str, limit: int) -> list[TableRow]:
    """In the order of their ids."""
    query = select(tables).where(tables.c.status == "over", tables.c.id > table_id)
    return _rows(conn, query.order_by(tables.c.id).limit(limit))


def count_finished(conn: Connection) -> int:
    return conn.execute(select(func.count()).where(tables.c.status == "over")).scalar_one()


def finished_of(conn: Connection, player_id: str, before: tuple[int, str] | None, limit: int | None) -> list[TableRow]:
    """Newest first. `before` is the (finished_at, id) that the last page ended on."""
    order = (seats.c.finished_at, seats.c.table_id)
    query = select(tables).join(seats).where(seats.c.player_id == player_id, seats.c.finished_at.is_not(None))
    if before:
        query = query.where(tuple_(*order) < tuple_(*map(literal, before)))
    return _rows(conn, query.order_by(*(column.desc() for column in order)).limit(limit))


def rating_history(conn: Connection, player_id: str, pool: str, limit: int) -> list[list[int]]:
    """The latest [time, rating] pairs, oldest first."""
    query = select(seats.c.finished_at, seats.c.rating).where(seats.c.player_id == player_id, seats.c.pool == pool)
    return [list(row) for row in reversed(conn.execute(query.order_by(seats.c.finished_at.desc()).limit(limit)).all())]


def touch(conn: Connection, ids: Sequence[str], now: int) -> None:
    # Skipping locked rows keeps this from deadlocking with moves, which stamp the row themselves.
    free = select(tables.c.id).where(tables.c.id.in_(ids)).with_for_update(skip_locked=True, key_share=True)
    conn.execute(update(tables).where(tables.c.id.in_(free)).values(active_at=now))


def idle_since(conn: Connection, time: int, limit: int) -> list[str]:
    idle = (tables.c.listed.in_((False, True)), tables.c.status.in_(UNFINISHED), tables.c.active_at < time)
    return list(conn.scalars(select(tables.c.id).where(*idle, tables.c.keeper.is_(None)).limit(limit)))


def player_ids(rows: Sequence[TableRow]) -> list[str]:
    """Everyone whom these tables' seats name."""
    holders = (seat.get("first", seat) for row in rows for seat in row.summary["seats"])
    return [holder["id"] for holder in holders if "id" in holder]
