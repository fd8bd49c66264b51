"""Puzzles made from a player's own mistakes. Each stays until it is solved."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from deste.store.schema import own_puzzles

MOST_A_GAME = 100


class OwnPuzzle(NamedTuple):
    id: str
    player_id: str
    game: str
    theme: str
    #: When it is next offered.
    due_at: int
    puzzle: dict[str, Any]


def add(conn: Connection, rows: Sequence[OwnPuzzle]) -> None:
    """The rows are one player's, at one game. Past the limit, those that have waited longest make room."""
    if rows:
        conn.execute(insert(own_puzzles), [row._asdict() for row in rows])
        theirs = select(own_puzzles.c.id).filter_by(player_id=rows[0].player_id, game=rows[0].game)
        extra = list(conn.scalars(theirs.order_by(own_puzzles.c.due_at.desc()).offset(MOST_A_GAME)))
        conn.execute(delete(own_puzzles).where(own_puzzles.c.id.in_(extra)))


def first(conn: Connection, player_id: str, game: str, theme: str | None) -> OwnPuzzle | None:
    query = select(own_puzzles).filter_by(player_id=player_id, game=game, **{"theme": theme} if theme else {})
    row = conn.execute(query.order_by(own_puzzles.c.due_at, own_puzzles.c.id).limit(1)).first()
    return OwnPuzzle(*row) if row else None


def count(conn: Connection, player_id: str, game: str) -> int:
    return conn.execute(select(func.count(own_puzzles.c.id)).filter_by(player_id=player_id, game=game)).scalar_one()


def find(conn: Connection, player_id: str, game: str, puzzle_id: str) -> OwnPuzzle | None:
    row = conn.execute(select(own_puzzles).filter_by(id=puzzle_id, player_id=player_id, game=game)).first()
    return OwnPuzzle(*row) if row else None


def postpone(conn: Connection, puzzle_id: str, until: int) -> None:
    conn.execute(update(own_puzzles).filter_by(id=puzzle_id).values(due_at=until))


def remove(conn: Connection, puzzle_id: str) -> None:
    conn.execute(delete(own_puzzles).filter_by(id=puzzle_id))


def of_player(conn: Connection, player_id: str) -> list[dict[str, Any]]:
    return list(
        conn.scalars(select(own_puzzles.c.puzzle).filter_by(player_id=player_id).order_by(own_puzzles.c.due_at))
    )
