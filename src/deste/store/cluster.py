"""The heartbeat that tells an outage from a slow player, and what servers tell each other through the database."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, delete, exists, insert, select, update

from deste.encoding import to_json
from deste.store.engine import database_time, is_sqlite, plain
from deste.store.schema import players, presence, room, servers, tables

#: A server that has been silent this long is taken for dead.
DEAD_AFTER_MS = 2500
_ADOPT_AT_ONCE = 2000


class Beat(NamedTuple):
    now: int
    clocks_from: int
    settings_revision: int
    live_servers: frozenset[str]
    #: Tables of dead servers that this one now answers for.
    adopted: list[str]
    #: Players changed lately, with when.
    changed_players: set[tuple[str, int]]


class Present(NamedTuple):
    players: frozenset[str] = frozenset()
    spectators: int = 0


_BEAT = (
    update(room)
    .values(
        clocks_from=case((room.c.beat_at < bindparam("gap_before"), bindparam("now")), else_=room.c.clocks_from),
        beat_at=bindparam("now"),
    )
    .returning(room.c.clocks_from, room.c.revision)
)
_CHANGED = select(players.c.id, players.c.changed_at).where(players.c.changed_at > bindparam("since"))
_STILL_HERE = update(servers).where(servers.c.id == bindparam("server")).values(beat_at=bindparam("now"))
_SAVE_PRESENCE = (
    "INSERT INTO presence (table_id, server_id, players, spectators) "
    "SELECT row->>0, ?, row->1, (row->>2)::int FROM json_array_elements(?::json) AS batch (row) "
    "ON CONFLICT (table_id, server_id) DO UPDATE SET players = excluded.players, spectators = excluded.spectators"
)
_PRESENT_ELSEWHERE = (
    "SELECT table_id, players, spectators FROM presence JOIN servers ON id = server_id "
    "WHERE table_id = ANY(?) AND id <> ? AND beat_at > (SELECT beat_at FROM room) - ?"
)


def beat(conn: Connection, server_id: str, gap_ms: int | None, changes_since: int, not_before: int) -> Beat:
    """Clocks start again if no server has beaten within `gap_ms`, or in any case if that is `None`."""
    now = max(database_time(conn), not_before)
    gap_before = 2**62 if gap_ms is None else now - gap_ms
    clocks_from, revision = conn.execute(_BEAT, {"now": now, "gap_before": gap_before}).one()
    if not conn.execute(_STILL_HERE, {"server": server_id, "now": now}).rowcount:
        conn.execute(insert(servers).values(id=server_id, beat_at=now))
    beats = {row.id: row.beat_at for row in conn.execute(select(servers))}
    live = {server_id} if is_sqlite(conn) else {name for name, at in beats.items() if at > now - DEAD_AFTER_MS}
    adopted = _adopt(conn, server_id, list(dead)) if (dead := beats.keys() - live) else []
    changed = {(player_id, at) for player_id, at in conn.execute(_CHANGED, {"since": changes_since})}
    return Beat(now, clocks_from, revision, frozenset(live), adopted, changed)


def _adopt(conn: Connection, server_id: str, dead: list[str]) -> list[str]:
    orphans = select(tables.c.id).where(tables.c.keeper.in_(dead)).limit(_ADOPT_AT_ONCE)
    claim = update(tables).where(tables.c.id.in_(orphans.with_for_update(skip_locked=True, key_share=True)))
    return list(conn.scalars(claim.values(keeper=server_id).returning(tables.c.id)))


def kept_by(conn: Connection, server_id: str) -> list[str]:
    return list(conn.scalars(select(tables.c.id).where(tables.c.keeper == server_id)))


def retire(conn: Connection, server_id: str) -> None:
    """Let the others take over at once."""
    conn.execute(_STILL_HERE, {"server": server_id, "now": database_time(conn) - DEAD_AFTER_MS})
    conn.execute(delete(presence).where(presence.c.server_id == server_id))


def forget_servers(conn: Connection, silent_since: int) -> None:
    gone = (servers.c.beat_at < silent_since, ~exists().where(tables.c.keeper == servers.c.id))
    conn.execute(delete(presence).where(presence.c.server_id.in_(select(servers.c.id).where(*gone))))
    conn.execute(delete(servers).where(*gone))


def exchange_presence(
    conn: Connection, server_id: str, mine: Mapping[str, Present | None], table_ids: Sequence[str]
) -> dict[str, Present]:
    """Save this server's rows, `None` being a table that it let go. Then read what other live servers hold.

    Not in a transaction: the rows must be committed before the others are read.
    """
    if gone := [table_id for table_id, present in mine.items() if present is None]:
        plain(conn, "DELETE FROM presence WHERE server_id = ? AND table_id = ANY(?)", server_id, gone)
    if rows := [(table_id, sorted(here.players), here.spectators) for table_id, here in mine.items() if here]:
        plain(conn, _SAVE_PRESENCE, server_id, to_json(rows))
    found: dict[str, Present] = {}
    for table_id, ids, spectators in plain(conn, _PRESENT_ELSEWHERE, list(table_ids), server_id, DEAD_AFTER_MS):
        others = found.get(table_id, Present())
        found[table_id] = Present(others.players.union(ids), others.spectators + spectators)
    return found
