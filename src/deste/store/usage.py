"""How much the room is used: running totals by day, and the database's size."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from deste.store.engine import is_sqlite, marks, plain
from deste.store.schema import daily_use

DAY_MS = 24 * 3600_000

_ADD = (
    "INSERT INTO daily_use (day, name, total) VALUES (?, ?, ?) "
    "ON CONFLICT (day, name) DO UPDATE SET total = daily_use.total + excluded.total"
)
_FIRST_TODAY = (
    "INSERT INTO last_played (player_id, day) SELECT id, ? FROM players WHERE name IS NOT NULL AND id IN ({}) "
    "ON CONFLICT (player_id) DO UPDATE SET day = excluded.day WHERE last_played.day < excluded.day RETURNING day"
)
_SQLITE_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"


def count_account(conn: Connection, now: int) -> None:
    plain(conn, _ADD, now // DAY_MS, "accounts", 1)


def count_match(conn: Connection, now: int, player_ids: Sequence[str]) -> None:
    """A player counts once a day."""
    plain(conn, _ADD, now // DAY_MS, "matches", 1)
    if fresh := plain(conn, _FIRST_TODAY.format(marks(len(player_ids))), now // DAY_MS, *player_ids):
        plain(conn, _ADD, now // DAY_MS, "players", len(fresh))


def totals_since(conn: Connection, first_day: int) -> dict[tuple[int, str], int]:
    rows = conn.execute(select(daily_use).where(daily_use.c.day >= first_day))
    return {(day, name): total for day, name, total in rows}


def database_bytes(conn: Connection) -> int:
    return int(plain(conn, _SQLITE_SIZE if is_sqlite(conn) else "SELECT pg_database_size(current_database())")[0][0])
