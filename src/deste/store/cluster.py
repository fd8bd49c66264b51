"""The heartbeat that tells an outage from a slow player, and what servers tell each other through the database."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, delete, exists, insert, select, update

from deste.store.engine import chunks, database_time, is_sqlite, upsert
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


def beat(conn: Connection, server_id: str, gap_ms: int | None, changes_since: int) -> Beat:
    """Clocks start again if no server has beaten within `gap_ms`, or in any case if that is `None`."""
    now = database_time(conn)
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


def save_presence(conn: Connection, server_id: str, here: Mapping[str, Present]) -> None:
    for some in chunks([table_id for table_id, present in here.items() if present == Present()]):
        conn.execute(delete(presence).where(presence.c.server_id == server_id, presence.c.table_id.in_(some)))
    rows = [
        {"table_id": table_id, "server_id": server_id, "players": sorted(ids), "spectators": spectators}
        for table_id, (ids, spectators) in here.items()
        if ids or spectators
    ]
    if rows:
        query = upsert(conn, presence)
        latest = {"players": query.excluded.players, "spectators": query.excluded.spectators}
        conn.execute(query.on_conflict_do_update(index_elements=["table_id", "server_id"], set_=latest), rows)


def presence_elsewhere(conn: Connection, server_id: str, table_ids: Sequence[str]) -> list[Present]:
    others = select(servers.c.id).where(
        servers.c.id != server_id, servers.c.beat_at > database_time(conn) - DEAD_AFTER_MS
    )
    found: dict[str, Present] = {}
    query = select(presence).where(presence.c.table_id.in_(table_ids), presence.c.server_id.in_(others))
    for row in conn.execute(query):
        ids, spectators = found.get(row.table_id, Present())
        found[row.table_id] = Present(ids.union(row.players), spectators + row.spectators)
    return [found.get(table_id, Present()) for table_id in table_ids]
