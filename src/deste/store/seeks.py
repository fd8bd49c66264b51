"""People waiting for a quick match."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from deste.store.engine import take_turns
from deste.store.schema import seeks

_MATCHING_LOCK = 0xDE57E + 2


class Seek(NamedTuple):
    player_id: str
    pool: str
    rated: bool
    rating: int
    since: int
    seen_at: int
    table_id: str | None = None


def take(conn: Connection, player_id: str) -> Seek | None:
    """Remove and return a player's seek. Until the transaction ends, nobody else is being matched."""
    take_turns(conn, _MATCHING_LOCK)
    row = conn.execute(delete(seeks).where(seeks.c.player_id == player_id).returning(seeks)).first()
    return Seek(*row) if row else None


def pool_of(conn: Connection, player_id: str) -> str | None:
    pool: str | None = conn.scalar(select(seeks.c.pool).filter_by(player_id=player_id))
    return pool


def add(conn: Connection, seek: Seek) -> None:
    conn.execute(insert(seeks), seek._asdict())


def nearest(conn: Connection, seek: Seek, seen_since: int, limit: int) -> list[Seek]:
    query = select(seeks).filter_by(pool=seek.pool, rated=seek.rated, table_id=None).where(seeks.c.seen_at > seen_since)
    order = (func.abs(seeks.c.rating - seek.rating), seeks.c.since)
    return [Seek(*row) for row in conn.execute(query.order_by(*order).limit(limit))]


def seat(conn: Connection, ids: Sequence[str], table_id: str) -> None:
    conn.execute(update(seeks).where(seeks.c.player_id.in_(ids)).values(table_id=table_id))


def unseat(conn: Connection, table_id: str) -> None:
    """Those who have not collected this table go on looking, and keep the time that they have waited."""
    conn.execute(update(seeks).filter_by(table_id=table_id).values(table_id=None))


def uncollected(conn: Connection, seen_before: int) -> list[str]:
    """Players who were given a table and have not asked again."""
    query = select(seeks.c.player_id).where(seeks.c.table_id.is_not(None), seeks.c.seen_at < seen_before)
    return list(conn.scalars(query))
