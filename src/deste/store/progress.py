"""What each player lost by choice in each match, and the matches that still wait to be reviewed for it."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from deste.store.engine import marks, plain
from deste.store.schema import progress

_ADD = "INSERT INTO progress (player_id, table_id, seat, game, preset, finished_at, due_at) VALUES {}"


class ProgressRow(NamedTuple):
    player_id: str
    table_id: str
    seat: int
    game: str
    preset: str
    finished_at: int
    #: When a server may next take it up. `None` once it is reviewed.
    due_at: int | None = None
    #: The points lost in each hand, and those lost by mistakes of each theme.
    losses: list[float] | None = None
    themes: dict[str, float] | None = None


def add(conn: Connection, rows: Sequence[ProgressRow]) -> None:
    if rows:
        plain(
            conn, _ADD.format(marks(len(rows), "(?, ?, ?, ?, ?, ?, ?)")), *chain.from_iterable(row[:7] for row in rows)
        )


def next_due(conn: Connection, now: int, served_lately: Collection[str]) -> ProgressRow | None:
    """The newest, so that a room that cannot keep up still shows people their latest play. Players take turns."""
    query = select(progress).where(progress.c.due_at <= now).order_by(progress.c.due_at.desc()).limit(1)
    row = conn.execute(query.where(progress.c.player_id.not_in(served_lately))).first() or conn.execute(query).first()
    return ProgressRow(*row) if row else None


def postpone(conn: Connection, row: ProgressRow, until: int) -> bool:
    """False if another server has taken the row up since it was read."""
    query = update(progress).filter_by(player_id=row.player_id, table_id=row.table_id, due_at=row.due_at)
    return conn.execute(query.values(due_at=until)).rowcount == 1


def complete(conn: Connection, row: ProgressRow, losses: list[float], themes: dict[str, float]) -> bool:
    """False if it was done already, or its player has been deleted."""
    query = update(progress).filter_by(player_id=row.player_id, table_id=row.table_id)
    query = query.where(progress.c.due_at.is_not(None)).values(due_at=None, losses=losses, themes=themes)
    return conn.execute(query).rowcount == 1


def give_up_before(conn: Connection, time: int) -> None:
    conn.execute(delete(progress).where(progress.c.due_at.is_not(None), progress.c.finished_at < time))


def of_player(conn: Connection, player_id: str, limit: int | None = None) -> list[ProgressRow]:
    """The latest, in the order of play."""
    query = select(progress).filter_by(player_id=player_id).order_by(progress.c.finished_at.desc()).limit(limit)
    return [ProgressRow(*row) for row in conn.execute(query)][::-1]
