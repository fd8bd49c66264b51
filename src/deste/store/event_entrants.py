"""Who has entered each event, and the ranked results of solo events."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from deste.store.engine import marks, plain
from deste.store.schema import entrants

#: `waiting` is a latecomer whom the organiser has yet to admit.
State = Literal["in", "waiting", "withdrawn", "removed"]


class Entrant(NamedTuple):
    event_id: str
    player_id: str
    team: str
    state: State
    entered_at: int
    table_id: str | None = None
    points: float | None = None


_COLUMNS = ", ".join(Entrant._fields)
_RANKED = "FROM entrants WHERE event_id = ? AND points IS NOT NULL"
_SEAT = update(entrants).where(entrants.c.event_id == bindparam("event"), entrants.c.player_id == bindparam("player"))
_DAILY = (
    "FROM entrants JOIN events ON id = entrants.event_id JOIN event_tables USING (table_id) "
    "WHERE player_id = ? AND day IS NOT NULL AND event_tables.state = 'counted'"
)


def find(conn: Connection, event_id: str, player_id: str) -> Entrant | None:
    rows = plain(conn, f"SELECT {_COLUMNS} FROM entrants WHERE event_id = ? AND player_id = ?", event_id, player_id)
    return Entrant(*rows[0]) if rows else None


def of_event(conn: Connection, event_id: str) -> list[Entrant]:
    """In the order in which they entered. Not for a solo event, which has no limit."""
    query = f"SELECT {_COLUMNS} FROM entrants WHERE event_id = ? ORDER BY entered_at, player_id"
    return [Entrant(*row) for row in plain(conn, query, event_id)]


def able_to_play(conn: Connection, event_id: str) -> list[Entrant]:
    """Those who are in, and neither banned nor deleted, in the order in which they entered."""
    query = (
        f"SELECT {_COLUMNS} FROM entrants JOIN players ON id = player_id "
        "WHERE event_id = ? AND state = 'in' AND name IS NOT NULL AND NOT banned ORDER BY entered_at, player_id"
    )
    return [Entrant(*row) for row in plain(conn, query, event_id)]


def counts(conn: Connection, event_ids: Sequence[str]) -> dict[str, int]:
    """How many have a place in each, or wait for one."""
    query = (
        f"SELECT event_id, count(*) FROM entrants WHERE event_id IN ({marks(len(event_ids))}) AND state <> 'removed'"
    )
    return dict.fromkeys(event_ids, 0) | dict(plain(conn, f"{query} GROUP BY 1", *event_ids) if event_ids else ())


def add(conn: Connection, entrant: Entrant) -> None:
    conn.execute(insert(entrants), entrant._asdict())


def change(conn: Connection, entrant: Entrant, **values: object) -> None:
    conn.execute(_SEAT, {"event": entrant.event_id, "player": entrant.player_id, **values})


def seat(conn: Connection, seated: Sequence[Entrant]) -> None:
    """Save each one's team and table."""
    rows = [{"event": e.event_id, "player": e.player_id, "team": e.team, "table_id": e.table_id} for e in seated]
    conn.execute(_SEAT, rows)


def drop(conn: Connection, entrant: Entrant) -> None:
    key = (entrants.c.event_id == entrant.event_id, entrants.c.player_id == entrant.player_id)
    conn.execute(delete(entrants).where(*key))


def ranked(conn: Connection, event_id: str, skip: int, limit: int) -> list[tuple[str, float]]:
    """Players and their points, best first."""
    query = f"SELECT player_id, points {_RANKED} ORDER BY points DESC, player_id DESC LIMIT ? OFFSET ?"
    return [(player_id, points) for player_id, points in plain(conn, query, event_id, limit, skip)]


def count_ranked(conn: Connection, event_id: str, above: float | None = None) -> int:
    condition, values = ("", ()) if above is None else ("AND points > ?", (above,))
    return int(plain(conn, f"SELECT count(*) {_RANKED} {condition}", event_id, *values)[0][0])


def unranked_today(conn: Connection, player_id: str) -> list[tuple[str, str]]:
    """An account's results in open daily deals that are not in the standings, each as its event and its table."""
    query = (
        f"SELECT events.id, table_id {_DAILY} AND status <> 'over' AND points IS NULL "
        "AND EXISTS (SELECT 1 FROM players WHERE players.id = player_id AND NOT guest)"
    )
    return [(event_id, table_id) for event_id, table_id in plain(conn, query, player_id)]


def days_played(conn: Connection, player_id: str) -> Iterator[str]:
    """The days whose deal they finished in time, in any game."""
    return (day for (day,) in plain(conn, f"SELECT day {_DAILY}", player_id))
