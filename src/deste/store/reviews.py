"""Reviews of finished matches: their progress, where any server can read it, and their result."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select

from deste.store.engine import upsert
from deste.store.schema import reviews


class ReviewRow(NamedTuple):
    table_id: str
    seat: int
    server_id: str
    done: int
    total: int
    review: dict[str, Any] | None = None


def find(conn: Connection, table_id: str, seat: int) -> ReviewRow | None:
    row = conn.execute(select(reviews).filter_by(table_id=table_id, seat=seat)).first()
    return ReviewRow(*row) if row else None


def save(conn: Connection, row: ReviewRow) -> None:
    """A finished review stands."""
    query = upsert(conn, reviews).values(row._asdict())
    unfinished = reviews.c.review.is_(None)
    conn.execute(query.on_conflict_do_update(index_elements=["table_id", "seat"], set_=row._asdict(), where=unfinished))


def abandon(conn: Connection, table_id: str, seat: int) -> None:
    conn.execute(delete(reviews).filter_by(table_id=table_id, seat=seat).where(reviews.c.review.is_(None)))
