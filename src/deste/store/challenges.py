"""One player's challenge to another, and the finished matches that two players have shared."""

from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select, update

from deste.store.engine import plain, take_turns
from deste.store.schema import challenges, seats, tables

_SENDING_LOCK = 0xDE57E + 19

Status = Literal["open", "accepted", "declined"]


class Challenge(NamedTuple):
    id: str
    player_id: str
    opponent_id: str
    terms: dict[str, Any]
    status: Status
    #: An open one can be answered until then, and an answer is shown until then.
    expires_at: int


def take_turn(conn: Connection) -> None:
    """So that of two taps which reach two servers, the second finds the first's challenge."""
    take_turns(conn, _SENDING_LOCK)


def add(conn: Connection, challenge: Challenge) -> None:
    conn.execute(insert(challenges), challenge._asdict())


def lock(conn: Connection, challenge_id: str) -> Challenge | None:
    row = conn.execute(select(challenges).where(challenges.c.id == challenge_id).with_for_update()).first()
    return Challenge(*row) if row else None


def answer(conn: Connection, challenge_id: str, status: Status, expires_at: int) -> None:
    conn.execute(update(challenges).where(challenges.c.id == challenge_id).values(status=status, expires_at=expires_at))


def withdraw(conn: Connection, challenge_id: str) -> None:
    conn.execute(delete(challenges).where(challenges.c.id == challenge_id, challenges.c.status == "open"))


def of_player(conn: Connection, player_id: str, expiring_after: int) -> list[Challenge]:
    """Sent and received, oldest first."""
    theirs = or_(challenges.c.player_id == player_id, challenges.c.opponent_id == player_id)
    query = select(challenges).where(theirs, challenges.c.expires_at > expiring_after)
    return [Challenge(*row) for row in conn.execute(query.order_by(challenges.c.expires_at))]


def current(conn: Connection, now: int) -> set[tuple[str, str, str, str]]:
    """The id, status, sender and opponent of everyone's."""
    query = "SELECT id, status, player_id, opponent_id FROM challenges WHERE expires_at > ?"
    return set(map(tuple, plain(conn, query, now)))


def forget(conn: Connection, expired_before: int) -> None:
    conn.execute(delete(challenges).where(challenges.c.expires_at < expired_before))


def shared_matches(conn: Connection, player_id: str, other_id: str, limit: int) -> list[Any]:
    """The latest, each as its game, summary and outcome, the player's seat and the other's."""
    mine, theirs = seats.alias(), seats.alias()
    # With the time in the join, the index of a player's matches answers it alone.
    same = (theirs.c.finished_at == mine.c.finished_at) & (theirs.c.table_id == mine.c.table_id)
    latest = (
        select(mine.c.table_id, mine.c.seat, theirs.c.seat.label("other_seat"))
        .join(theirs, same)
        .where(mine.c.player_id == player_id, theirs.c.player_id == other_id)
        .order_by(mine.c.finished_at.desc())
        .limit(limit)
        .subquery()
    )
    query = select(tables.c.game, tables.c.summary, tables.c.outcome, latest.c.seat, latest.c.other_seat)
    return list(conn.execute(query.join_from(latest, tables, tables.c.id == latest.c.table_id)))
