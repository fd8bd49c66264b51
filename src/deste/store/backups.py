"""How the scheduled backups have gone."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, or_, select

from deste.store.engine import upsert
from deste.store.schema import backups


class Attempt(NamedTuple):
    made: bool
    at: int
    #: The file, or why it could not be written.
    text: str


def note(conn: Connection, attempt: Attempt) -> None:
    conn.execute(delete(backups).where(or_(~backups.c.made, backups.c.made == attempt.made)))
    conn.execute(upsert(conn, backups).values(attempt._asdict()).on_conflict_do_nothing())


def latest(conn: Connection) -> list[Attempt]:
    """The last one that was made, and then the last that failed, if it came after."""
    return [Attempt(*row) for row in conn.execute(select(backups).order_by(backups.c.made.desc()))]
