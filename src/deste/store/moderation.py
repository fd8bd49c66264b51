"""Chat, reports, the room's settings and the log of what administrators did."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Select, delete, func, insert, select, update

from deste.store.engine import database_time, marks, plain
from deste.store.schema import admin_log, chat, codes, invitations, players, reports, room, seeks

Row = dict[str, Any]

_HAVE_CHAT = "SELECT id FROM tables WHERE id IN ({}) AND EXISTS (SELECT 1 FROM chat WHERE table_id = tables.id)"
_CHAT_COLUMNS = ("id", "player_id", "at", "spectator", "text", "phrase")
_LATEST_CHAT = f"SELECT {', '.join(_CHAT_COLUMNS)} FROM chat WHERE table_id = ? ORDER BY id DESC LIMIT ?"


def _dicts(conn: Connection, query: Select[Any]) -> list[Row]:
    # Column names are a subclass of str, which the JSON encoder refuses as keys.
    return [{str(key): value for key, value in row.items()} for row in conn.execute(query).mappings()]


def add_chat(conn: Connection, line: Row) -> None:
    conn.execute(insert(chat), line)


def latest_chat(conn: Connection, table_ids: Sequence[str], limit: int) -> dict[str, list[Row]]:
    """For each of these tables that has any, oldest first."""
    found: dict[str, list[Row]] = {}
    for (table_id,) in plain(conn, _HAVE_CHAT.format(marks(len(table_ids))), *table_ids):
        lines = plain(conn, _LATEST_CHAT, table_id, limit)
        found[table_id] = [dict(zip(_CHAT_COLUMNS, line, strict=True)) for line in reversed(lines)]
    return found


def chat_by(conn: Connection, player_id: str, table_id: str | None = None) -> list[Row]:
    query = select(chat).where(chat.c.player_id == player_id).order_by(chat.c.id)
    return _dicts(conn, query.where(chat.c.table_id == table_id) if table_id else query)


def add_report(conn: Connection, report: Row) -> None:
    conn.execute(insert(reports), report | {"resolved": False})


def latest_reports(conn: Connection, limit: int, *, about_staff: bool) -> list[Row]:
    """Open ones first."""
    query = select(reports).order_by(reports.c.resolved, reports.c.id.desc()).limit(limit)
    if not about_staff:
        person = players.alias()
        query = query.join(players, players.c.id == reports.c.player_id)
        query = query.join(person, person.c.id == func.coalesce(players.c.owner_id, players.c.id))
        query = query.where(~person.c.admin, ~person.c.moderator)
    return _dicts(conn, query)


def reports_by(conn: Connection, player_id: str) -> list[Row]:
    return _dicts(conn, select(reports.c.at, reports.c.table_id, reports.c.reason).filter_by(reporter_id=player_id))


def resolve_report(conn: Connection, report_id: int, resolved: bool) -> str | None:
    """The reported player, if there is such a report."""
    query = update(reports).where(reports.c.id == report_id).values(resolved=resolved)
    reported: str | None = conn.scalar(query.returning(reports.c.player_id))
    return reported


def audit(conn: Connection, admin_id: str | None, action: str, player_id: str | None, details: Row) -> None:
    who = {"admin_id": admin_id, "player_id": player_id}
    conn.execute(insert(admin_log), {"at": database_time(conn), "action": action, "details": details, **who})


def audit_page(conn: Connection, before: int | None, limit: int) -> list[Row]:
    query = select(admin_log).order_by(admin_log.c.id.desc()).limit(limit)
    return _dicts(conn, query if before is None else query.where(admin_log.c.id < before))


def settings(conn: Connection, *, lock: bool = False) -> tuple[int, Row]:
    """The revision, and the values that an administrator has set."""
    query = select(room.c.revision, room.c.settings)
    revision, values = conn.execute(query.with_for_update() if lock else query).one()
    return revision, values


def room_key(conn: Connection) -> str:
    key: str = conn.execute(select(room.c.key)).scalar_one()
    return key


def save_settings(conn: Connection, revision: int, values: Row) -> None:
    conn.execute(update(room).values(revision=revision, settings=values))


def purge(conn: Connection, now: int, seeks_before: int) -> None:
    conn.execute(delete(codes).where(codes.c.expires_at < now))
    conn.execute(delete(invitations).where(invitations.c.expires_at < now))
    conn.execute(delete(seeks).where(seeks.c.seen_at < seeks_before))
