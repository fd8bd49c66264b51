"""Who is here, who hides, and who follows whom."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, select

from deste.store.engine import marks, plain
from deste.store.schema import follows, here, servers, visits

# From `players`, since a guest may have been removed a moment ago.
_SEEN = (
    "INSERT INTO visits (player_id, seen_at, hidden) SELECT id, ?, false FROM players WHERE id IN ({}) "
    "AND name IS NOT NULL ORDER BY id ON CONFLICT (player_id) DO UPDATE SET seen_at = excluded.seen_at"
)
_ARRIVED = (
    "INSERT INTO here (player_id, server_id, since) SELECT player_id, ?, seen_at FROM visits "
    "WHERE player_id IN ({}) AND NOT hidden ON CONFLICT DO NOTHING"
)
_HIDE = (
    "INSERT INTO visits (player_id, seen_at, hidden) VALUES (?, ?, ?) "
    "ON CONFLICT (player_id) DO UPDATE SET hidden = excluded.hidden"
)


def note(conn: Connection, server_id: str, came: Sequence[str], went: Sequence[str], now: int) -> None:
    plain(conn, _SEEN.format(marks(len(came) + len(went))), now, *came, *went)
    if came:
        plain(conn, _ARRIVED.format(marks(len(came))), server_id, *came)
    if went:
        plain(conn, f"DELETE FROM here WHERE server_id = ? AND player_id IN ({marks(len(went))})", server_id, *went)


def forget_servers(conn: Connection, silent_since: int, limit: int) -> int:
    """Some of the rows of servers that have gone."""
    alive = select(servers.c.id).where(servers.c.beat_at >= silent_since)
    some = select(here.c.player_id).where(here.c.server_id.not_in(alive)).limit(limit)
    return conn.execute(delete(here).where(here.c.player_id.in_(some), here.c.server_id.not_in(alive))).rowcount


def set_hidden(conn: Connection, player_id: str, hidden: bool, now: int) -> None:
    plain(conn, _HIDE, player_id, now, hidden)
    if hidden:
        conn.execute(delete(here).where(here.c.player_id == player_id))


def is_hidden(conn: Connection, player_id: str) -> bool:
    return bool(conn.scalar(select(visits.c.hidden).where(visits.c.player_id == player_id)))


def count_here(conn: Connection, server_ids: Collection[str]) -> int:
    query = f"SELECT count(DISTINCT player_id) FROM here WHERE server_id IN ({marks(len(server_ids))})"
    return int(plain(conn, query, *server_ids)[0][0])


def latest_here(conn: Connection, server_ids: Collection[str], limit: int) -> list[str]:
    query = f"SELECT player_id FROM here WHERE server_id IN ({marks(len(server_ids))}) ORDER BY since DESC LIMIT ?"
    return [player_id for (player_id,) in plain(conn, query, *server_ids, limit)]


def here_among(conn: Connection, server_ids: Collection[str], ids: Sequence[str]) -> set[str]:
    query = f"SELECT player_id, server_id FROM here WHERE player_id IN ({marks(len(ids))})"
    return {player_id for player_id, server in plain(conn, query, *ids) if server in server_ids} if ids else set()


def followed_by(conn: Connection, player_id: str) -> list[str]:
    return [other for (other,) in plain(conn, "SELECT followed_id FROM follows WHERE player_id = ?", player_id)]


def set_follow(conn: Connection, player_id: str, other_id: str, following: bool) -> None:
    if following:
        plain(conn, "INSERT INTO follows VALUES (?, ?) ON CONFLICT DO NOTHING", player_id, other_id)
    else:
        conn.execute(delete(follows).where(follows.c.player_id == player_id, follows.c.followed_id == other_id))
